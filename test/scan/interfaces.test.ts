import { expect, test } from "vitest";
import { codesByLine, faultsOf, fieldsOf, IMPORTS, modelOf } from "./support.js";

test("an interface with methods stands for the marked classes that implement it", () => {
  const model = modelOf({
    "types.ts": `export interface State { update(): void }
      export interface System { order?: number; start?: () => void; stop?: () => void }
      export type Shape = { area(): number };
      export interface Source<T> { next(): T }
      export interface Plain { order: number }`,
    "classes.ts": `${IMPORTS} import type { State } from "./types.js";
      @component export class Walk implements State { update() {} }
      @component export class Run extends Walk {}
      @component export class Idle { update() {} }
      @component export class Timed { update(seconds: number) {} }
      export class Unmarked { update() {} }
      @component export class Weather { start() {} }
      @component export class Ordered { order = 1; }
      @struct export class Disc { area() { return 1; } }
      @component export class Dice { next() { return 1; } }
      @component export class Names { next() { return ""; } }`,
    "game.ts": `${IMPORTS} import type { Plain, Shape, Source, State, System } from "./types.js";
      @component export class Guard {
        @persistent state?: State;
        @persistent systems = new Map<string, System>();
        @persistent shapes: Shape[] = [];
        @persistent dice!: Source<number>;
        @persistent plain!: Plain;
      }`,
  });
  expect(fieldsOf(model, "Guard")).toEqual([
    "state: ref Idle|Walk or undefined",
    "systems: map<string, ref Weather>",
    "shapes: array<struct Disc>",
    "dice: ref Dice",
    "plain: {order: number}",
  ]);
});

test("refuses, with one error each, what no marked class would load as", () => {
  const source = `
    interface Hooks { start?: () => void; stop?: () => void; reset?: () => void }
    interface Body { mass(): number }
    interface Job { id: number; done?: () => void }
    @component export class Rock { id = 1; mass() { return 1; } *[Symbol.iterator]() { yield 1; } }
    @struct export class Dust { mass() { return 0; } }
    @component export class Level {
      @persistent hooks!: Hooks; // RF503
      @persistent body!: Body;
      @persistent job!: Job; // RF503
      @persistent numbers: Iterable<number> = []; // RF503
      @persistent literal = { mass: () => 1 }; // RF503
    }`;
  expect(codesByLine(source)).toBe(source);
});

test("refuses a marked class whose contents would not load, unless an accessor saves them", () => {
  expect(
    faultsOf(`class Day extends Date {}
      @struct export class Birthday extends Day {}
      @component export class Heights extends Float32Array { constructor() { super(4); } }
      @struct export class Hooks extends Map<string, () => void> {}
      @struct export class Bag extends Set<() => void> {
        @persistent get names() { return [...this].map(({ name }) => name); }
        set names(names) { names.forEach(() => this.add(() => {})); }
      }`),
  ).toEqual([
    "RF312 `Birthday` extends `Date`, whose contents are no fields, so they would not load",
    "RF312 `Heights` extends `Float32Array`, whose contents are no fields, so they would not load",
    "RF503 `[items][key]` is a function, and code cannot be saved",
  ]);
});
