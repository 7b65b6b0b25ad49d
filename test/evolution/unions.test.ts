// What the lock says of changes to unions, rest tuples and index signatures, beside what a load does.
import { beforeAll, expect, test } from "vitest";
import { readModel } from "../../generator/analyse.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { lockOf } from "../../generator/lock/from-model.js";
import { createProject } from "../support/project.js";

const DAY = `new Date("2030-01-31")`;
const JSON_OF = (name, more = "") =>
  `export type ${name} = null | number | string ${more} | ${name}[] | { [key: string]: ${name} };`;

/** The old type, the new one, values of the old one, and the breaks. */
const CASES: [string, string, string, ...string[]][] = [
  ["number", `number | "auto"`, "1"],
  [`"auto"`, `number | "auto"`, `"auto"`],
  [`1 | 2 | "a"`, "number | string", `1, "a"`],
  ["boolean", "boolean | number", "true"],
  [`boolean | "auto"`, `boolean | "auto" | number`, `false, "auto"`],
  ["number | string", "string | number | boolean | null", `1, "a"`],
  ["Int | string", "number | string", "1"],
  ["Vec3", "number | Vec3 | Gem", "new Vec3(1, 2, 3)"],
  ["Date", "Date | string", DAY],
  ["Date", `"never" | Date`, DAY],
  ["Team", "Team | string", "Team.Blue"],
  ["Weapon", `Weapon | "none" | Vec3`, "Weapon.Bow"],
  ["Quat", "Quat | Color", "new Quat()"],
  ["number[]", "string[] | number[]", "[], [1]"],
  ["{ gold: number }", "{ gems: number } | { gold: number }", "{ gold: 1 }"],
  ["{ a: 1 } | { b: 1 }", "{ a?: 1; b?: 1 }", "{ a: 1 }, { b: 1 }"],
  [`{ is: "a" } | { is: "b" }`, `{ is: "a" } | { is: "b" } | { x: 1 } | number`, `{ is: "b" }`],
  ["{ a: 1 } | { b: 1 }", "{ a: 1 } | { b: 1; c?: 1 }", "{ b: 1 }"],
  ["{ a: 1 } | { b: 1 }", "{ a: 1 } | {\n/** @was b */\nc: 1 }", "{ a: 1 }"],
  ["string | Date", "string | Date | number", `${DAY}, "a"`],
  ["Small", "Large", `{ a: [1, { b: null }] }`],
  ["Record<string, number>", "Large", "{ a: 1 }"],
  ["[number, number]", "[number, ...number[]]", "[1, 2]"],
  ["[string, ...Int[]]", "[string, ...number[]]", `["a"], ["a", 1, 2]`],
  ["[Int, ...Int[]]", "number[]", "[1, 2]"],
  ["{ a: number }", "{ a: number; [key: string]: number }", "{ a: 1 }"],
  ["Record<string, number>", "{ a?: number; [key: string]: number | undefined }", "{ a: 1, b: 2 }"],
  ["{ a: number; [key: string]: number }", "Record<string, number>", "{ a: 1, b: 2 }"],

  ["number | string", "number", `"a"`, "`held` no longer takes `string`"],
  [`number | "a" | "b"`, `number | "a"`, `"b"`, '`held` no longer takes `"b"`'],
  ["number | string", "Int | string", "0.5", "`held` changed from `number` to `Int`"],
  ["Vec3 | number", "Vec2 | number", "new Vec3()", "`held` no longer takes `Vec3`"],
  ["Date", "string | Date", DAY, "A saved `Date` of `held` could load as `string`"],
  ["Quat", "Color | Quat", "new Quat()", "A saved `Quat` of `held` could load as `Color`"],
  ["Int[]", "Set<string> | Int[]", "[]", "A saved `Int[]` of `held` could load as `Set<string>`"],
  ["Date | string", "string | Date", DAY, "A saved `Date` of `held` could load as `string`"],
  [
    "Set<Int> | Int[]",
    "Set<Int> | string[] | Int[]",
    "[1]",
    'A saved `Int[]` of `held` may have `"$as": "list"`, which no longer names it',
  ],
  ["Large", "Small", "[true]", "`held` no longer takes `boolean`"],
  [
    "[string, ...number[]]",
    "[string, number]",
    `["a"]`,
    "`held` changed from `[string, ...number[]]` to `[string, number]`",
  ],
  [
    "[...string[], number]",
    "[...string[], string]",
    "[1]",
    "`held[1]` changed from `number` to `string`",
  ],
  [
    "Record<string, string | number>",
    "{ a: number; [key: string]: string | number }",
    `{ a: "x" }`,
    "`held.a` no longer takes `string`",
  ],
  [
    "{ a: number; [key: string]: number }",
    "{ a: number }",
    "{ a: 1, b: 2 }",
    "`held` changed from `Held & Record<string, number>` to `Held`",
  ],
];

