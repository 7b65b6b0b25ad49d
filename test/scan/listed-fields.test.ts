import { expect, test } from "vitest";
import { lockOf } from "../../generator/lock/from-model.js";
import { createProject, tsconfig } from "../support/project.js";
import {
  classIn,
  codesByLine,
  faultsOf,
  fieldIn,
  fieldsOf,
  IMPORTS,
  modelOf,
  scanProject,
} from "./support.js";

const ENGINE = {
  "node_modules/engine/package.json": `{ "name": "engine", "types": "index.d.ts" }`,
  "node_modules/engine/index.d.ts": `export class Vector { constructor(x: number, y: number); x: number; y: number }
    export class Watched extends Vector { watcher(): void }
    export interface Sprite extends Record<"mapped", string> { label?: string }
    export class Sprite<Data = string> {
      static count: number;
      /** How opaque it is. */
      alpha: number;
      x: number;
      data: Data;
      state: unknown;
      protected depth: number;
      readonly origin: Vector;
      readonly serial: number;
      pivot: Watched;
      get pos(): Vector; set pos(value: { x: number; y: number });
      get scale(): Vector;
      get width(): number;
      set tint(value: number);
      destroy(): void;
    }`,
};
const HEAD = ` import { Sprite, Vector, Watched } from "engine";
  export const vector = defineValueType(Vector, { id: "Vector", subclasses: true, toData: (v) => [v.x, v.y], fromData: ([x, y]) => new Vector(x, y) });`;
const game = (source: string) => ({ ...ENGINE, "game.ts": IMPORTS + HEAD + source });

test("takes an engine's properties as ones that may be accessors, and are never required", () => {
  const model = modelOf(
    game(`const PLACE = ["pos", "origin", "scale", "pivot"] as const;
      @component({ fields: ["alpha", "data", "depth", "label", "mapped", "serial", ...PLACE] })
      export class Bat extends Sprite<boolean> { @persistent hp = 1; @persistent aim: Watched | null = null; }`),
  );
  expect(fieldsOf(model, "Bat")).toEqual([
    "alpha: number",
    "data: boolean",
    "depth: number",
    "label: string or undefined",
    "mapped: string",
    "serial: number",
    ...["pos", "origin", "scale", "pivot"].map((key) => `${key}: value Vector`),
    "hp: number",
    "aim: value Vector or null",
  ]);
  const keys = (flag) =>
    classIn(model, "Bat").fields.flatMap((field) => (field[flag] ? field.key : []));
  expect(keys("inPlace")).toEqual(["origin", "scale", "pivot", "aim"]);
  expect(keys("required")).toEqual([]);
  expect(keys("hidden")).toEqual(["depth"]);
  expect(keys("key").filter((key) => !keys("accessor").includes(key))).toEqual(["hp"]);
  expect(fieldIn(model, "Bat", "alpha").doc).toBe("How opaque it is.");
});

test("takes every option, and lets a subclass restate them", () => {
  const model = modelOf(
    game(`@component({ fields: { /** From the left. */ x: { was: "left", onChange: "moved" }, alpha: { min: 0, max: 1 } } })
      export class Bat extends Sprite { @persistent({ min: 1 }) hp = 1; private moved(x: number) {} }
      @component({ fields: { alpha: { max: 0.5, was: "opacity" }, hp: { max: 9 } } }) export class Ghost extends Bat {}
      @component export class Shade extends Ghost { @persistent({ label: "Left" }) declare x: number; }`),
  );
  expect(classIn(model, "Shade").fields).toMatchObject([
    {
      key: "x",
      doc: "From the left.",
      was: ["left"],
      accessor: true,
      required: false,
      options: { label: "Left" },
      callbacks: { onChange: { key: "moved", hidden: true, use: "callWithValue" } },
    },
    { key: "alpha", was: ["opacity"], options: { min: 0, max: 0.5 }, declaredBy: "Bat" },
    { key: "hp", options: { min: 1, max: 9 }, initializer: "1", accessor: false },
  ]);
  expect(fieldIn(model, "Bat", "alpha").options).toEqual({ min: 0, max: 1 });
});

test("moving a field between its marker and `fields` changes nothing", () => {
  const body = (
    mark,
  ) => `{ ${mark} a: Int = 1; ${mark} b!: string; ${mark} private readonly c = [1];
    ${mark} get d() { return 1; } set d(value) {} constructor(${mark} public e = "small") {} }`;
  const marked = modelOf(`@component export class A ${body("@persistent")}`);
  const listed = modelOf(
    `@component({ fields: ["a", "b", "c", "d", "e"] }) export class A ${body("")}`,
  );
  expect(listed).toEqual(marked);
  expect(lockOf(listed)).toEqual(lockOf(marked));
});

test("reads a comment marker's list in JavaScript, over typings and over a plain base", () => {
  const model = modelOf(
    {
      ...ENGINE,
      "tsconfig.json": tsconfig({ allowJs: true }),
      "base.js": `export class Body { constructor() { this.mass = 2; } get speed() { return 1; } set speed(v) {} }
        export function Old() { this.age = 1; }
        Old.prototype.rank = "low";`,
      "game.js": `import { Sprite } from "engine"; import { Body, Old } from "./base.js";
        /** @component({ fields: { alpha: { max: 1 }, hp: {} } }) */
        export class Bat extends Sprite { constructor() { super(); this.alpha = 0.5; this.hp = 3; } }
        /** @component({ fields: ["mass", "speed"] }) */ export class Rock extends Body {}
        /** @component({ fields: ["age", "rank"] }) */ export class Elder extends Old {}`,
    },
    { commentMarkers: true },
  );
  const rows = model.classes.flatMap(({ fields }) =>
    fields.map(({ key, shape, accessor, initializer }) => [key, shape.type, accessor, initializer]),
  );
  expect(rows).toEqual([
    ["alpha", "number", true, undefined],
    ["hp", "number", false, "3"],
    ["age", "number", true, "1"],
    ["rank", "string", true, '"low"'],
    ["mass", "number", false, "2"],
    ["speed", "number", true, undefined],
  ]);
});

