import { beforeAll, expect, test } from "vitest";
import type { Model } from "../../generator/model/model.js";
import { compile } from "../support/compile.js";
import { createProject, tsconfig, type Files, type TestProject } from "../support/project.js";
import { classIn, faultsOf, fieldIn, fieldsOf, IMPORTS, modelOf } from "./support.js";

const KIT = {
  "src/index.ts": `${IMPORTS} import { Point } from "geometry";
    export { Bar as UiBar } from "./ui/bar.js";
    export { Bar as MapBar } from "./map/bar.js";
    export { Light as PlainLight } from "./plain.js";
    type Ctor = new (...args: any[]) => object;
    export const quest = defineKind("quest");
    export const LIMITS = { min: 1, max: 3 } as const;
    export const point = defineValueType(Point, { id: "Point", toData: (p) => [p.x], fromData: () => new Point() });
    interface Settings { glow: { size: number } }
    @component({ was: ["Lamp", "old:Lamp"], retired: "watts", requestType: "LIGHT" }) export class Light {
      /** Secret. */ @persistent({ showIf: "isOn", was: "options" }) private settings!: Settings;
      @persistent({ max: 5 }) power = 1;
      @button protected flash() {}
      private isOn() { return true; }
    }
    export class Dimmable extends Light { @persistent private level: Int = 1; }
    @component export abstract class Track<T> { @persistent name = ""; @persistent({ min: 0 }) protected keys: T[] = []; @persistent loop = false; }
    export abstract class Sealed<T> { @persistent private keys: T[] = []; }
    export function Health<T extends Ctor>(Base: T) { class WithHealth extends Base { @persistent({ min: 0 }) hp = 1; } return WithHealth; }
    export const Sized = (size: number) => <T extends Ctor>(Base: T) => { class WithSize extends Base { @persistent size = size; } return WithSize; };
    export const Living = Health(Light);
    export class Plain {}`,
  "src/plain.ts": "export class Light {}",
  "src/ui/bar.ts": `${IMPORTS} @struct({ id: "ui.bar" }) export class Bar {}`,
  "src/map/bar.ts": `${IMPORTS} @struct({ id: "map.bar" }) export class Bar {}`,
};
const GEOMETRY = {
  "node_modules/geometry/package.json": `{ "name": "geometry", "types": "index.d.ts" }`,
  "node_modules/geometry/index.d.ts": "export declare class Point { x: number }",
};
const PACKAGE = { prefix: "kit", bindings: "kit/bindings", widgets: "kit/widgets" };

let kitModel: Model;
let installed: Files;

function manifest(name: string, rest: object) {
  return JSON.stringify({
    name,
    type: "module",
    exports: { ".": "./dist/index.js", "./extra": "./dist/ui/bar.js" },
    ...rest,
  });
}

beforeAll(() => {
  const emit = {
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    outDir: "dist",
    rootDir: "src",
  };
  const kit: TestProject = createProject({
    ...KIT,
    ...GEOMETRY,
    "package.json": manifest("kit", { reflectory: "./generated/model.json" }),
    "tsconfig.json": tsconfig(emit, { include: ["src"] }),
  });
  kitModel = modelOf(kit, { package: PACKAGE, retired: ["Torch"] });
  compile(kit);
  const built = Object.entries(kit.snapshot("dist")).map(([file, text]) => [
    `node_modules/kit/dist/${file}`,
    text,
  ]);
  installed = {
    ...GEOMETRY,
    ...Object.fromEntries(built),
    "node_modules/kit/package.json": kit.read("package.json"),
    "node_modules/kit/generated/model.json": JSON.stringify(kitModel),
  };
});

const game = (source: string, files: Files = {}) => ({
  ...installed,
  ...files,
  "game.ts": `${IMPORTS} import * as kit from "kit"; ${source}`,
});

