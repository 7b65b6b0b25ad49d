import { expect, test } from "vitest";
import { IMPORTS, modelOf } from "./support.js";

const ENGINE = `
  export declare class Node { x: number; add(child: object): void }
  export declare class Point {
    constructor(x?: number);
    x: number;
    static ZERO: Point;
    static fromAngle(angle: number): Point;
    static sumInto(a: Point, result: Point): Point;
    set(x: number): this;
    clone(): Point;
  }
  export declare function observable(...args: any[]): any;
  export declare function Tracked<Base>(base: Base): Base;`;

const SHARED = `${IMPORTS}
  import { Node, Point, observable, Tracked } from "./engine.js";
  export const point = defineValueType(Point, { id: "Point", toData: (p) => p.x, fromData: (x) => new Point(x) });
  let nextId = 0;
  const SPEED = 3, NAMES = ["a"], scene = new Node(), state = { count: 0, list: [1] }, all: object[] = [];
  enum Tile { Empty, Wall }
  const double = (x: number) => x * 2;
  function count() { return nextId++; }
  function factorial(n: number): number { return n > 1 ? n * factorial(n - 1) : 1; }
  function reset(target: { count: number }) { target.count = 0; }
  @struct export class Stats {
    static readonly NONE = new Stats();
    @persistent hp = 1;
    static strong() { const stats = new Stats(); stats.hp = 9; return stats; }
    boost() { this.hp++; }
    clone() { const copy = new Stats(); copy.hp = this.hp; return copy; }
  }
  @struct export class Serial { @persistent id = count(); }
  @struct export class Crate { @persistent serial = new Serial(); }
  class Timer { left = 0; constructor(public length: number) {} start() { this.left = this.length; } }
  class Hooked { constructor() { this.setUp(); } setUp() {} }
  const Named = <Base extends new (...args: any[]) => object>(base: Base) => class extends base { name = ""; };
  const NO_STATS = new Stats(), TABLE = new Map<string, Stats>(), LOOT = { gold: 1 };`;

function classesOf(bodies: string[]) {
  const classes = bodies.map((body, index) => `@component export class C${index} ${body}`);
  const model = modelOf({ "engine.d.ts": ENGINE, "game.ts": [SHARED, ...classes].join("\n") });
  return bodies.map((body, index) => ({
    body,
    ...model.classes.find(({ id }) => id === `C${index}`),
  }));
}

const FREE = [
  "{ a = SPEED * 2; b = Math.max(1, SPEED); c = NAMES.map((name) => name.trim()); d = Tile.Wall }",
  "{ a = new Map([[1, 2]]); b = new Date(); c = new Float32Array(3).fill(SPEED); d = [...NAMES].sort() }",
  "{ a = new Vec3(SPEED, 0, 0); b = new Transform(); c = new Color(); d = new Curve(); e = new TriggerRef() }",
  "{ a = new Point(1).set(SPEED); b = Point.fromAngle(SPEED); c = Point.ZERO.clone(); d = Point.ZERO }",
  "{ a = new Stats(); b = Stats.strong(); c = Stats.NONE.clone(); d = NO_STATS }",
  "{ a = double(2) + factorial(3); onHit = () => nextId++; update() { nextId++; } }",
  "{ a = new Stats(); constructor(hp = SPEED) { this.a.hp = hp; this.a.boost(); } }",
  "{ a = new Timer(2); constructor() { this.a.start(); this.hit = this.hit.bind(this); } hit() { count(); } }",
  "{ a: Tile[][] = []; constructor() { for (let y = 0; y < 3; y++) { this.a[y] = []; this.a[y].push(Tile.Empty); } } }",
  "{ a = { count: 1 }; constructor(readonly owner: Node | null = null) { reset(this.a); } }",
  "{ a = 1; constructor(given = {}) { Object.assign(this, given); if (!this.a) throw new Error(`${this.a}`); } }",
  "{ #a = 1; bar?: Node; @persistent get a() { return this.#a; } set a(a) { this.#a = a; this.bar?.add(this); } }",
  "{ constructor(public a: number) {} static create() { return new this(SPEED); } }",
  "{ set unsaved(a: number) { nextId = a; } afterLoad() { all.push(this); } }",
  "extends Named(Hooked) { override setUp() { this.name = 'a'; } }",
  "extends Volume { a = 1; constructor() { super(); } }",
];

