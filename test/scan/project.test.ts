import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import shipped from "../../runtime/builtins/generated/model.json" with { type: "json" };
import { createProject, TestProject, tsconfig } from "../support/project.js";
import { faultsOf, fieldsOf, IMPORTS, modelOf, scanProject, spell } from "./support.js";

const marked = (name: string, body = "") =>
  `${IMPORTS} @component export class ${name} { ${body} }`;
const ids = (model: { classes: { id: string }[] }) => model.classes.map(({ id }) => id);

test("scans the built-in types into the model that ships", () => {
  const root = fileURLToPath(new URL("../../runtime/builtins", import.meta.url));
  expect(modelOf(new TestProject(root), { package: shipped.package })).toEqual(shipped);
});

test("a CommonJS project finds a file that a package does not export, as TypeScript 5 does", () => {
  const game = createProject({
    "tsconfig.json": `{ "compilerOptions": { "module": "commonjs", "experimentalDecorators": true } }`,
    "node_modules/ui/package.json": `{ "name": "ui", "exports": { "./tags.js": "./tags.js" } }`,
    "node_modules/ui/tags.d.ts": "export function shown(target: object, key: string): void;",
    "menu.ts": `import { shown } from "ui/tags"; export class Menu { @shown open = true; }`,
    "door.ts": marked("Door"),
  });
  expect(ids(modelOf(game))).toEqual(["Door"]);
});

test("takes in files reached by relative imports, paths and workspace links", () => {
  const game = createProject({
    "tsconfig.json": tsconfig({ paths: { "@/*": ["./shared/*"] } }, { files: ["main.ts"] }),
    "main.ts": `import "./door.js"; export * from "@/lamp.js"; import type {} from "kit";`,
    "door.ts": marked("Door", `@persistent lever?: import("./lever.js").Lever;`),
    "lever.ts": marked("Lever", `@persistent door?: import("./door.js").Door;`),
    "shared/lamp.ts": marked("Lamp"),
    "unreached.ts": marked("Unreached"),
    "packages/kit/package.json": `{ "name": "kit", "type": "module", "exports": "./index.ts" }`,
    "packages/kit/index.ts": marked("Crate"),
  });
  game.link("kit", game.path("packages/kit"));
  const model = modelOf(game);
  expect(ids(model)).toEqual(["Crate", "Door", "Lamp", "Lever"]);
  expect(model.classes[0]?.export.file).toBe("packages/kit/index.ts");
  expect(fieldsOf(model, "Door")).toEqual(["lever: ref Lever or undefined"]);
});

test("gives the same bytes for any order of the input files", () => {
  const files = {
    "a.ts": `import type { B } from "./b.js"; ${marked("A", `@persistent x!: B | A; @persistent y!: keyof Merged;`)}`,
    "b.ts": `import type { A } from "./a.js"; ${marked("B", `@persistent x!: B | A; @persistent y!: Merged;`)}`,
    "c.ts":
      "interface Merged { c: number }; export {}; declare global { interface Merged { z: 1 } }",
    "d.ts": "export {}; declare global { interface Merged { a: 1 } }",
  };
  const [forward, backward] = [Object.keys(files), Object.keys(files).toReversed()].map((order) => {
    return JSON.stringify(modelOf({ ...files, "tsconfig.json": tsconfig({}, { files: order }) }));
  });
  expect(backward).toBe(forward);
});

test("never reads the output folder", () => {
  const model = modelOf({
    "game.ts": `import { registry } from "./generated/index.js"; ${marked("A")}`,
    "generated/index.ts": `export const registry = {{{ ${marked("Stale")}`,
  });
  expect(ids(model)).toEqual(["A"]);
});

test("follows a root that only has references to the project with the markers", () => {
  const model = modelOf({
    "tsconfig.json": `{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }`,
    "tsconfig.node.json": tsconfig({}, { include: ["vite.config.ts"] }),
    "tsconfig.app.json": tsconfig({}, { include: ["src"] }),
    "vite.config.ts": `import "reflectory/vite";`,
    "src/a.ts": marked("A"),
  });
  expect(ids(model)).toEqual(["A"]);
});

