import { expect, test } from "vitest";
import { classIn, fieldIn, fieldsOf, IMPORTS, modelOf } from "./support.js";

test("reads a class whole", () => {
  const model = modelOf(`
    /** Shoots. */
    @component({ id: "turret", label: "Gun", was: "Gun", version: 2, retired: "ammo", requestType: "MODEL" })
    export class Turret {
      static migrations: Migrations = { 2() {} };
      /** How far it sees. */
      @persistent({ unit: "m", softMax: 50, min: 0, was: "radius", showIf: "homing" })
      range = Math.max(1,
        12);
      @persistent private readonly homing = false;
      @persistent base!: Turret;
      unsaved = new Map();
      /** Once. */
      @button({ group: "Debug" }) protected fire(): void { const wrong: string = 1; }
      afterLoad() {}
    }`);
  const plain = {
    hidden: false,
    declaredBy: "Turret",
    required: false,
    readonly: false,
    accessor: false,
    was: [],
    options: {},
    callbacks: {},
  };
  expect(model).toStrictEqual({
    reflectoryModel: 1,
    uses: [
      { prefix: "reflectory", bindings: "reflectory/bindings", widgets: "reflectory/widgets" },
    ],
    valueTypes: [],
    handWritten: [],
    retired: [],
    classes: [
      {
        id: "turret",
        name: "Turret",
        kind: "component",
        export: { file: "game.ts", name: "Turret" },
        construct: "new",
        label: "Gun",
        doc: "Shoots.",
        requestType: "MODEL",
        was: ["Gun"],
        version: 2,
        migrations: true,
        retired: ["ammo"],
        bases: [],
        afterLoad: true,
        fields: [
          {
            ...plain,
            key: "range",
            shape: { shape: "scalar", type: "number" },
            initializer: "Math.max(1, 12)",
            doc: "How far it sees.",
            was: ["radius"],
            options: { min: 0, softMax: 50, unit: "m" },
            callbacks: { showIf: { key: "homing", hidden: true, use: "read" } },
          },
          {
            ...plain,
            key: "homing",
            shape: { shape: "scalar", type: "boolean" },
            hidden: true,
            readonly: true,
            initializer: "false",
          },
          {
            ...plain,
            key: "base",
            shape: { shape: "reference", types: ["turret"], requestType: "MODEL" },
            required: true,
          },
        ],
        buttons: [{ key: "fire", hidden: true, group: "Debug", doc: "Once." }],
        objects: {},
      },
    ],
  });
});

test("knows markers by what they resolve to", () => {
  const model = modelOf({
    "kit.ts": `export { persistent as saved, component } from "reflectory";
      import { defineKind, persistent, type Kind } from "reflectory";
      export const quest = defineKind("quest");
      export const vague: Kind = defineKind("vague");
      export const percent = persistent({ max: 100 });
      export const erased: Function = persistent;
      export const marks = { field: persistent };`,
    "game.ts": `import * as K from "./kit.js";
      const persistent = (..._: unknown[]) => {};
      const { saved } = K;
      @K.component() export class A {
        @K.saved a = 1;
        @persistent ignored = 1;
        @saved({ min: 1 }) b = 1;
        @K.percent c = 1;
        @K.erased d = 1;
        @(K.marks.field) @persistent e = 1;
      }
      export @K.quest class B {}
      @K.vague({ id: "c" }) export class C {}`,
  });
  expect(classIn(model, "A").fields.map(({ key, options }) => [key, options])).toEqual([
    ["a", {}],
    ["b", { min: 1 }],
    ["c", { max: 100 }],
    ["d", {}],
    ["e", {}],
  ]);
  expect(model.classes.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    "A component",
    "B quest",
    "c vague",
  ]);
});

