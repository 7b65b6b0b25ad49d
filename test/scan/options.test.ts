import { expect, test } from "vitest";
import { classIn, fieldIn, IMPORTS, modelOf } from "./support.js";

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