test("refuses what cannot be a field, at the name in the list", () => {
  const source = `${HEAD}
    @component({ fields: [
      "alhpa", // RF418
      "destroy", // RF418
      "count", // RF418
      "#secret", // RF418
      "__proto__", // RF418
      "hp", // RF204
      "width", // RF403
      "tint", // RF403
      "x",
      "x", // RF206
    ] }) export class A extends Sprite { #secret = 1; @persistent hp = 1; }
    @component({ fields: {
      x: { mni: 0 }, // RF205
      alpha: true, // RF208
      depth: { min: 2, max: 1 }, // RF409
      serial: { showIf: "nothing" }, // RF406
      data: { was: "x" }, // RF701
      label: { min: Math.random() }, // RF207
    } }) export class B extends Sprite {}
    @component({ fields: "x" }) export class C extends Sprite {} // RF208
    @component({ fields: [1] }) export class D extends Sprite {} // RF208
    @component({ fields: Object.keys({}) }) export class E extends Sprite {} // RF207
    @component({ fields: ["x"] }) export class F extends Missing {} // RF306
    @component({ fields: ["x"], retired: "x" }) export class G extends Sprite {} // RF702
    @component export class H { @persistent path: Watched[] = []; } // RF504
    @component({ fields: () => [] }) export class I {} // RF207`;
  expect(codesByLine(source, ENGINE)).toBe(source);
});

test("a path into a property is refused, with the property to name", () => {
  const source = `@component({ fields: ["origin.x", "orgin.x"] }) export class A extends Sprite {}`;
  const { diagnostics } = scanProject(createProject(game(source)));
  expect(diagnostics).toMatchObject([
    {
      code: "RF418",
      message: expect.stringContaining("is a path"),
      remedy: expect.stringMatching(/^Name `origin`,/),
    },
    { code: "RF418", message: expect.stringContaining("`A` does not have") },
  ]);
});

test("a type that is too wide, or missing, is narrowed as the remedy says", () => {
  const files = (inClass, inConstructor) => ({
    ...game(`@component({ fields: ["state"] }) export class A extends Sprite { ${inClass} }`),
    "tsconfig.json": tsconfig({ allowJs: true }),
    "plain.js": `import { Sprite } from "engine";
      /** @type {any} */
      const Untyped = class {};
      ${["Sprite", "Untyped"]
        .map(
          (base) => `/** @component({ fields: ["state"] }) */
          export class Of${base} extends ${base} { constructor() { super();\n${inConstructor} } }`,
        )
        .join("\n")}`,
  });
  const settings = { commentMarkers: true };
  const { diagnostics } = scanProject(createProject(files("", "")), settings);
  expect(diagnostics.map(({ remedy }) => /write (.*)/.exec(remedy)[1])).toEqual([
    "`declare state: …` in the class.",
    "`/** @type {…} */ this.state;` in the constructor.",
    "`/** @type {…} */ this.state;` in the constructor.",
  ]);
  const narrowed = files("declare state: string;", "/** @type {string} */ this.state;");
  const field = { shape: { type: "string" }, accessor: true, required: false };
  expect(modelOf(narrowed, settings).classes.flatMap(({ fields }) => fields)).toMatchObject([
    field,
    field,
    field,
  ]);
});

test("says how to take the subclass of a value type's class", () => {
  const { diagnostics } = scanProject(
    createProject({
      ...ENGINE,
      "game.ts": `${IMPORTS}${HEAD.replace("subclasses: true,", "")}
        @component({ fields: ["pivot"] }) export class Bat extends Sprite {}`,
    }),
  );
  expect(diagnostics).toMatchObject([
    {
      code: "RF504",
      remedy: expect.stringContaining('Add `subclasses: true` to the value type "Vector"'),
    },
  ]);
});

test("a hand-written type takes neither `fields` nor `construct`", () => {
  const sources = createProject({
    "game.ts": `${IMPORTS} class Old { getParameters() { return []; } setParameters() {} }
      export const old = defineHandWrittenType(Old, { id: "Old", fields: ["a"], construct: false });`,
  });
  expect(faultsOf(sources, { handWritten: sources.path("game.ts") })).toEqual([
    "RF205 There is no option `fields` here",
    "RF205 There is no option `construct` here",
  ]);
});

test("a value type with `fill` is filled in place, and only as a field's whole type", () => {
  const gameWith = (member: string) => `
    import { component, defineValueType, persistent } from "reflectory";
    export class Group { size = 0; }
    export const group = defineValueType(Group, {
      id: "Group",
      toData: ({ size }) => size,
      fromData: (size) => Object.assign(new Group(), { size }),
      fill(target, size) { target.size = size; },
    });
    @component export class Cave { @persistent ${member} }`;
  const { classes, valueTypes } = modelOf({ "game.ts": gameWith("bats!: Group;") });
  expect([classes[0].fields[0].inPlace, valueTypes[0].fills]).toEqual([true, true]);
  for (const [member, path] of [
    ["bats: Group | null = null;", "bats"],
    ["bats: Group[] = [];", "bats[]"],
    ["bats = { small: new Group() };", "bats.small"],
  ]) {
    expect(faultsOf({ "game.ts": gameWith(member) })).toEqual([
      `RF503 \`${path}\` has a value type with \`fill\`, so a load needs an object there to fill`,
    ]);
  }
});
