import fs from "node:fs";
import ts from "typescript";
import { build, createServer } from "vite";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import * as loneFile from "../../generator/scan/lone-file.js";
import { stripPlugin } from "../../integrations/vite/strip/plugin.js";
import { viteProject } from "./support.js";

const findMarkerDecorators = vi.spyOn(loneFile, "findMarkerDecorators");

const IMPORT = `import { component, persistent } from "reflectory";`;
const library = (name, code, rest = {}) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, type: "module", ...rest }),
  [`node_modules/${name}/index.js`]: code,
});

const project = viteProject({
  "src/kinds.ts": `
    import { defineKind, persistent } from "reflectory";
    export const quest = defineKind("quest");
    export const hp = persistent({ min: 0 });
    export const MAX = 9;
    export interface Shape {}
    export { struct as value } from "reflectory";
    export default quest;`,
  "src/barrel.ts": `export * from "./ring"; export * from "@/kinds"; export * as R from "reflectory";`,
  "src/ring.ts": `export * from "./barrel.js";`,
  "src/foreign.ts": `export function persistent(..._: unknown[]): any {}`,
  "src/runtime/markers.ts": `export const persistent = (..._: unknown[]): any => {};`,
  ...library(
    "engine",
    `import { defineKind as a } from "reflectory"; var b = a("npc"); export { b as npc };`,
    {
      peerDependencies: { reflectory: "*" },
    },
  ),
  ...library("signals", `export const observable = Object.assign(() => {}, {});`),
});

let server;
let given: string;
let stripped: string;
let count = 0;

beforeAll(async () => {
  // It gives Vite the text in hand, takes it back as stripping leaves it, and spares the later steps.
  const spy = {
    name: "spy",
    enforce: "pre",
    load: (id) => (id.includes("/case-") ? given : undefined),
    transform(code, id) {
      if (!id.includes("/case-")) return undefined;
      stripped = code;
      return "export {};";
    },
  };
  server = await createServer({
    root: project.root,
    configFile: false,
    logLevel: "silent",
    resolve: { alias: { "@": project.path("src") } },
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
    plugins: [stripPlugin(), spy],
  });
});
afterAll(() => server.close());

/** The file on disk is empty, so only the text in hand can give the answer. */
async function strip(text: string, extension = "ts") {
  const file = project.path(`src/case-${count++}.${extension}`);
  fs.writeFileSync(file, "");
  vi.clearAllMocks();
  given = text;
  await server.transformRequest(file);
  return stripped;
}

const tidy = (code: string) => code.replace(/[;\s]+/g, " ").trim();

describe("by syntax alone", () => {
  test.each([
    ["bare and called", `${IMPORT} @component({ id: "a" }) class A { @persistent() x }`],
    ["renamed", `import { actor as a, button as b } from "reflectory"; @a class A { @b x }`],
    ["a namespace", `import * as K from "reflectory"; @K.actor class A { @(K.persistent)() x }`],
    ["kinds and constants", `import { quest, hp } from "./kinds.js"; @quest class A { @hp x }`],
    ["a default export", `import q from "./kinds"; @q class A { x }`],
    ["barrels", `import { value, R } from "./barrel"; @value class A { @R.persistent x }`],
    ["a package's kind", `import { npc } from "engine"; @npc class A { x }`],
    ["assertions", `${IMPORT} @(component as any) class A { @(persistent!) x }`],
    [
      "local constants, and what only their options used",
      `${IMPORT} import { MAX } from "./kinds"; const a = persistent; const b = a({ max: MAX });
       @component class A { @b x }`,
    ],
    [
      "CRLF and non-ASCII text",
      `${IMPORT}\r\n@component({ label: "é😀" })\r\nclass A {\r\n@persistent\r\nx }`,
    ],
  ])("strips %s", async (_name, text) => {
    expect(tidy(await strip(text))).toBe("class A { x }");
    expect(findMarkerDecorators).not.toHaveBeenCalled();
  });

  test.each([
    ["before export", `@component export class A {}`, `export class A {}`],
    ["after export", `export@component class A {}`, `export class A {}`],
    ["a default class", `@component export default class {}`, `export default class {}`],
    ["a getter", `class A { @persistent get x() {} }`, `class A { get x() {} }`],
    [
      "a parameter",
      `class A { constructor( @persistent public x) {} }`,
      `class A { constructor( public x) {} }`,
    ],
    [
      "a mixin",
      `(B) => { class M extends B { @persistent x } }`,
      `(B) => { class M extends B { x } }`,
    ],
  ])("strips %s", async (_name, text, expected) => {
    expect(
      tidy(await strip(`import { ${/@(\w+)/.exec(text)[1]} } from "reflectory"; ${text}`)),
    ).toBe(expected);
  });

  test("counts offsets past a byte order mark and astral characters, in .tsx", async () => {
    const text = `\uFEFF/* 😀 */${IMPORT} @component class A { x = <p>@é</p>; @persistent y }`;
    expect(tidy(await strip(text, "tsx"))).toBe("/* 😀 */ class A { x = <p>@é</p> y }");
  });

  test.each([
    `import { persistent } from "./foreign"; class A { @persistent x; @persistent() accessor y }`,
    `import { persistent } from "./runtime/markers"; class A { @persistent x }`,
    `import { observable } from "signals"; class A { @observable x }`,
    `function component() {} @component class A {}`,
    `${IMPORT} class A { @persistent x = }`,
  ])("leaves alone: %s", async (text) => {
    expect(await strip(text)).toBe(text);
    expect(findMarkerDecorators).not.toHaveBeenCalled();
  });

  test("keeps a foreign decorator beside a marker", async () => {
    const foreign = `import { persistent as f } from "./foreign";`;
    const text = `${IMPORT} ${foreign} @component class A { @f@persistent x; @persistent @f y }`;
    expect(tidy(await strip(text))).toBe(tidy(`${foreign} class A { @f x; @f y }`));
  });
});

