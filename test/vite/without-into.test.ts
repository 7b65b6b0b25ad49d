// A build leaves out the code for `into` where no call can pass it, and only there.
import { expect, test } from "vitest";
import { CONFIG, runVite, viteProject } from "./support.js";

const HEAD = `import { registry } from "../generated/index.js";
import { Door } from "./door.js";
const door = new Door();
const text = toJson(registry, Object.assign(new Door(), { open: true }));
const bytes = toBinary(registry, Object.assign(new Door(), { open: true }));
`;
const IMPORTS = `import { fromBinary, fromJson, toBinary, toJson } from "reflectory";`;

/** Builds a game that prints whether a door is open. It gives that text, and whether the bundle has `into`. */
function build(main: string, files = {}, options = "") {
  const project = viteProject({
    "vite.config.js": CONFIG.replace(
      "plugins",
      `build: { minify: false, modulePreload: false, rollupOptions: {
        input: "src/main.ts", output: { entryFileNames: "main.js" }, ${options}
      } }, plugins`,
    ),
    "src/door.ts": `import { component, persistent } from "reflectory";
      @component export class Door { @persistent open = false; @persistent keys = new Map<string, Door>(); }`,
    "src/main.ts": HEAD + main,
    ...files,
  });
  expect(runVite(project, "build")).toMatchObject({ status: 0 });
  const bundle = project.read("dist/main.js");
  return {
    bundle,
    printed: project.node("dist/main.js").stdout.trim(),
    hasInto: ["function survey(", "function match(", "function recorderOf("].map((text) =>
      bundle.includes(text),
    ),
  };
}

test("calls that write out their options, and lack `into`, do not ship it", () => {
  const { printed, hasInto } = build(`
    import { fromBinary as unpack, fromJson, toBinary, toJson } from "reflectory";
    const context = { into: door };
    const other = (fromJson: (...all: unknown[]) => void) => fromJson(1, 2, context);
    other(() => {});
    console.log(
      fromJson<Door>(registry, text).open,
      fromJson(registry, text, { as: Door, context, "onWarning"() {} } as const).open,
      unpack(registry, bytes, { as: Door }).open,
    );`);
  expect([printed, hasInto]).toEqual(["true true true", [false, false, false]]);
});

test.each([
  ["names it", `fromJson(registry, text); fromJson(registry, text, { into: door });`],
  ["quotes it", `fromBinary(registry, bytes, { "into": door });`],
  ["has options in a variable", `const all = { into: door }; fromJson(registry, text, all);`],
  ["spreads options", `fromJson(registry, text, { as: Door, ...{ into: door } });`],
  ["spreads arguments", `fromJson(...([registry, text, { into: door }] as const));`],
  ["computes a key", `fromJson(registry, text, { ["in" + "to"]: door });`],
  ["inherits it", `fromJson(registry, text, { __proto__: { into: door } });`],
  [
    "is made through a global",
    `Object.assign(globalThis, { fromJson }); (0, eval)("fromJson")(registry, text, { into: door });`,
  ],
  [
    "is made through another module",
    `import { load } from "./load.js"; load(registry, text, { into: door });`,
  ],
])("`into` works in a call that %s", (_, call) => {
  const load = `import { fromJson } from "reflectory"; export { fromJson as load };`;
  const main = `${IMPORTS} ${call} console.log(door.open);`;
  const { printed, hasInto } = build(main, { "src/load.ts": load });
  expect([printed, hasInto]).toEqual(["true", [true, true, true]]);
});

test("a library that leaves the package out imports it as it did", () => {
  const main = `${IMPORTS} console.log(fromJson(registry, text, { as: Door }).open, bytes.length > 0);`;
  const { bundle, printed } = build(main, {}, `external: [/^reflectory/]`);
  expect(bundle).toMatch(/import {[^}]*fromJson[^}]*} from "reflectory"/);
  expect(printed).toBe("true true");
});