test("reads a tsconfig with a BOM, comments and options from a newer compiler", () => {
  const config = tsconfig({ futureOption: true, jsx: "future" }, { extends: "./base.json" });
  const files = {
    "tsconfig.json": `\uFEFF// Ours.\n${config}`,
    "base.json": `{ "include": ["src"], }`,
  };
  expect(ids(modelOf({ ...files, "src/a.ts": marked("A"), "b.ts": marked("B") }))).toEqual(["A"]);
});

test.for([
  { target: "es2026", lib: undefined },
  { lib: ["ES2026", "esnext.future"] },
  { module: "node24" },
])("takes the newer edition %o for the newest that it knows", (options) => {
  const source = `import { component, persistent } from "reflectory";
    @component export class A { @persistent odd = [1, 2].toSorted(); }`;
  const model = modelOf({ "tsconfig.json": tsconfig(options), "a.ts": source });
  expect(fieldsOf(model, "A")).toEqual(["odd: array<number>"]);
});

test("resolves the imports of each referenced project by that project's own paths", () => {
  const config = (folder, rest = {}) =>
    tsconfig({ paths: { "@/*": [`./${folder}/*`] } }, { include: [folder], ...rest });
  const model = modelOf({
    "tsconfig.json": config("src", { references: [{ path: "rules" }, { path: "gone" }] }),
    "src/size.ts": `export type Size = "game";`,
    "src/a.ts": `${IMPORTS} import type { Loot } from "../rules/lib/loot.js"; import type { Size } from "@/size.js";
      @component export class A { @persistent own!: Size; @persistent loot!: Loot; }`,
    "rules/tsconfig.json": config("lib", { references: [{ path: "../units" }] }),
    "rules/lib/size.ts": `export type Size = "rules";`,
    "rules/lib/loot.ts": `import type { Size } from "@/size.js"; import type { Mass } from "../../units/all/mass.js";
      export interface Loot { size: Size; mass: Mass }`,
    "units/tsconfig.json": config("all", { references: [{ path: "../rules" }] }),
    "units/all/size.ts": `export type Size = "units";`,
    "units/all/mass.ts": `export type { Size as Mass } from "@/size.js";`,
  });
  expect(fieldsOf(model, "A")).toEqual(["own: 'game'", "loot: {size: 'rules', mass: 'units'}"]);
});

test.for([
  ["5.9.3", []],
  ["6.0.3", [expect.stringMatching(/^RF306/)]],
] as const)("sees the global types that TypeScript %s sees", ([version, faults]) => {
  const files = {
    "tsconfig.json": tsconfig({ types: undefined }),
    "node_modules/typescript/package.json": JSON.stringify({ name: "typescript", version }),
    "node_modules/@types/easel/index.d.ts": "declare namespace easel { class Sprite {} }",
    "a.ts": `${IMPORTS} @component export class A extends easel.Sprite {}`,
  };
  expect(faultsOf(files)).toEqual(faults);
});

test("under Yarn's Plug'n'Play, names the setting that works", () => {
  const game = createProject({ node_modules: null, ".pnp.cjs": "", "a.ts": marked("A") });
  expect(scanProject(game).text).toContain("Set `nodeLinker: node-modules` in .yarnrc.yml");
});

test.for([
  ["{ nope", /^RF102/],
  ["[]", /^RF102/],
  [`{ "extends": "./gone.json" }`, /^RF102.*gone\.json/],
  [`{ "extends": "@gone/tsconfig" }`, /^RF102.*@gone/],
  [`{ "extends": "./tsconfig.json" }`, /^RF102.*Circular/],
  [`{ "compilerOptions": { "path": {} } }`, /^RF102.*'paths'/],
  [`{ "compilerOptions": { "moduleResolution": "magic" } }`, /^RF102.*moduleResolution/],
  [`{ "include": "src" }`, /^RF102.*include/],
  [`{ "files": ["gone.ts", "a.ts"] }`, /^RF102.*gone\.ts/],
  [`{ "files": [] }`, /^RF103/],
  [`{ "files": [], "references": [{ "path": "./gone" }] }`, /^RF101.*gone/],
] as const)("refuses the tsconfig %s", ([text, expected]) => {
  expect(faultsOf({ "tsconfig.json": text, "a.ts": marked("A") })).toEqual([
    expect.stringMatching(expected),
  ]);
});