async function release(side: 0 | 1) {
  const project = createProject({
    "game.ts": [
      `import { Color, component, persistent, Quat, struct, Vec2, Vec3, type Int } from "reflectory";`,
      `export enum Team { Red, Blue } @struct export class Gem {}`,
      `export const Weapon = { Sword: 0, Bow: 1 } as const;`,
      `export type Weapon = (typeof Weapon)[keyof typeof Weapon];`,
      JSON_OF("Small") + JSON_OF("Large", "| boolean"),
      ...CASES.map(
        (each, at) => `@component export class C${at} { @persistent held!: ${each[side]}; }`,
      ),
      `export const values = [${CASES.map((each) => `[${each[2]}]`)}];`,
    ].join("\n"),
    "entry.ts": `export * from "reflectory"; export * from "./game.js"; export * from "./generated/index.js";`,
  });
  expect((await project.generate()).diagnostics).toEqual([]);
  const { model } = await readModel({ cwd: project.root });
  return { lock: lockOf(model!), ...(await project.load("entry.ts")) };
}

let before, after, changes;
beforeAll(async () => {
  [before, after] = [await release(0), await release(1)];
  changes = compareLocks(before.lock, after.lock, String);
});

/** Whether each value that the old release saves, in either form, loads as it was and with no warning. */
function loadsWhole(at: number): boolean {
  const objects = before.values[at].map((held) => Object.assign(new before[`C${at}`](), { held }));
  const onWarning = () => expect.unreachable();
  try {
    for (const form of ["Json", "Binary"]) {
      const saved = before[`to${form}`](before.registry, objects);
      const loaded = after[`from${form}`](after.registry, saved, { onWarning });
      // Each release has classes of its own, which have the same names.
      const shown = (all) => all.map(({ held }) => [held, held?.constructor.name]);
      expect(shown(loaded)).toEqual(shown(objects));
    }
    return true;
  } catch {
    return false;
  }
}

test.for(CASES.map((each, at) => [each[0], each[1], at] as const))("%s becomes %s", ([, , at]) => {
  const own = changes.filter(({ type }) => type === `C${at}`);
  const breaks = own.filter(({ verdict }) => verdict === "breaking");
  expect(own).not.toEqual([]);
  expect(breaks.map(({ message }) => message.replace(`C${at}.`, ""))).toEqual(CASES[at]!.slice(3));
  expect(loadsWhole(at)).toBe(breaks.length === 0);
});

test("a lock does not differ from itself", () => {
  for (const { lock } of [before, after]) expect(compareLocks(lock, lock, String)).toEqual([]);
});

test("a step does not hide that a value would load as another member", () => {
  const id = `C${CASES.findIndex(([from, to]) => from === "Date" && to === "string | Date")}`;
  const stepped = structuredClone(after.lock);
  stepped.classes[id].version = 2;
  const own = compareLocks(before.lock, stepped, String).filter(({ type }) => type === id);
  expect(own.find(({ verdict }) => verdict === "warning")).toMatchObject({
    remedy: ['The step has to give each such value as `{ $as: "Date", value }`.'],
  });
});
