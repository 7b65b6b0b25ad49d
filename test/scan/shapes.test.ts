import { beforeAll, expect, test } from "vitest";
import type { Model } from "../../generator/model/model.js";
import { tsconfig } from "../support/project.js";
import { classIn, fieldIn, fieldsOf, IMPORTS, modelOf } from "./support.js";

const TYPES = `
export enum Team { Red, /** @was Navy */ Blue }
enum Hidden { A = "a", B = "b" }
const enum Bits { One = 1 << 0, Two = 1 << 1 }
enum Alone { Only }
enum Twins { First, Second, Default = First }
type Mode = "easy" | "normal" | "hard";
type Meters = number & { readonly unit: unique symbol };
type Flag = boolean & { brand?: 1 };
const LIST = ["z", "m", "a"] as const;
const TABLE = { high: "h", low: "l", all: "a" } as const;
const ROWS = [{ id: "y", cost: 2 }, { id: "x", cost: 1 }] as const;
const START: Mode = "hard";
declare function pick(mode: Mode): Mode;
interface Base { z: number }
interface Stats extends Base { speed: Int; armor?: number; mode: "y" | "x" }
interface Tree { name: string; children: Tree[] }
interface Box<T> { value: T }
interface Circle { radius: number; kind: "circle" }
interface Square { kind: "square" | "rect"; side: number }
type Expr = { op: "num"; value: number } | { op: "add"; parts: Expr[] };
type Events = { [K in "open" | "close"]: { type: K } }["open" | "close"];
type Maybe<T> = T | null;
type DeepReadonly<T> = { readonly [K in keyof T]: DeepReadonly<T[K]> };
@struct export class Laser { @persistent seconds = 1; }
@struct export class Bullet { @persistent damage = 1; }
@component export class Door {}
@actor export class Agent { @persistent hp = 1; walk() {} }
`;

const VEC3 = "value reflectory:Vec3";
const MODE = "'easy'|'normal'|'hard'";
const STATS = "{z: number, speed: int, armor?: number or undefined, mode: 'y'|'x'}";