test("strips markers that the compiler has turned into calls, but no other decorator", async () => {
  const compile = (text) =>
    ts.transpile(`${IMPORT} ${text}`, {
      experimentalDecorators: true,
      target: ts.ScriptTarget.ES2022,
    });
  const marked =
    "@component class A { @persistent({ min: 0 }) x = 1; static make = () => new A() }";
  expect(await strip(compile(marked), "js")).not.toMatch(/__decorate|reflectory|persistent/);
  const mixed = await strip(
    compile(`function f() {} ${marked} class B { @f @persistent y }`),
    "js",
  );
  expect(tidy(mixed)).toMatch(
    /var __decorate[^]*import { persistent }[^]*__decorate\(\[ f, persistent \]/,
  );
});

test("an external package is traced by syntax too", async () => {
  project.write({ "src/server.ts": `${IMPORT} @component export class A { @persistent x = 1 }` });
  vi.clearAllMocks();
  const { output } = await build({
    root: project.root,
    configFile: false,
    logLevel: "warn",
    ssr: { external: ["reflectory"] },
    build: { ssr: "src/server.ts", write: false },
    plugins: [stripPlugin()],
  });
  expect(output[0].code).not.toMatch(/@|import/);
  expect(findMarkerDecorators).not.toHaveBeenCalled();
});

describe("imports", () => {
  const A = "@q class A {}";
  test.each([
    [`import { quest as q, MAX } from "./kinds"; ${A} MAX`, `import { MAX } from "./kinds"`],
    [`import q, * as K from "./kinds"; ${A} K`, `import * as K from "./kinds"`],
    [
      `import q, { type Shape as S } from "./kinds"; ${A}`,
      `import type { Shape as S } from "./kinds"`,
    ],
    [`import q from "./kinds"; ${A} export { q }`, `import q from "./kinds"`],
    [`import q from "./kinds"; ${A} ({ q })`, `import q from "./kinds"`],
    [`import q from "./kinds"; ${A} (a = q) => { let q }`, `import q from "./kinds"`],
    [`import q from "./kinds"; ${A} for (const q of []) q; (q) => q; a.q; ({ q: 1 })`, ``],
    [`import q from "./kinds"; import "./kinds"; ${A}`, `import "./kinds"`],
  ])("%s", async (text, expected) => {
    expect(tidy((await strip(text)).split("class A")[0])).toBe(expected);
  });
});

describe("by type, where syntax cannot tell", () => {
  test("strips markers that come out of objects, calls and parameters", async () => {
    const code = await strip(`\uFEFF
      import * as R from "reflectory";
      const { button } = R;
      const marks = Object.freeze({ saved: R.persistent });
      const make = () => R.defineKind("made");
      const made = make();
      @made class A { @marks.saved({ min: 0 }) x = 1; @button go() {} }
      function mixin(mark: typeof R.persistent) { return class { @mark y = 1 } }`);
    expect(code).not.toContain("@");
    expect(findMarkerDecorators).toHaveBeenCalledOnce();
  });

  test("leaves a local that hides a marker's name", async () => {
    const inner = `function f(persistent: () => void) { class B { @persistent y } }`;
    const code = await strip(`${IMPORT} @component class A { @persistent x } ${inner}`);
    expect(tidy(code)).toBe(`class A { x } ${inner}`);
  });
});

describe("what is left runs", () => {
  const run = async (text: string) => {
    const file = `node_modules/.run/${count}.mjs`;
    project.write({ [file]: await strip(text, "js") });
    const { stdout, stderr } = project.node(file);
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };

  test("without semicolons", async () => {
    const result = await run(`
      const log = console.log
      import { button, component, persistent } from "reflectory"
      [1].map(String)
      class A {
        a = "text"
        @persistent ["length"] = 2
        b = 3
        @button *c() {}
        static
        @persistent d = 4
        e = 5
        @persistent in = 6
      }
      function make() {
        return @component // why
          class {}
      }
      log(JSON.stringify([new A(), Object.keys(new A()), typeof make()]))`);
    expect(result).toEqual([
      { a: "text", length: 2, b: 3, d: 4, e: 5, in: 6 },
      ["a", "length", "b", "static", "d", "e", "in"],
      "function",
    ]);
  });

  test("with accessor fields", async () => {
    const result = await run(`${IMPORT}
      let keys = 0
      @component class A {
        @persistent accessor /* accessor */ x = 1
        accessor accessor
        static accessor s = 2
        accessor #p = 3
        accessor "a b" = this.#p + 1
        @persistent accessor [\`k\${keys++}\`] = 5
      }
      class B extends A {}
      const a = new A()
      a.x += 10, a.k0 += 10, a.accessor = 7, B.s += 10
      console.log(JSON.stringify([a.x, a.accessor, A.s, a["a b"], a.k0, keys, new A().x, Object.keys(a)]))`);
    expect(result).toEqual([11, 7, 12, 4, 15, 1, 1, []]);
  });
});