test.for([
  [{}, {}, ".js"],
  [{ module: "preserve" }, {}, ".js"],
  [{ module: "commonjs" }, {}, ""],
  [{ module: "commonjs" }, { language: "js" }, ".js"],
  [{ allowImportingTsExtensions: true }, {}, ".ts"],
  [{ rewriteRelativeImportExtensions: true }, {}, ".ts"],
  [{ rewriteRelativeImportExtensions: true }, { importExtension: "" }, ""],
] as const)("under %o and %o, imports end in %j", ([options, settings, extension]) => {
  for (const specifier of ["./b", "./b.js", "./b.ts"]) {
    const files = {
      "tsconfig.json": tsconfig(options),
      "a.ts": `import "${specifier}";`,
      "b.ts": "export {};",
    };
    expect(scanProject(createProject(files), settings).importExtension).toBe(extension);
  }
});

test("adapts three.js's classes, and lets the project's value type win over a package's", () => {
  const game = createProject({
    "adapters.ts": `import * as R from "reflectory"; import { Color, Vector3 } from "three";
      const define = R.defineValueType;
      export const vector = R.defineValueType(Vector3, { id: "Vector3", widget: "coordinate", toData: (v) => v.toArray(), fromData: (d) => new Vector3(...d) });
      const color = define(Color, { id: "Color", valueType: "HEX", toData: (c) => c.getHex(), fromData: (hex) => new Color(hex) });
      export { color as tint };
      export const flat = define(R.Vec2, { id: "Flat", toData: ({ x, y }) => ({ y, x }), fromData: (d) => new R.Vec2(d.x, d.y) });
      export const pattern = define(RegExp, { id: "Pattern", toData(r): "b" | "a" { return "a"; }, fromData: (s) => new RegExp(s) });`,
    "game.ts": `import * as THREE from "three"; ${IMPORTS}
      @component export class A extends THREE.Object3D {
        @persistent({ min: 0 }) at = new THREE.Vector3();
        @persistent tints: Readonly<THREE.Color>[] = [];
        @persistent ours = new Color();
        @persistent flat = new Vec2();
        @persistent pattern = /a/;
      }`,
  });
  game.link("three");
  game.link("@types/three");
  const model = modelOf(game);
  expect(fieldsOf(model, "A")).toEqual([
    "at: value Vector3",
    "tints: array<value Color>",
    "ours: value reflectory:Color",
    "flat: value Flat",
    "pattern: value Pattern",
  ]);
  expect(
    model.valueTypes.map(
      (type) => `${type.id} ${type.export.name} ${spell(type.stored, type.objects)}`,
    ),
  ).toEqual([
    "Color tint number",
    "Flat flat {y: number, x: number}",
    "Pattern pattern 'b'|'a'",
    "Vector3 vector [number, number, number]",
  ]);
});

test("lists hand-written types, also from a module that the tsconfig leaves out", () => {
  const game = createProject({
    "tsconfig.json": tsconfig({}, { files: ["game.ts"] }),
    "legacy.ts": "export class Lift {} export class Pair {}",
    "hand.ts": `${IMPORTS} import { Lift, Pair } from "./legacy.js";
      export const lift = defineHandWrittenType(Lift, { id: "lift", requestType: "MODEL", create: () => new Lift() });
      export const pair = defineHandWrittenType(Pair, { id: "pair", kind: "struct" });`,
    "game.ts": `import type { Lift, Pair } from "./legacy.js"; ${marked("A", "@persistent a!: Lift; @persistent b!: Pair;")}`,
  });
  const model = modelOf(game, { handWritten: game.path("hand.ts") });
  expect(model.handWritten).toEqual([
    { id: "lift", name: "Lift", export: { file: "hand.ts", name: "lift" }, requestType: "MODEL" },
    { id: "pair", name: "Pair", export: { file: "hand.ts", name: "pair" }, kind: "struct" },
  ]);
  expect(fieldsOf(model, "A")).toEqual(["a: ref lift", "b: struct pair"]);
});

test("reserves the ids that the configuration retires", () => {
  expect(faultsOf(`@component export class Old {}`, { retired: ["Old"] })).toEqual([
    expect.stringMatching(/^RF702 "Old"/),
  ]);
});