test("passes on a package's `fields`, `construct: false`, `afterLoad` and subclasses of value types", () => {
  const options = { noEmit: false, declaration: true, emitDeclarationOnly: true, outDir: "dist" };
  const other = createProject({
    ...GEOMETRY,
    "index.ts": `${IMPORTS} import { Point } from "geometry";
      export const point = defineValueType(Point, { id: "Point", subclasses: true, toData: (p) => [p.x], fromData: () => new Point() });
      declare class Node { readonly at: Point; alpha: number; z: number }
      @component({ construct: false, fields: { at: {}, alpha: { min: 0 } } })
      export class Actor extends Node { private afterLoad(scene: object) {} }
      export class Walker extends Actor {}`,
    "tsconfig.json": tsconfig({ ...options, noCheck: true }),
  });
  const shipped = modelOf(other, { package: PACKAGE });
  compile(other);
  const model = modelOf({
    ...GEOMETRY,
    "node_modules/kit/package.json": manifest("kit", { reflectory: "./model.json" }),
    "node_modules/kit/model.json": JSON.stringify(shipped),
    "node_modules/kit/dist/index.d.ts": other.read("dist/index.d.ts"),
    "game.ts": `${IMPORTS} import { Walker } from "kit"; import { Point } from "geometry";
      class Aim extends Point { lock() {} }
      @component({ fields: { alpha: { max: 1 }, z: {} } }) export class Hero extends Walker { @persistent aim = new Aim(); }`,
  });
  expect(classIn(model, "Hero")).toMatchObject({
    builtByGame: true,
    needsContext: "afterLoad",
    fields: [
      { key: "at", inPlace: true },
      { key: "alpha", accessor: true, options: { min: 0, max: 1 } },
      { key: "z", required: false },
      { key: "aim", inPlace: true, shape: { type: "kit:Point" } },
    ],
  });
});

test("prefixes a package's ids", () => {
  expect(kitModel.classes.map(({ id }) => id)).toEqual([
    "kit:Light",
    "kit:Track",
    "kit:map.bar",
    "kit:ui.bar",
  ]);
  expect(classIn(kitModel, "kit:Light").was).toEqual(["kit:Lamp", "old:Lamp"]);
  expect(kitModel).toMatchObject({
    retired: ["kit:Torch"],
    valueTypes: [{ id: "kit:Point", origin: { package: "geometry" } }],
  });
  expect(kitModel.unmarkedBases?.map(({ name }) => name)).toEqual([
    "Dimmable",
    "Health",
    "Living",
    "Sealed",
    "Sized",
  ]);
});

test("finds a package's kinds, constants and types through its model", () => {
  const model = modelOf(
    game(`import { Point } from "geometry";
    @kit.quest export class Light {
      @persistent theirs!: kit.Light;
      @persistent ours!: Light;
      @persistent bars!: [kit.UiBar, kit.MapBar];
      @persistent(kit.LIMITS) point = new Point();
    }`),
  );
  expect(model.uses.map(({ prefix }) => prefix)).toEqual(["kit", "reflectory"]);
  expect(model.classes).toMatchObject([{ id: "Light", kind: "quest" }]);
  expect(fieldsOf(model, "Light")).toEqual([
    "theirs: ref kit:Light",
    "ours: ref Light",
    "bars: [struct kit:ui.bar, struct kit:map.bar]",
    "point: value kit:Point",
  ]);
  expect(fieldIn(model, "Light", "theirs").shape).toMatchObject({ requestType: "LIGHT" });
  expect(fieldIn(model, "Light", "point").options).toEqual({ min: 1, max: 3 });
});

test("extends a package's classes, generic bases, unmarked bases and mixins", () => {
  const model = modelOf(
    game(`
    interface Settings { own: string }
    class First { @persistent first!: Settings; }
    @component export class Spot extends kit.Light { @persistent({ min: 1 }) override power: Int = 2; @persistent more!: Settings; }
    @component export class Dim extends kit.Dimmable {}
    @component export class Fade extends kit.Track<number> {}
    @component export class Hero extends kit.Sized(1)(kit.Health(First)) {}
    @component export class Firefly extends kit.Living {}
    @component export class Bare extends kit.Plain {}`),
  );
  const settings = "settings: {glow: {size: number}}";
  expect(fieldsOf(model, "Spot")).toEqual([settings, "power: int", "more: {own: string}"]);
  expect(fieldIn(model, "Spot", "settings")).toEqual(fieldIn(kitModel, "kit:Light", "settings"));
  expect(fieldIn(model, "Spot", "power").options).toEqual({ min: 1, max: 5 });
  expect(classIn(model, "Spot")).toMatchObject({
    bases: ["kit:Light"],
    retired: ["watts"],
    requestType: "LIGHT",
    buttons: [{ key: "flash", hidden: true }],
  });
  expect(fieldsOf(model, "Dim")).toEqual([settings, "power: number", "level: int"]);
  expect(fieldsOf(model, "Fade")).toEqual(["name: string", "keys: array<number>", "loop: boolean"]);
  expect(fieldsOf(model, "Hero")).toEqual(["first: {own: string}", "hp: number", "size: number"]);
  expect(fieldsOf(model, "Firefly")).toEqual([settings, "power: number", "hp: number"]);
  expect(classIn(model, "Firefly").bases).toEqual(["kit:Light"]);
  expect(fieldsOf(model, "Bare")).toEqual([]);
});

