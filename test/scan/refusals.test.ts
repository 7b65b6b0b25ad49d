import { expect, test } from "vitest";
import { codesByLine, faultsOf, IMPORTS } from "./support.js";

// A line that ends in codes must get exactly those, and any other line none.
const SOURCES = {
  types: `
    enum Team { Red, Blue }
    enum Tool { Axe }
    enum Other { Red = 7 }
    enum Sized { A = "abc".length }
    class Plain { x = 1; }
    type Json = number[] | Json[];
    type Nested = Nested[];
    type Table = { [key: string]: Table };
    type Growing<T> = Growing<[T]>[];
    interface Chain<T> { a: Chain<T[]>; b: Chain<[T]>; value: T }
    interface Walker { walk(): void }
    declare const KEY: unique symbol;
    const NAME = "name";
    @struct export class Bullet {}
    @component export class Door {}
    export class Ajar extends Door {}
    @component export class All {
      @persistent a1: any; // RF501
      @persistent a2: unknown; // RF501
      @persistent a3!: never; // RF501
      @persistent a4!: object; // RF501
      @persistent a5 = {}; // RF501
      @persistent a6 = []; // RF501
      @persistent a7 = null; // RF501
      @persistent a8; // RF501
      @persistent a9 = new Map(); // RF501
      @persistent a10 = new Set(); // RF501
      @persistent a11 = { a: [], b: undefined }; // RF501 RF501
      @persistent b1!: Missing; // RF502
      @persistent b2?: Missing[]; // RF502
      @persistent b3 = new Missing(); // RF502
      @persistent c1 = Symbol(); // RF503
      @persistent c2 = () => 1; // RF503
      @persistent c3 = /a/; // RF503
      @persistent c4 = new WeakMap<Door, 1>(); // RF503
      @persistent c5 = Door; // RF503
      @persistent c6!: Walker; // RF503
      @persistent c7!: Function; // RF503
      @persistent c8!: String; // RF503
      @persistent c10!: Vec3 & { w: number }; // RF503
      @persistent c11!: Iterable<number>; // RF503
      @persistent d1 = new Plain(); // RF504
      @persistent d2!: Ajar; // RF504
      @persistent d3!: Door | Plain; // RF504
      @persistent e1!: string | (() => void); // RF503
      @persistent e2!: Asset<"a"> | Asset<"b">; // RF507
      @persistent e3!: number[] | [number, number]; // RF507
      @persistent e4!: Set<string | 1> | Set<number>; // RF507
      @persistent e5!: { a: number } | { a: number; b?: string }; // RF507
      @persistent e6!: { a?: number } | { b?: number }; // RF507
      @persistent e7!: { a: string } | Record<string, string>; // RF507
      @persistent e8!: Team | 0; // RF507
      @persistent f1!: { to: Door } | { to: Door | Bullet }; // RF507
      @persistent f2!: { k: "a" | "b" } | { k: "b"; x?: 1 }; // RF507
      @persistent f3!: Json | number[][]; // RF507
      @persistent g2!: Team | "Red"; // RF508
      @persistent g3!: Team | Tool; // RF508
      @persistent g4!: Team | Other; // RF508
      @persistent g5!: 1 | "1"; // RF508
      @persistent h1!: Sized; // RF509
      @persistent j3!: Chain<number>; // RF511
      @persistent j4!: Growing<number>; // RF511
      @persistent k1!: { __proto__: number }; // RF404
      @persistent k2!: { [KEY]: number }; // RF404
      @persistent k4!: Record<symbol, number>; // RF404
    }
    @component export class Open<T, K extends string> {
      @persistent a!: T[]; // RF505
      @persistent b?: T; // RF505
      @persistent c!: Partial<T>; // RF505
      @persistent d!: Record<K, number>; // RF505
      @persistent e!: keyof T; // RF505
      @persistent f!: K; // RF505
    }`,

  members: `
    const KEY = "key";
    const shared = persistent({ min: 0 });
    const ranged = (min: number) => persistent({ min });
    function manual(target: object, key: string) { persistent(target, key); } // RF202
    @component export class A {
      @persistent #secret = 1; // RF401
      @button #act() {} // RF401
      @persistent static count = 0; // RF402
      @button static reset() {} // RF402
      @persistent get lone() { return 1; } // RF403
      @persistent set sink(value: number) {} // RF403
      @persistent [KEY] = 1; // RF404
      @persistent __proto__ = 1; // RF404
      @persistent run() {} // RF203
      @button arrow = () => {}; // RF203
      @component field = 1; // RF203
      @persistent @persistent twice = 1; // RF204
      @button fire(times: number) {} // RF405
      @button burst(times = 1, ...rest: number[]) {}
      @shared fine = 1;
      @ranged(1) wrapped = 1; // RF202
      @persistent unset: number;
      constructor(@persistent plain = 1) {} // RF203
      afterLoad(scene: object, time: number) {} // RF309
    }
    @component export class B { get a() { return 1; } @persistent set a(value) {} }
    @component export class C extends B { override get a() { return 2; } } // RF403`,

  options: `
    let loose = 1;
    const ring: number = ring + 1;
    declare const given: { min: number };
    @component export class A {
      on = true;
      get ready() { return true; }
      set only(value: number) {}
      nothing() {}
      two(a: number, b: number) { return true; }
      text(value: string) { return true; }
      async later() { return true; }
      static fixed = true;
      @persistent({ mni: 1 }) a1 = 1; // RF205
      @persistent({ toString: 1 }) a2 = 1; // RF205
      @persistent({ min: 1, min: 2 }) b1 = 1; // RF206
      @persistent({ min: loose }) c1 = 1; // RF207
      @persistent({ min: Math.random() }) c2 = 1; // RF207
      @persistent({ min: ring }) c3 = 1; // RF207
      @persistent(given) c4 = 1; // RF207
      @persistent({ ...given }) c5 = 1; // RF207
      @persistent({ min: given.min }) c6 = 1; // RF207
      @persistent({ min: "1" }) d1 = 1; // RF208
      @persistent({ min: NaN }) d2 = 1; // RF208
      @persistent({ min: Infinity }) d3 = 1; // RF208
      @persistent({ showIf: () => true }) d4 = 1; // RF208
      @persistent({ was: [1] }) d5 = 1; // RF208
      @persistent("label") d6 = 1; // RF208
      @persistent({ min: 1n }) d7 = 1n; // RF208
      @persistent({ showIf: "nope" }) e1 = 1; // RF406
      @persistent({ enableIf: "fixed" }) e2 = 1; // RF406
      @persistent({ showIf: "nothing" }) f1 = 1; // RF407
      @persistent({ showIf: "only" }) f2 = 1; // RF407
      @persistent({ validate: "on" }) f3 = 1; // RF407
      @persistent({ validate: "two" }) f4 = 1; // RF407
      @persistent({ validate: "text" }) f5 = 1; // RF407
      @persistent({ validate: "later" }) f6 = 1; // RF407
      @persistent({ onChange: "ready" }) f7 = 1; // RF407
      @persistent({ min: 0, max: 5 }) g1 = ""; // RF408
      @persistent({ step: 1 }) g2 = { x: 1 }; // RF408
      @persistent({ max: 1 }) g3 = new Map<number, string>(); // RF408
      @persistent({ max: 1 }) g4 = new TriggerRef(); // RF408
      @persistent({ max: 1 }) g5?: Map<string, [string, Vec3][]>;
      @persistent({ max: 1 }) g6 = Symbol(); // RF503
      @persistent({ min: 2, max: 1, softMin: 0 }) h1 = 1; // RF409
      @persistent({ max: 1, softMax: 2 }) h2 = 1; // RF409
      @persistent({ softMin: 2, softMax: 1 }) h3 = 1; // RF409
      @persistent({ min: 2, max: 1 }) h4: any; // RF409 RF501
      @persistent({ step: 0 }) i1 = 1; // RF410
      @persistent({ inline: true }) j1 = new Vec3(); // RF411
      @persistent({ inline: true }) j2?: { a: A }; // RF411
      @persistent({ inline: true }) j3?: Map<string, A[]>;
    }
    @component export class B extends A {}
    @component export class C extends B {}`,

  classes: `
    @component class Shy {} // RF301
    @component class Typed {} // RF301
    export type { Typed };
    export function make() { @component class Inner {} return Inner; } // RF302
    export namespace Space { @component export class Deep {} } // RF302
    export const Made = @component class Expression {}; // RF302
    export class Forgot { @persistent a = 1; } // RF303
    export abstract class Waiting { @persistent a = 1; }
    @component export class Needs { constructor(a: number) {} } // RF304
    @component export class Closed { private constructor() {} } // RF304
    @component export class Maker { constructor(a: number) {} static create() { return new Maker(1); } }
    @component export class Heir extends Maker {} // RF304
    @component export class Greedy { constructor(a: number) {} static create(a: number) { return new Greedy(a); } } // RF304
    @component export class Slow { constructor(a: number) {} static async create() { return new Slow(1); } } // RF304
    @component export class Door {}
    @struct export class Hinge extends Door {} // RF305
    @component export class Vol extends TriggerRef {} // RF305
    @component @actor export class Both {} // RF204
    @persistent export class Wrong {} // RF203
    @component export class Lost extends Missing { @persistent({ showIf: "inherited" }) a = 1; } // RF306
    class Left { @persistent a = 1; }
    @component export class Either extends (Math.random() > 0.5 ? Left : Left) {}
    @component export class Merged {} // RF306
    export interface Merged extends Left {}
    const Veiled = <T extends new (...args: any[]) => object>(Base: T): T => class extends Base { @persistent a = 1; };
    @component export class Blind extends Veiled(Door) {} // RF306
    component(Forgot); // RF202
    @component export class Ring extends Ring {}
    @component export class User { @persistent a?: Shy; @persistent b?: Wrong; }`,

  ids: `
    @component({ id: "ui.health-bar" }) export class A {}
    @component({ id: "Tür_2.0" }) export class B {}
    @component({ id: "" }) export class C {} // RF307
    @component({ id: "2d" }) export class D {} // RF307
    @component({ id: "a..b" }) export class E {} // RF307
    @component({ id: "a/b" }) export class F {} // RF307
    @component({ id: "kit:a" }) export class G {} // RF307
    @component({ id: "__proto__" }) export class H {} // RF307
    @component({ id: "${"a".repeat(101)}" }) export class I {} // RF307
    @component export class Aux {} // RF307
    @component export class $Money {} // RF307
    @component({ id: "a" }) export class J {}
    @component({ id: "A" }) export class K {} // RF308
    class P {}
    export const p = defineValueType(P, { id: "a", toData: () => 1, fromData: () => new P() }); // RF308
    export const kind = defineKind("struct"); // RF307`,

  history: `
    enum Team { /** @was Blue */ Red, Blue } // RF701
    interface Stats { /** @was old */ a: number; /** @was old */ b: number } // RF701
    enum Side {
      Left, /** @was Port */ // RF707
      Right,
    }
    @component({ retired: ["gone", "lost"] }) export class A {
      @persistent team = Team.Red;
      @persistent stats!: Stats;
      @persistent side = Side.Left;
      @persistent({ was: "team" }) a = 1; // RF701
      @persistent({ was: "b" }) b = 1; // RF701
      @persistent({ was: "lost" }) c = 1; // RF702
      /** @was old */ @persistent d = 1; // RF707
    }
    @component({ was: "A" }) export class B extends A { // RF701
      @persistent gone = 1; // RF702
    }
    @component({ version: 0 }) export class C {} // RF703
    @component({ version: 1.5 }) export class D {} // RF703
    @component({ version: 20260101 }) export class E {} // RF704
    @component({ version: 4 }) export class F { static migrations = { 2() {}, 4() {} }; } // RF704
    @component({ version: 2 }) export class G extends F {} // RF704
    @component export class H { static migrations = { 1() {}, 2() {} }; } // RF705 RF705
    @component({ version: 2 }) export class I { static migrations = steps(); } // RF706
    @component({ version: 2 }) export class J { private static migrations = { 2() {} }; } // RF706
    @component({ version: steps() }) export class K { static migrations = { 2() {} }; } // RF207`,

  definitions: `
    declare const text: string;
    class P {} class Q {} class R {} class S {} class T {} class U {}
    @struct export class Marked {}
    const rest = { toData: () => 1, fromData: (): any => 1 };
    export const quest = defineKind(text); // RF601
    @quest export class Fetch {}
    export const p = defineValueType(P, { id: text, ...rest }); // RF601
    const q = defineValueType(Q, { id: "Q", ...rest }); // RF602
    export function adapt(target: typeof R, id: string) { return defineValueType(target, { id, ...rest }); } // RF602
    export const s1 = defineValueType(S, { id: "S1", ...rest });
    export const s2 = defineValueType(S, { id: "S2", ...rest }); // RF603
    export const marked = defineValueType(Marked, { id: "M", ...rest }); // RF603
    export const missing = defineValueType(Missing, { id: "N", ...rest }); // RF604
    export const t = defineValueType(T, { id: "T", toData: (v) => v, fromData: (v) => v }); // RF511
    export const u = defineValueType(U, { id: "U", toData: () => /a/, fromData: () => new U() }); // RF503
    @component export class User { @persistent all?: [P, Q, R, S, T, U, Fetch]; }`,
};