const NOT_FREE = [
  "extends Node {}",
  "extends Named(Node) {}",
  "extends Tracked(Hooked) {}",
  "extends Error {}",
  "{ @observable a = 1 }",
  "{ a = nextId++ }",
  "{ a = count() }",
  "{ a = NAMES.map(count) }",
  "{ a = NAMES.map(() => count()) }",
  "{ a = NAMES.sort() }",
  "{ a = new Node() }",
  "{ a = new Serial() }",
  "{ a = [new Crate()] }",
  "{ a = Point.ZERO.set(1) }",
  "{ a = Point.sumInto(new Point(), Point.ZERO) }",
  "{ a = Object.assign(state, { count: 1 }) }",
  "{ a = (() => { delete (state as any).count; })() }",
  "{ static made = 0; constructor() { (this.constructor as any).made++; } }",
  "{ constructor() { all.push(this); } }",
  "{ constructor(id = count()) {} }",
  "{ constructor(parent?: Node) { parent?.add(this); } }",
  "{ constructor(done = () => {}) { done(); } }",
  "{ constructor() { reset(state); } }",
  "{ constructor() { NO_STATS.boost(); } }",
  "{ constructor() { const { list } = state; list.push(1); } }",
  "{ constructor() { [nextId] = [1]; } }",
  "{ constructor() { for (const each of [state]) each.count = 1; } }",
  "{ constructor() { let a = { count: 0 }; for (const _ of NAMES) { a.count++; a = state; } } }",
  "{ constructor() { return all[0] as any; } }",
  "{ a: Node; constructor() { this.a = scene; this.a.add(this); } }",
  "{ a = state; constructor() { this.a.list.push(1); } }",
  "{ a = { inner: state }; constructor() { this.a.inner.count++; } }",
  "{ a = new Map([[1, state]]); constructor() { this.a.get(1)!.count++; } }",
  "{ get a() { return state; } constructor() { this.a.count++; } }",
  "{ set a(a: number) { nextId = a; } constructor() { Object.assign(this, { a: 1 }); } }",
  "{ a = () => count(); constructor() { this.a(); } }",
  "{ @persistent get a() { return 1; } set a(a) { state.count = a; } }",
  "{ @persistent b = new Stats(); @persistent get a() { return 1; } set a(a) { this.b.hp = a; } }",
  "{ private constructor() {} static create() { count(); return new this(); } }",
  "{ private constructor() {} static create(): any { return all.at(0); } }",
  "extends Hooked { override setUp() { all.push(this); } }",
  `{ a = ${"SPEED + ".repeat(3000)} count() }`,
];

test("a class has side effects unless its source shows that it has none", () => {
  const classes = classesOf([...FREE, ...NOT_FREE]);
  expect(classes.filter(({ sideEffects }) => !sideEffects).map(({ body }) => body)).toEqual(FREE);
});

test("a field is shared if it starts with an object that others hold", () => {
  const shared = [
    "{ @persistent a = NO_STATS }",
    "{ @persistent a = [Stats.NONE] }",
    "{ @persistent a = { best: NO_STATS } }",
    "{ @persistent a = LOOT }",
    "{ @persistent a = new Map([['a', NO_STATS]]) }",
    "{ @persistent a = TABLE.get('a') ?? new Stats() }",
    "{ @persistent a = SPEED > 1 ? new Stats() : NO_STATS }",
    "{ @persistent a: Stats; constructor(stats = NO_STATS) { this.a = stats; } }",
    "{ #a = NO_STATS; @persistent get a() { return this.#a; } set a(a) { this.#a = a; } }",
  ];
  const own = [
    "{ @persistent a = new Stats() }",
    "{ @persistent a = Stats.strong() }",
    "{ @persistent a = NO_STATS.clone() }",
    "{ @persistent a = { gold: LOOT.gold, speed: SPEED, tile: Tile.Wall } }",
    "{ @persistent a: Stats | undefined = undefined }",
    "{ @persistent a = NAMES }",
  ];
  const classes = classesOf([...shared, ...own]);
  expect(classes.filter(({ fields }) => fields[0].shared).map(({ body }) => body)).toEqual(shared);
});

test("a package's model passes both on to its users", () => {
  const library = `${IMPORTS} let nextId = 0;
    @struct export class Stats { static readonly NONE = new Stats(); @persistent hp = 1; }
    @component export class Calm { @persistent stats = Stats.NONE; setUp() {} }
    @component export class Noisy { @persistent id = nextId++; }
    export abstract class Counted { @persistent id = nextId++; }`;
  const kit = modelOf(
    { "index.ts": library },
    { package: { prefix: "kit", bindings: "kit/bindings", widgets: "kit/widgets" } },
  );
  const bodies = [
    "extends Calm {}",
    "{ a = new Calm() }",
    "extends Noisy {}",
    "extends Counted {}",
    "{ a = new Noisy() }",
    "extends Calm { override setUp() { console.log(1); } }",
  ];
  const { classes } = modelOf({
    "node_modules/kit/package.json": `{ "name": "kit", "types": "index.d.ts", "reflectory": "./model.json" }`,
    "node_modules/kit/model.json": JSON.stringify(kit),
    "node_modules/kit/index.d.ts": `export declare class Stats { hp: number }
      export declare class Calm { stats: Stats; setUp(): void }
      export declare class Noisy { id: number }
      export declare abstract class Counted { id: number }`,
    "game.ts": `${IMPORTS} import { Calm, Counted, Noisy } from "kit";
      ${bodies.map((body, index) => `@component export class C${index} ${body}`).join("\n")}`,
  });
  expect(classes.filter(({ sideEffects }) => !sideEffects).map(({ id }) => id)).toEqual([
    "C0",
    "C1",
  ]);
  expect(classes[0].fields[0].shared).toBe(true);
});