test("flattens inheritance across files", () => {
  const model = modelOf({
    "unit.ts": `${IMPORTS}
      class Thing { @persistent name = ""; @button reset() {} }
      @actor({ retired: "old", requestType: "LIGHT", version: 2 }) export abstract class Unit extends Thing {
        static migrations = { 2() {} };
        /** Health. */ @persistent({ min: 0, max: 10, was: "life" }) hp = 1;
        @persistent mood: "calm" | "angry" | "sad" = "calm";
        @persistent target!: Unit;
        afterLoad() {}
      }`,
    "ghost.ts": `${IMPORTS} import { Unit } from "./unit.js";
      class Floating extends Unit { @persistent height = 1; }
      @component({ retired: ["older"] }) export class Ghost extends Floating {
        @persistent fade = 1;
        @persistent({ max: Infinity, step: 1, was: "health" }) override hp = 5;
        override mood: "sad" | "calm" = "sad";
        declare target: Ghost;
        @button({ label: "Again" }) override reset() {}
      }`,
  });
  expect(fieldsOf(model, "Ghost")).toEqual([
    "name: string",
    "hp: number",
    "mood: 'sad'|'calm'",
    "target: ref Ghost",
    "height: number",
    "fade: number",
  ]);
  expect(fieldIn(model, "Ghost", "hp")).toMatchObject({
    declaredBy: "Unit",
    doc: "Health.",
    initializer: "5",
    was: ["life", "health"],
  });
  expect(fieldIn(model, "Ghost", "hp").options).toEqual({ min: 0, step: 1 });
  expect(fieldIn(model, "Ghost", "target").required).toBe(true);
  expect(classIn(model, "Ghost")).toMatchObject({
    bases: ["Unit"],
    retired: ["old", "older"],
    requestType: "LIGHT",
    version: 1,
    migrations: false,
    afterLoad: true,
    buttons: [{ key: "reset", label: "Again" }],
  });
  expect(classIn(model, "Unit").construct).toBe("abstract");
});

test("keeps a base's brands where a subclass only changes the default", () => {
  const model = modelOf(`
    @component export class A {
      @persistent hp: Int = 1;
      @persistent skins: Asset<"texture">[] = [];
      @persistent mass: Int = 1;
      @persistent peer?: A;
    }
    class B extends A { override hp = 2; }
    @component export class C extends B {
      override hp = 3;
      override skins = ["a.png"];
      override mass: number = 1.5;
      override peer = new A();
    }`);
  expect(fieldsOf(model, "C")).toEqual([
    "hp: int",
    "skins: array<asset texture>",
    "mass: number",
    "peer: ref A",
  ]);
});

test("binds the parameters of generic bases", () => {
  const model = modelOf(`
    interface Key<T> { time: number; value: T }
    @component export abstract class Track<T, M = "q" | "p"> {
      @persistent private keys: Key<T>[] = [];
      @persistent first?: Key<T>;
      @persistent mode!: M;
      @persistent loop = false;
    }
    abstract class Listed<U> extends Track<U[]> {}
    @component export class Fade extends Track<number, "z" | "y"> { @persistent other?: Track<string>; }
    @component export class Steps extends Listed<"b" | "a"> {}`);
  expect(fieldsOf(model, "Track")).toEqual(["loop: boolean"]);
  expect(classIn(model, "Track").objects).toEqual({});
  expect(fieldsOf(model, "Fade")).toEqual([
    "keys: array<{time: number, value: number}>",
    "first: {time: number, value: number} or undefined",
    "mode: 'z'|'y'",
    "loop: boolean",
    "other: ref Track or undefined",
  ]);
  expect(fieldsOf(model, "Steps")).toContain("keys: array<{time: number, value: array<'b'|'a'>}>");
  expect(fieldsOf(model, "Steps")).toContain("mode: 'q'|'p'");
});

