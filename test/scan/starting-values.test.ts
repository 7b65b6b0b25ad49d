import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { codesByLine, IMPORTS, scanProject } from "./support.js";

test("reports what a field is given, where saving would refuse it", () => {
  const source = `
    export enum Flags { A = 1, B = 2, C = 4, AB = 3 }
    export interface Size { w: number; h?: number }
    @struct export class Box { @persistent w = 1; }
    export class BigBox extends Box {}
    @component export class Unit {
      @persistent a: Flags = Flags.A | Flags.C; // RF412
      @persistent b: Flags = Flags.A | Flags.B;
      @persistent c: Int = 1 / 2; // RF412
      @persistent d: Size = new Box(); // RF412
      @persistent e: Box = new BigBox(); // RF412
      @persistent f: Box = { w: 1 }; // RF412
      @persistent g: Unit = null as unknown as Unit; // RF412
      @persistent h: Box[] = [new Box(), null]; // RF412
      @persistent i: (Box | null)[] = [new Box(), null];
      @persistent j: Size = { w: null }; // RF412
      @persistent k = {} as Size; // RF412
      @persistent l: Size = { w: 1 };
      @persistent m: number[] = new Array(3); // RF412
      @persistent n: number[] = new Array(3).fill(0);
      @persistent o: Map<string, Int> = new Map([["a", 0.5]]); // RF412
      @persistent p: Record<string, Unit> = { boss: null }; // RF412
      @persistent q: [string, Int] = ["a", 1.5]; // RF412
      @persistent replaced: Box = null!;
      @persistent filled: number[] = new Array(3);
      @persistent nullable: Unit = null;
      @persistent unset: Unit;
      @persistent late: Unit;
      @persistent later: Unit;
      setUp() {
        this.later = null;
        this.setUp();
      }
      constructor() {
        this.setUp();
        this.late = null;
        this.replaced = new Box();
        this.filled.fill(0);
      }
      die() {
        this.late = null;
        this.nullable = null;
        this.nullable = undefined; // RF413
        this.unset = undefined;
        this.unset = null; // RF413
        this.unset = null!;
      }
    }`;
  expect(codesByLine(source)).toBe(source);
});

test.for([
  ["@component({ tooltip: 1 })", "@persistent", "Remove it."],
  ['@component("unit")', "@persistent", 'id: "turret"'],
  ["@component", '@persistent({ tooltip: "a" })', "doc comment"],
  ["@component", "@persistent({ range: [0, 1] })", "Use `min` and `max`"],
])("advises on %s with %s", ([kind, marker, remedy]) => {
  const source = `${IMPORTS} ${kind} export class Unit { ${marker} hp = 1; }`;
  const { diagnostics } = scanProject(createProject({ "game.ts": source }));
  expect(diagnostics.map((fault) => fault.remedy)).toEqual([expect.stringContaining(remedy!)]);
});