const CASES = [
  ["x = 1", "number"],
  ["x: Int = 1", "int"],
  ["x: Float32 = 1", "float32"],
  ["x = 1n", "bigint"],
  ["x = true", "boolean"],
  ["x = ''", "string"],
  ["x = new Date()", "date"],
  ["x!: Meters", "number"],
  ["x!: Flag", "boolean"],
  ["x!: Int | -1", "int"],
  ["x!: Int | number", "number"],
  ["x!: `id-${number}`", "string"],
  ["x!: 'a' | (string & {})", "string"],
  ["x!: Asset<'texture'>", "asset texture"],
  ["x!: Asset", "asset *"],
  ["x?: Asset<'sound'>", "asset sound or undefined"],
  ["readonly x = 3", "number"],
  ["readonly x = true", "boolean"],
  ["readonly x = Team.Blue", "Red=0|Blue=1"],
  ["readonly x = 'hard' as Mode", MODE],
  ["readonly x: 3 = 3", "3"],
  ["x: string | null = null", "string or null"],
  ["x?: boolean | null", "boolean or null or undefined"],
  ["x!: Maybe<Maybe<Int>>", "int or null"],

  ["x = Team.Blue", "Red=0|Blue=1"],
  ["x?: Team", "Red=0|Blue=1 or undefined"],
  ["x = Hidden.B", "A=a|B=b"],
  ["x = Bits.Two", "One=1|Two=2"],
  ["x = Alone.Only", "Only=0"],
  ["x = Twins.Default", "First=0|Second=1"],
  ["x!: 'none' | Team", "none=none|Red=0|Blue=1"],
  ["x!: 4 | -1 | 2", "4|-1|2"],
  ["x!: 'auto' | true | false", "'auto'|true|false"],
  ["x: Mode = 'hard'", MODE],
  ["x = START", "'hard'"],
  ["x = pick('hard')", MODE],
  ["x?: Mode", `${MODE} or undefined`],
  ["x!: 'hard' | 'easy'", "'hard'|'easy'"],
  ["x!: 'off' | Mode", `'off'|${MODE}`],
  ["x!: Exclude<Mode, 'normal'>", "'easy'|'hard'"],
  ["x!: Exclude<Exclude<Mode | 'any', 'easy'>, 'q'>", "'normal'|'hard'|'any'"],
  ["x!: Extract<Mode, string>", MODE],
  ["x!: NonNullable<Mode | null>", MODE],
  ["x!: keyof Stats", "'z'|'speed'|'armor'|'mode'"],
  ["x!: keyof typeof TABLE", "'high'|'low'|'all'"],
  ["x!: keyof typeof Hidden", "'A'|'B'"],
  ["x!: keyof Record<Mode, 1>", MODE],
  ["x!: (typeof TABLE)[keyof typeof TABLE]", "high=h|low=l|all=a"],
  ["x!: (typeof LIST)[number]", "'z'|'m'|'a'"],
  ["x!: (typeof ROWS)[number]['id']", "'y'|'x'"],
  ["x!: Stats['mode']", "'y'|'x'"],
  ["x!: (Square | Circle)['kind']", "'square'|'rect'|'circle'"],
  ["x!: `${'up' | 'down'}-${'r' | 'l'}`", "'up-r'|'up-l'|'down-r'|'down-l'"],
  ["x!: Uppercase<Mode>", "'EASY'|'HARD'|'NORMAL'"],

  ["x = [1, 2]", "array<number>"],
  ["x!: readonly Mode[][]", `array<array<${MODE}>>`],
  ["x!: ReadonlyArray<Int | null>", "array<int or null>"],
  ["x = new Set<'b' | 'a'>()", "set<'b'|'a'>"],
  ["x!: ReadonlySet<Team>", "set<Red=0|Blue=1>"],
  ["x = new Float32Array(3)", "Float32Array<float32>"],
  ["x!: Readonly<BigUint64Array>", "BigUint64Array<bigint>"],
  ["x!: [number, string?]", "[number, ?string or undefined]"],
  ["x!: readonly [from: 'a' | 'b', to: 'b' | 'a']", "[from: 'a'|'b', to: 'b'|'a']"],
  ["x = new Map<'a' | 'b', 'b' | 'a'>()", "map<'a'|'b', 'b'|'a'>"],
  ["x!: ReadonlyMap<Door, Vec3[]>", `map<ref Door, array<${VEC3}>>`],
  ["x!: Readonly<Map<string, Date>>", "map<string, date>"],
  ["x!: Record<string, number>", "record<string, number>"],
  ["x!: Readonly<Record<number, Int>>", "record<number, int>"],
  ["x!: { [name: string]: Bullet }", "record<string, struct Bullet>"],

  ["x = { on: true, 'two words': 5, $tag: 'a' }", "{on: boolean, two words: number, $tag: string}"],
  ["x!: Stats", STATS],
  ["x!: Readonly<Stats>", STATS],
  ["x!: Omit<Stats, 'armor' | 'speed'>", "{z: number, mode: 'y'|'x'}"],
  ["x!: Partial<Base>", "{z?: number or undefined}"],
  ["x!: Base & { a: string }", "{z: number, a: string}"],
  ["x!: Tree", "{name: string, children: array<Tree>}"],
  ["x!: Box<'q' | 'p'>", "{value: 'q'|'p'}"],
  ["x!: Box<Box<Int>>", "{value: {value: int}}"],
  ["x!: Record<Mode, Int>", "{easy: int, normal: int, hard: int}"],
  ["x!: Record<Team, Int>", "{0 as Red: int, 1 as Blue: int}"],
  ["x!: Partial<Record<Bits, Int>>", "{1 as One?: int or undefined, 2 as Two?: int or undefined}"],
  ["x = { [Team.Red]: 1, [Team.Blue]: 2 }", "{0 as Red: number, 1 as Blue: number}"],
  ["x!: Pick<Vec3, 'x' | 'y'>", "{x: number, y: number}"],
  [
    "x!: Square | Circle",
    "by kind {kind: 'square'|'rect', side: number} | {radius: number, kind: 'circle'}",
  ],
  ["x!: { ok: true; n: Int } | { ok: false; n?: never }", "by ok {ok: true, n: int} | {ok: false}"],
  ["x!: { t: Team.Blue } | { t: Team.Red }", "by t {t: Blue=1} | {t: Red=0}"],
  ["x!: Events", "by type {type: 'open'} | {type: 'close'}"],
  [
    "x!: Expr",
    "by op {op: 'num', value: number} | {op: 'add', parts: array<by op {op: 'num', value: number} | ExprAdd>}",
  ],

  ["x = new Bullet()", "struct Bullet"],
  ["x!: Bullet | Laser", "struct Bullet|Laser"],
  ["x!: Laser | Bullet | null", "struct Laser|Bullet or null"],
  ["x = [new Bullet(), new Laser()]", "array<struct Bullet|Laser>"],
  ["x!: Agent | Door", "ref Agent|Door"],
  ["x!: Readonly<Agent>", "ref Agent"],
  ["x!: InstanceType<typeof Door>", "ref Door"],
  ["x = Vec3.ZERO", VEC3],
  ["x = Object.freeze(new Vec3())", VEC3],
  ["x!: DeepReadonly<Transform>", "value reflectory:Transform"],
  ["x = new Curve()", "value reflectory:Curve"],
  ["x = new TriggerRef()", "struct reflectory:TriggerRef"],
  ["x?: Volume", "ref reflectory:Volume or undefined"],
] as const;