test("refuses what a package's model cannot supply", () => {
  const faults = faultsOf(
    game(`
    @component export class A extends kit.Sealed<number> {}
    @component export class B extends kit.Light { @persistent watts = 1; }
    @struct export class C extends kit.Dimmable {}
    class Point {} @component export class D { @persistent a = new Point(); }
    @component export class E { @persistent a = new kit.PlainLight(); }`),
  );
  expect(faults.map((fault) => fault.slice(0, 5))).toEqual([
    "RF501",
    "RF702",
    "RF305",
    "RF504",
    "RF504",
  ]);
  expect(faults[0]).toContain("private to a generic class");
});

test("matches a bundled declaration file by name, unless the name repeats", () => {
  const bundled = {
    "node_modules/kit/dist/index.d.ts": `export * from "./chunk.js";`,
    "node_modules/kit/dist/chunk.d.ts": `declare class Light$1 {} declare class Bar {} export { Light$1 as Light, Bar };`,
  };
  const holding = (type: string) =>
    game(`@component export class A { @persistent a!: kit.${type}; }`, bundled);
  expect(fieldsOf(modelOf(holding("Light")), "A")).toEqual(["a: ref kit:Light"]);
  expect(faultsOf(holding("Bar"))).toEqual([expect.stringMatching(/^RF109.*several classes/)]);
});

test("finds a package that is only met through another's re-export", () => {
  const model = modelOf({
    ...installed,
    "node_modules/facade/package.json": manifest("facade", {}),
    "node_modules/facade/dist/index.d.ts": `export { Light } from "kit";`,
    "game.ts": `${IMPORTS} import { Light } from "facade"; @component export class A { @persistent a!: Light; }`,
  });
  expect(model.uses.map(({ prefix }) => prefix)).toEqual(["kit", "reflectory"]);
  expect(fieldsOf(model, "A")).toEqual(["a: ref kit:Light"]);
});

test("uses the model of an entry point only where that entry point is imported", () => {
  const extra = {
    ...kitModel,
    package: { ...PACKAGE, bindings: "kit/extra-bindings" },
    classes: [],
    valueTypes: [],
    unmarkedBases: [],
  };
  const files = {
    "node_modules/kit/package.json": manifest("kit", {
      reflectory: { ".": "./generated/model.json", "./extra": "./extra.json" },
    }),
    "node_modules/kit/extra.json": JSON.stringify(extra),
  };
  const bindings = (source: string) =>
    modelOf(game(`${source} @component export class A extends kit.Light {}`, files)).uses.map(
      (used) => used.bindings,
    );
  expect(bindings("")).toEqual(["kit/bindings", "reflectory/bindings"]);
  expect(bindings(`import "kit/extra";`)).toEqual([
    "kit/bindings",
    "kit/extra-bindings",
    "reflectory/bindings",
  ]);
});

test.for([
  [null, /^RF107.*is missing/],
  ["{", /^RF107.*not valid JSON/],
  ["null", /^RF107.*not a model/],
  [`{ "reflectoryModel": 1 }`, /^RF107.*without "package"/],
  [JSON.stringify({ reflectoryModel: 1, package: PACKAGE, classes: [{}] }), /^RF107.*damaged/],
  [`{ "reflectoryModel": 99 }`, /^RF108.*format 99/],
] as const)("reports the model %s once", ([text, expected]) => {
  const source = `@component export class A extends kit.Light { @persistent a!: kit.UiBar; }`;
  expect(faultsOf(game(source, { "node_modules/kit/generated/model.json": text }))).toEqual([
    expect.stringMatching(expected),
  ]);
});
