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
    namesTriggerRef: true,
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
            initialData: 12,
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
            initialData: false,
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