test("follows mixins however they are applied", () => {
  const model = modelOf(`
    type Ctor<T = object> = new (...args: any[]) => T;
    function Health<T extends Ctor>(Base: T) { class WithHealth extends Base { @persistent hp = 1; } return WithHealth; }
    const Speed = <T extends Ctor>(Base: T) => class WithSpeed extends Base { @persistent speed = 1; };
    function Named<T extends Ctor>(Base: T): T & Ctor<{ name: string }> {
      class WithName extends Base { @persistent name = ""; }
      return WithName;
    }
    const Both = <T extends Ctor>(Base: T) => Speed(Health(Base));
    const Sized = (size: number) => <T extends Ctor>(Base: T) => class WithSize extends Base { @persistent size = size; };
    const Hunts = <T extends Ctor>(Base: T, prey: Ctor) => class Hunter extends Base { @persistent hunger = 1; };
    @component export class Body { @persistent mass = 1; }
    @component export class Prey { @persistent fear = 1; }
    const Living = Health(Body);
    @component export class Nested extends Speed(Health(Body)) { @persistent own = 1; }
    @component export class Held extends Living {}
    @component export class Annotated extends Named(Body) {}
    @component export class Composed extends Both(Body) {}
    @component export class Curried extends Sized(2)(Living) {}
    @component export class Wolf extends Hunts(Body, Prey) {}
    @component export class Bare extends Health(class {}) {}`);
  const keys = (id: string) =>
    classIn(model, id)
      .fields.map(({ key }) => key)
      .join(" ");
  expect(["Nested", "Held", "Annotated", "Composed", "Curried", "Wolf", "Bare"].map(keys)).toEqual([
    "mass hp speed own",
    "mass hp",
    "mass name",
    "mass hp speed",
    "mass hp size",
    "mass hunger",
    "hp",
  ]);
  expect(classIn(model, "Wolf")).toMatchObject({ bases: ["Body"], construct: "new" });
  expect(fieldIn(model, "Held", "hp").declaredBy).toBe("WithHealth");
});

test("finds how each class is exported and built", () => {
  const model = modelOf({
    "a.ts": `${IMPORTS} @component export default class A { constructor(a = 1, ...b: number[]) {} }`,
    "b.ts": `${IMPORTS} @component class B {} export { B as Renamed, B as default };`,
    "c.ts": `${IMPORTS} @component class C { private constructor() {} static create() { return new C(); } } export default C;`,
    "ui/health-bar.ts": `${IMPORTS} @component export default class { static create() {} }`,
    "ui/bar.ts": `${IMPORTS} @component({ id: "ui.bar" }) export class Bar {}`,
    "map/bar.ts": `${IMPORTS} import type { Bar as Other } from "../ui/bar.js";
      @component({ id: "map.bar" }) export class Bar { @persistent a?: Other | Bar; }`,
  });
  expect(
    model.classes.map(
      (type) => `${type.id} ${type.export.file} ${type.export.name} ${type.construct}`,
    ),
  ).toEqual([
    "A a.ts default new",
    "B b.ts Renamed new",
    "C c.ts default create",
    "HealthBar ui/health-bar.ts default new",
    "map.bar map/bar.ts Bar new",
    "ui.bar ui/bar.ts Bar new",
  ]);
  expect(fieldsOf(model, "map.bar")).toEqual(["a: ref ui.bar|map.bar or undefined"]);
});

test("reads accessors, parameter properties and odd names", () => {
  const model = modelOf(`@component export class Camera {
    #fov = 60;
    @persistent get fov() { return this.#fov; }
    @persistent accessor near = 1;
    set fov(value) { this.#fov = value; }
    constructor(@persistent private far = 9) { this.late = ""; }
    @persistent late;
    @persistent "two words" = 1;
    @persistent $ref = 1;
    @persistent __hidden = 1;
    static fov = "";
  }`);
  expect(fieldsOf(model, "Camera")).toEqual([
    "fov: number",
    "near: number",
    "far: number",
    "late: string",
    "two words: number",
    "$ref: number",
    "__hidden: number",
  ]);
  expect(
    classIn(model, "Camera")
      .fields.filter(({ accessor }) => accessor)
      .map(({ key }) => key),
  ).toEqual(["fov", "near"]);
  expect(fieldIn(model, "Camera", "far")).toMatchObject({ hidden: true, initializer: "9" });
});

test("says how each callback is used", () => {
  const model = modelOf(`@component export class A {
    @persistent({ showIf: "on", enableIf: "isReady", validate: "check", onChange: "changed" }) a: Int = 1;
    @persistent({ validate: "problem", onChange: "refresh" }) b = "";
    get on() { return true; }
    get problem() { return ""; }
    private isReady() { return true; }
    check(value: number) { return value > 0; }
    changed = (value?: Int) => {};
    refresh(force = false) {}
  }`);
  const uses = classIn(model, "A").fields.map(({ callbacks }) =>
    Object.values(callbacks).map(({ use }) => use),
  );
  expect(uses).toEqual([
    ["read", "call", "callWithValue", "callWithValue"],
    ["read", "call"],
  ]);
});

