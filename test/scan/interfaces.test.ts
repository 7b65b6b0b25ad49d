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

test("warns of a marked collection, unless an accessor may save its items", () => {
  expect(
    faultsOf(`class Table extends Map<string, number> {}
      @struct export class Scores extends Table {}
      @component export class Route extends Array<number> {}
      @struct export class Bag extends Set<string> {
        @persistent get items() { return [...this]; }
        set items(items) { items.forEach((item) => this.add(item)); }
      }`),
  ).toEqual([
    "RF312 `Scores` extends `Map`, whose items are no fields, so it would load empty",
    "RF312 `Route` extends `Array`, whose items are no fields, so it would load empty",
  ]);
});