test.for(Object.entries(SOURCES))("reports each fault of %s once, in one run", ([, source]) => {
  expect(codesByLine(source)).toBe(source);
});

test("names the path to a nested fault", () => {
  const source = `@component export class A {
    @persistent job = { done: Promise.resolve() };
    @persistent deep!: { list: Map<string, [number, { "a b": any }]>[] };
  }`;
  expect(faultsOf(source)).toEqual([
    "RF503 `job.done` is a `Promise<void>`, which cannot be saved",
    'RF501 `deep.list[][key][1]["a b"]` is `any`, which does not say what to save',
  ]);
});

test("says why a type does not resolve", () => {
  const source = `import type { Made } from "./generated/index.js"; import type { Vec9 } from "reflectory";
    @component export class A { @persistent a?: Made[]; @persistent b!: { c: Vec9 | null }; }`;
  expect(faultsOf(source)).toEqual([
    'RF502 `a[]` has a type that does not resolve, since the module "./generated/index.js" cannot be found',
    'RF502 `b.c` has a type that does not resolve, since "reflectory" does not provide `Vec9`',
  ]);
});

test("reports a package that is not installed once, and nothing that follows from it", () => {
  const source = (name: string) =>
    `import { quest, saved } from "kit"; @quest export class ${name} { @saved a = 1; }`;
  expect(faultsOf({ "a.ts": source("A"), "b.ts": source("B") })).toEqual([
    'RF201 A decorator may be a marker, but the module "kit" cannot be found',
  ]);
});

test("reports decorators that are not imported or not exported", () => {
  const source = `
    import { persistant } from "reflectory"; // RF201
    import * as K from "reflectory";
    import { saved } from "./gone.js"; // RF201
    import { observed } from "untyped";
    @component export class A {
      @persistant a = 1;
      @K.persisten({ min: 1 }) b = 1; // RF201
      @saved c = 1;
      @forgotten d = 1; // RF201
      @observed e = 1;
    }`;
  const untyped = {
    "node_modules/untyped/package.json": '{ "name": "untyped" }',
    "node_modules/untyped/index.js": "exports.observed = () => {};",
  };
  expect(codesByLine(source, untyped)).toBe(source);
});

test("reports a syntax error with the faults of unrelated files, and without its echoes", () => {
  const faults = faultsOf({
    "base.ts": `${IMPORTS} export class Base { @persistent a = 1; run() { if (a) { }\nexport class Other {}`,
    "heir.ts": `${IMPORTS} import { Other } from "./base.js"; @component export class A extends Other {}`,
    "unrelated.ts": `${IMPORTS}\n\n@component class Shy {}`,
  });
  expect(faults.map((fault) => fault.slice(0, 5))).toEqual(["RF105", "RF301"]);
});