test("evaluates constant options", () => {
  const cases = [
    ["{ min: -LIMIT * 2 ** 2, max: 1_000 % 7 + (1 << 4) }", { min: -20, max: 22 }],
    [
      "{ max: Math.PI / 2, step: Math.sqrt(4), softMin: -0 }",
      { max: Math.PI / 2, softMin: 0, step: 2 },
    ],
    [
      "{ min: -Infinity, max: Number.MAX_SAFE_INTEGER, softMax: Number.POSITIVE_INFINITY }",
      { max: 2 ** 53 - 1 },
    ],
    ["{ max: Level.High, min: Level['Low'], group: Group.Ai }", { group: "AI", min: 1, max: 2 }],
    ["{ ...RANGE, max: RANGE.max * L.LIMIT, label: undefined }", { min: 0, max: 45 }],
    ["RANGE", { min: 0, max: 9 }],
    [
      "{ max, min: A.LOW, softMax: NAMES.length, unit: NAMES[1] }",
      { min: 1, max: 9, softMax: 2, unit: "b" },
    ],
    [
      "{ label: `${Group.Ai} up to ${LIMIT}` + '!', hidden: !LIMIT }",
      { label: "AI up to 5!", hidden: false },
    ],
    ["{ ...BUILT, max: SIZE } satisfies object", { min: -3, max: 8 }],
    ["", {}],
  ] as const;
  const model = modelOf({
    "limits.ts": `export const LIMIT: number = 5; export const RANGE = Object.freeze({ min: 0, max: 9 } as const);
      export enum Level { Low = 1, High } export const enum Group { Ai = "AI" }`,
    "built.d.ts":
      "export declare const SIZE = 8; export declare const BUILT: { readonly min: -3 };",
    "game.ts": `${IMPORTS} import { LIMIT, RANGE, Level, Group } from "./limits.js"; import * as L from "./limits.js";
      import { BUILT, SIZE } from "./built.js";
      const { max } = RANGE; const NAMES = ["a", "b"]; const STEPS = { 2() {} };
      @component({ was: [...NAMES, "c"], version: 3 }) export class A {
        static readonly LOW = 1;
        static migrations = { ...STEPS, [1 + 2]: () => {} };
        ${cases.map(([options], at) => `@persistent(${options}) f${at} = 1;`).join("\n")}
      }`,
  });
  expect(classIn(model, "A").fields.map(({ options }) => options)).toEqual(
    cases.map(([, options]) => options),
  );
  expect(classIn(model, "A").was).toEqual(["a", "b", "c"]);
});

test("keeps docs whole and finds former names wherever they stand", () => {
  const model = modelOf(
    `
    enum Team { Red, /** @was Navy */ Blue, /** Lush.
      * @was Lime, "Sea green"
      * @was Olive */ Green }
    interface Stats { /** @was life */ hp: number; /** Fast. @was pace */ speed: number }
    @component export class A {
      /**
       * Says "hi" with a \`tick\` and <b>, to a@b.c.
       *
       *   See {@link Team} or {@link Stats the stats}.
       * @deprecated not this
       */
      // A note.
      @persistent team = Team.Red; /** Of the line before. */
      @persistent stats!: Partial<Stats>;
      @persistent /** Between. */ other = 1;
    }`.replaceAll("\n", "\r\n"),
  );
  expect(classIn(model, "A").fields.map(({ doc }) => doc)).toEqual([
    'Says "hi" with a `tick` and <b>, to a@b.c.\n\n  See Team or the stats.',
    undefined,
    "Between.",
  ]);
  expect(fieldIn(model, "A", "team").shape).toMatchObject({
    members: [{ name: "Red" }, { was: ["Navy"] }, { was: ["Lime", "Sea green", "Olive"] }],
  });
  expect(classIn(model, "A").objects["Stats"]?.properties).toMatchObject([
    { was: ["life"] },
    { doc: "Fast.", was: ["pace"] },
  ]);
});