const SOURCE =
  IMPORTS +
  TYPES +
  CASES.map(([field], at) => `@component export class C${at} { @persistent ${field}; }`).join(
    "\n",
  ) +
  `@component export class Named {
    @persistent team?: Team;
    @persistent mode?: Mode;
    @persistent twins = Twins.First;
    @persistent costs!: Record<Team, Int>;
    @persistent boxes!: [Box<number>, Box<string>, Box<number>];
    @persistent fx = { echo: { gain: 1 } };
    @persistent expr!: Expr;
    @persistent next?: this;
    @persistent on = new TriggerRef();
    @persistent at = new Vec3();
  }`;

let model: Model;
beforeAll(() => {
  model = modelOf({ "game.ts": SOURCE });
});

test.for(CASES.map((row, at) => [...row, at] as const))("%s", ([, expected, at]) => {
  expect(fieldsOf(model, `C${at}`)).toEqual([`x: ${expected}`]);
});

test("names choices and object types", () => {
  expect(fieldIn(model, "Named", "team").shape).toMatchObject({ of: { name: "Team" } });
  expect(fieldIn(model, "Named", "mode").shape).toMatchObject({ of: { name: "Mode" } });
  expect(fieldIn(model, "Named", "expr").shape).toMatchObject({ name: "Expr" });
  expect(Object.keys(classIn(model, "Named").objects)).toEqual([
    "Costs",
    "Box",
    "Box2",
    "Fx",
    "FxEcho",
    "ExprNum",
    "ExprAdd",
  ]);
});

test("gives an enum's former names to its members and to the keys made of them", () => {
  expect(fieldIn(model, "Named", "team").shape).toMatchObject({
    of: { members: [{ name: "Red" }, { name: "Blue", was: ["Navy"] }] },
  });
  expect(classIn(model, "Named").objects["Costs"]?.properties.map(({ was }) => was)).toEqual([
    [],
    ["Navy"],
  ]);
  expect(fieldIn(model, "Named", "twins").shape).toMatchObject({
    members: [{ name: "First", was: ["Default"] }, { name: "Second" }],
  });
});

test("takes `this` as the class, and parameter types from the type's declaration", () => {
  expect(fieldsOf(model, "Named")).toContain("next: ref Named or undefined");
  expect(fieldIn(model, "Named", "on").shape).toMatchObject({ requestType: "TRIGGER" });
  expect(fieldIn(model, "Named", "at").shape).toMatchObject({
    requestType: "COORDINATE",
    valueType: "VEC4",
  });
});

test("changes no byte when another file meets the same types first, in reverse", () => {
  const words = [...new Set(SOURCE.match(/\w+/g))].toReversed();
  const { classes } = modelOf({
    "a.ts": `${IMPORTS}
      import type { Agent, Bullet, Door, Laser } from "./game.js";
      @component export class A {
        @persistent words!: ${words.map((word) => `"${word}"`).join(" | ")};
        @persistent numbers!: 4 | 2 | -1;
        @persistent objects!: [Agent, Door, Bullet, Laser];
      }`,
    "game.ts": SOURCE,
  });
  expect(JSON.stringify(classes.filter(({ id }) => id !== "A"))).toBe(
    JSON.stringify(model.classes),
  );
});

test.for([
  { strict: false, exactOptionalPropertyTypes: false, noUncheckedIndexedAccess: false },
  { experimentalDecorators: true, useDefineForClassFields: false },
  { module: "preserve", target: "esnext", lib: undefined },
])("gives the same model under %o", (options) => {
  const other = modelOf({ "game.ts": SOURCE, "tsconfig.json": tsconfig(options) });
  expect(JSON.stringify(other)).toBe(JSON.stringify(model));
});

test("reads what is data under another name or in an older style", () => {
  const [type] = modelOf({
    "game.ts": `${IMPORTS}
      enum Old { X = "x" as any, Yes = true as any }
      type Tag = string | Tags;
      interface Tags extends Array<Tag> {}
      interface Empty {}
      @component export class Sample {
        @persistent old = Old.X;
        @persistent tag: Tag = "";
        @persistent some: [number, ...number[]] & number[] = [1];
        @persistent empty: Empty = {};
        @persistent nothing: { result: null } = { result: null };
      }`,
  }).classes;
  const never = { shape: "oneOf", members: [] };
  expect(type.fields.map(({ shape }) => shape)).toMatchObject([
    {
      members: [
        { name: "X", value: "x" },
        { name: "Yes", value: true },
      ],
    },
    { name: "Tag", members: [{ type: "string" }, { of: { shape: "recursion", name: "Tag" } }] },
    { shape: "tuple", required: 1, rest: 1 },
    { container: "record", of: never },
    { shape: "object" },
  ]);
  expect(type.objects.Nothing.properties[0].shape).toMatchObject({ null: true, of: never });
});
