import fs from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, tsconfig } from "../support/project.js";
import { runWarm } from "../support/warm-cli.js";
import { keeperOf, KINDS } from "./support.js";

/** What follows a field's name, its new value, and what must follow the name then. */
const WRITTEN: [before: string, value: unknown, after: string, options?: string][] = [
  [" = 400 /* px */", 520, " = 520 /* px */"],
  [" = -1.5", -2e-7, " = -2e-7"],
  [" = 1.50", 1.5, " = 1.50"],
  [" = (3 as number)", { $number: "-Infinity" }, " = (-Infinity as number)"],
  [" = Infinity", { $number: "-0" }, " = -0"],
  [" = 0xff8800", 0x0000ff, " = 0x0000ff"],
  [" = 0xFF8800", 0xabcdef, " = 0xABCDEF"],
  [" = 0xff", 0.5, " = 0.5"],
  [" = 10n", { $bigint: "-12" }, " = -12n"],
  [" = true", false, " = false"],
  [" = 'a'", `it's "\\" */ \${x}\u2028\n`, ` = 'it\\'s "\\\\" */ \${x}\\u2028\\n'`],
  [" = `a`", "`${x}`", " = `\\`\\${x}\\``"],
  ["?: string", "new", '?: string = "new"'],
  [": number | null = 1", null, ": number | null = null"],
  [" = Team.Red", "Sea green", ' = Team["Sea green"]'],
  [': Team | "none" = Team.Red', "none", ': Team | "none" = "none"'],
  [': Team | "none" = "none"', "Blue", ': Team | "none" = Team.Blue'],
  [": Weapon = Weapon.Bow", "Axe", ": Weapon = Weapon.Axe"],
  [': "a" | "b" = "a"', "b", ': "a" | "b" = "b"'],
  [": Need = Need.Rest", ["Air", "Rest"], ": Need = Need.Rest | Need.Air", "{ flags: true }"],
  [": number = Layer.Foe", [], ": number = Layer.None", "{ flags: Layer }"],
  [" = Layer.Foe | Layer.Wall", ["Foe"], " = Layer.Foe | 0", "{ flags: Layer }"],
  [" = 0", ["Wall", "0x40"], " = Layer.Wall | 0x40", "{ flags: Layer }"],
  [
    ": string | Date = ''",
    { $as: "Date", value: "2030-01-31" },
    ': string | Date = new Date("2030-01-31")',
  ],
  [" = new Vec3(1.0, 2.0, /* z */ 3.0)", [1, 5, 3], " = new Vec3(1.0, 5, /* z */ 3.0)"],
  [" = new Vec3()", [0, 1, 0], " = new Vec3(0, 1)"],
  [" = new Vec3(0, -GRAVITY, 0)", [1, -10, 0], " = new Vec3(1, -GRAVITY, 0)"],
  [" = new Color(1, 0.5, 0)", [1, 0.25, 0, 1], " = new Color(1, 0.25, 0)"],
  [" = new Point(1, 2)", { x: 1, y: 7 }, " = new Point(1, 7)"],
  [" = [1, 2, 3]", [1, 3], " = [1, 3]"],
  [" = [1, 2, 3]", [2], " = [2]"],
  [" = [1, GRAVITY]", [0, 1, 10], " = [0, 1, GRAVITY]"],
  [" = [0x10]", [16, 255], " = [0x10, 0xff]"],
  [
    " = [\n\t\t1, // one\n\t\t2 // two\n\t]",
    [1, 2, 3],
    " = [\n\t\t1, // one\n\t\t2, // two\n\t\t3\n\t]",
  ],
  [" = [\n\t\t1,\n\t\t2,\n\t\t3, // three\n\t]", [1, 3], " = [\n\t\t1,\n\t\t3, // three\n\t]"],
  [" = new Set<Team>()", ["Blue"], " = new Set<Team>([Team.Blue])"],
  [
    " = new Map([['a', 1], ['b', 2]])",
    [
      ["a", 1],
      ["b", 3],
    ],
    " = new Map([['a', 1], ['b', 3]])",
  ],
  [" = { hp: 1, 'mp': 2 }", { hp: 1, mp: 3 }, " = { hp: 1, 'mp': 3 }"],
  [
    ": Record<string, number> = {}",
    { "a b": 1, $$c: 2 },
    ': Record<string, number> = { "a b": 1, $c: 2 }',
  ],
  [": Record<string, number> = { a: 1, b: 2 }", { a: 1 }, ": Record<string, number> = { a: 1 }"],
  [
    ": Partial<Record<Team, number>> = { [Team.Red]: 1 }",
    { Red: 2 },
    ": Partial<Record<Team, number>> = { [Team.Red]: 2 }",
  ],
  [
    ': Effect = { kind: "heal", amount: 1 }',
    { kind: "join", team: "Blue" },
    ': Effect = { kind: "join", team: Team.Blue }',
  ],
];

/** What follows a field's name, its new value, and why it is left. */
const LEFT: [source: string, value: unknown, reason: string, options?: string][] = [
  [" = 2 * GRAVITY", 5, "`2 * GRAVITY` is computed"],
  [" = GRAVITY", 5, "`GRAVITY` is a named constant"],
  [" = Layer.Wall as number", 5, "`Layer.Wall` is a named constant"],
  [": Team = DEFAULTS.Red", "Blue", "`DEFAULTS.Red` is a named constant"],
  [" = Vec3.ZERO", [1, 0, 0], "`Vec3.ZERO` is a named constant"],
  [" = new Vec3(0, GRAVITY, 0)", [1, 2, 3], "`GRAVITY` is a named constant"],
  [" = [1, GRAVITY]", [1], "`GRAVITY` is a named constant"],
  [" = [...[1], 2]", [1, 3], "`...[1]` is computed"],
  [" = ['a']", [], "its type comes from its initializer, and this value would change it"],
  [" = new Stats()", { hp: 2 }, "the value holds a struct, which cannot be written as a literal"],
  [
    " = [new Stats()]",
    [{ hp: 2 }],
    "the value holds a struct, which cannot be written as a literal",
  ],
  ["!: number", 1, "it has no initializer"],
  [
    ": unknown[] = []",
    { 2: 1, $length: 3 },
    "the value holds a list with empty slots, which cannot be written as a literal",
    "{ untyped: true }",
  ],
  [
    ": unknown = null",
    { $class: "Hero" },
    "the value holds a class, which cannot be written as a literal",
    "{ untyped: true }",
  ],
];

const HEADER = `\uFEFFimport { Color, component, cvar, persistent, Vec3 } from "reflectory";
import { Layer, Need, Team, Weapon, type Effect } from "./kinds.js";
import { Point, Stats } from "./parts.js";
const GRAVITY = 10;
const DEFAULTS = { Red: Team.Red };
`;

function classOf(name, lines) {
  const fields = lines.map(
    ([text, options = ""], at) => `\t@persistent(${options}) f${at}${text}; // é\n`,
  );
  return `${HEADER}@component\nexport class ${name} {\n${fields.join("")}}\n`.replaceAll(
    "\n",
    "\r\n",
  );
}

const FILES = {
  "tsconfig.json": tsconfig(
    { verbatimModuleSyntax: true, allowJs: true, checkJs: true },
    { include: ["src"] },
  ),
  "reflectory.config.json": `{ "commentMarkers": true, "data": { "data/*.json": "Left[]" } }`,
  "data/all.json": '\uFEFF[\r\n\t{ "f0": 1 }, // one\r\n\t{ "f0": 2, "f9": { "hp": 1 } },\r\n]',
  "src/kinds.ts": KINDS,
  "src/types.ts": `export type { Team } from "./kinds.js";`,
  "src/parts.ts": `
    import { defineValueType, persistent, struct } from "reflectory";
    export class Point { constructor(public x: number, public y: number) {} }
    export const point = defineValueType(Point, {
      id: "Point",
      toData: (p) => ({ x: p.x, y: p.y }),
      fromData: ({ x, y }) => new Point(x, y),
    });
    @struct export class Stats { @persistent hp = 1; }`,
  "src/written.ts": classOf(
    "Written",
    WRITTEN.map(([text, , , options]) => [text, options]),
  ),
  "src/left.ts": classOf(
    "Left",
    LEFT.map(([text, , , options]) => [text, options]),
  ),
  "src/hero.ts": `import { component, cvar, persistent, Vec3, type Int } from "reflectory";
@component export class Hero {
  @cvar("fov", { max: 120 }) static fov = 90;
  @persistent({ min: 0, was: "leap" }) jump = 400;
  @persistent lives: Int = 3;
  @persistent at = new Vec3();
  @persistent bytes = new Uint8Array([1]);
  @persistent armor = 1;
  constructor() { this.armor += this.at.x; }
}
@component export class Knight extends Hero {}
@component export class Runner {
  @persistent speed = 1;
  @persistent score!: number;
  @persistent laps = 0;
  constructor() { this.start(); setTimeout(() => this.init()); }
  start() { if (this.laps > 0) this.start(); this.warmUp(); }
  warmUp() { this.speed = 5; }
  init() { this.score = 0; this.laps++; }
}
declare function setTimeout(callback: () => void): void;
`,
  "src/imports.ts": `import { component, persistent, type Vec3 } from 'reflectory'
import type { Effect, Weapon } from './kinds.js'
import type { Team } from './types.js' // types
@component export class Imports {
  @persistent path: Vec3[] = []
  @persistent weapon: Weapon | null = null
  @persistent effects: Effect[] = []
  @persistent team?: Team
  @persistent half = 1 / 2
}
`,
  "src/bird.js": `/** @component */
export class Bird {
  /** @persistent */
  name = 'Tom';
  /**
   * @persistent
   * @type {import('./kinds.js').Team[]}
   */
  teams = [];
  constructor() {
    /** @persistent */
    this.speed = 30;
  }
}
`,
};

const project = createProject(FILES);
const keep = keeperOf(project);
const hero = (field, value) => ({ class: "Hero", field, value });
const cli = (...args) => runWarm(args, { cwd: project.root, env: process.env });

describe("initializers", () => {
  let result;
  beforeAll(async () => {
    result = await keep([
      ...WRITTEN.map(([, value], at) => ({ class: "Written", field: `f${at}`, value })),
      ...LEFT.map(([, value], at) => ({ class: "Left", field: `f${at}`, value })),
      { class: "Imports", field: "path", value: [[1, 2, 3]] },
      { class: "Imports", field: "weapon", value: "Axe" },
      { class: "Imports", field: "effects", value: [{ kind: "join", team: "Red" }] },
      { class: "Imports", field: "team", value: "Blue" },
      { class: "Imports", field: "half", value: 1 },
      { class: "Bird", field: "name", value: "*/ Tim" },
      { class: "Bird", field: "teams", value: ["Blue"] },
      { class: "Bird", field: "speed", value: 31 },
    ]);
  });

  test("only the parts that change are rewritten, and the mark, line ends and comments stay", () => {
    const expected = classOf(
      "Written",
      WRITTEN.map(([, , text, options]) => [text, options]),
    );
    expect(project.read("src/written.ts")).toBe(expected);
  });

  test("what a literal cannot replace is left, and named with its place and the value", () => {
    expect(
      result.left.slice(0, -1).map(({ warning: { message, site } }) => [site.line, message]),
    ).toEqual(
      LEFT.map(([, value, reason], at) => [
        at + 8,
        `\`Left.f${at}\` is not set to ${JSON.stringify(value)}: ${reason}`,
      ]),
    );
    expect(project.read("src/left.ts")).toBe(FILES["src/left.ts"]);
  });

  test("a place is that in the file as it has been written", () => {
    expect(result.left.at(-1).warning.site).toMatchObject({ line: 10, column: 22, endColumn: 27 });
  });

  test("an import is added, or is no longer of a type alone", () => {
    expect(project.read("src/imports.ts"))
      .toBe(`import { component, persistent, Vec3 } from 'reflectory'
import { type Effect, Weapon } from './kinds.js'
import type { Team } from './types.js' // types
import { Team as Team2 } from './kinds.js'
@component export class Imports {
  @persistent path: Vec3[] = [new Vec3(1, 2, 3)]
  @persistent weapon: Weapon | null = Weapon.Axe
  @persistent effects: Effect[] = [{ kind: 'join', team: Team2.Red }]
  @persistent team?: Team = Team2.Blue
  @persistent half = 1 / 2
}
`);
  });

  test("JavaScript is written too, also where a constructor's statement is the declaration", () => {
    const expected = FILES["src/bird.js"]
      .replace("Tom", "*/ Tim")
      .replace("[];", "[Team.Blue];")
      .replace("30", "31");
    expect(project.read("src/bird.js")).toBe(`import { Team } from './kinds.js';\n${expected}`);
  });

  test("the result compiles, and the same changes again write nothing", async () => {
    expect(compile(project)).toBe("");
    expect(await keep(result.kept)).toEqual({ kept: result.kept, left: [], files: [] });
  });
});

test.each([
  [[hero("armor", 2)], "the constructor sets it", 9],
  [[{ class: "Runner", field: "speed", value: 2 }], "the method `warmUp` sets it", 18],
  [[{ class: "Runner", field: "score", value: 2 }], "the method `init` sets it", 19],
  [[{ class: "Knight", field: "jump", value: 1 }], "it is inherited from `Hero`", 11],
  [[hero("jump", 1), hero("leap", 2)], "its objects disagree, with 1 and 2", 4],
  [
    [{ class: "reflectory:TriggerRef", field: "event", value: "exit" }],
    "it belongs to a package",
    undefined,
  ],
])("%j is left", async (changes, reason, line) => {
  const { left, files } = await keep(changes);
  expect(files).toEqual([]);
  expect(left.map(({ change }) => change)).toEqual(changes);
  expect(left[0].warning.message).toContain(reason);
  expect(left[0].warning.site?.line).toBe(line);
});

test("a field that only a later call changes is kept", async () => {
  const { left } = await keep([{ class: "Runner", field: "laps", value: 3 }]);
  expect(left).toEqual([]);
  expect(project.read("src/hero.ts")).toContain("laps = 3;");
  project.write({ "src/hero.ts": FILES["src/hero.ts"] });
});

test.each([
  [7, "Change 2 is not an object"],
  [{ class: "Hero", field: "jump" }, "Change 2 has no `value`"],
  [{ class: "Hero", feild: "jump", value: 1 }, 'Change 2 has the unknown key "feild"'],
  [{ class: "Heor", field: "jump", value: 1 }, "There is no class with the id `Heor`", "`Hero`?"],
  [hero("jmup", 1), "`Hero` has no marked field `jmup`", "`jump`?"],
  [{ cvar: "fow", value: 1 }, "There is no cvar `fow`", "`fov`?"],
  [{ cvar: "fov", value: 121 }, "`fov` must be at most 120, but is 121"],
  [hero("jump", "1; run()"), '`Hero.jump` must be a number, but is "1; run()"'],
  [hero("jump", { $number: "NaN" }), '`Hero.jump` must be at least 0, but is {"$number":"NaN"}'],
  [hero("lives", 1.5), "`Hero.lives` must be a whole number, but is 1.5"],
  [hero("at", [1, 2]), "`Hero.at` must be a list of 3 items, but is [1,2]"],
  [hero("bytes", [256]), "`Hero.bytes[0]` must be in the range of Uint8Array, but is 256"],
  [
    { class: "Imports", field: "weapon", value: "Ax" },
    '`Imports.weapon` must be one of "Bow", "Axe", but is "Ax"',
    "`Axe`?",
  ],
  [
    { class: "Imports", field: "effects", value: [{ kind: "heal" }] },
    "`Imports.effects[0]` lacks `amount`",
  ],
])("%j is refused, and nothing is written", async (change, message, remedy = "") => {
  await expect(keep([hero("lives", 9), change])).rejects.toMatchObject({
    diagnostic: { code: "RF813", message, remedy: expect.stringContaining(remedy) },
  });
  expect(project.read("src/hero.ts")).toBe(FILES["src/hero.ts"]);
});

test("an object from a data file is written to that file, and no other file can be named", async () => {
  const change = (field, value, at, file = "data/all.json") => ({
    class: "Left",
    field,
    value,
    file,
    at,
  });
  for (const file of ["package.json", "src/hero.ts", "../data/all.json"])
    await expect(keep([change("f0", 5, [], file)])).rejects.toThrow("is not a data file");
  await expect(keep([change("f9", { hp: "x" }, [1])])).rejects.toThrow(
    "`Left.f9.hp` must be a number",
  );

  const changes = [change("f0", 5, [0]), change("f0", 6, [1]), change("f9", { hp: 7 }, [1])];
  const { kept, left } = await keep([
    ...changes,
    change("f0", 8, [2]),
    { ...changes[0], ...hero("jump", 9) },
  ]);
  expect(kept).toEqual(changes);
  expect(left.map(({ warning }) => warning.message)).toEqual([
    expect.stringContaining("`Left.f0` is not set to 8: in `data/all.json` at [2]: "),
    expect.stringContaining("is of another class"),
  ]);
  expect(project.read("data/all.json")).toBe(
    '\uFEFF[\r\n\t{ "f0": 5 }, // one\r\n\t{ "f0": 6, "f9": { "hp": 7 } },\r\n]',
  );
});

test("a file that cannot be written leaves the others as they were", async () => {
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (String(to).endsWith("bird.js")) throw new Error("the disk is full");
    rename(from, to);
  });
  const done = keep([hero("lives", 9), { class: "Bird", field: "speed", value: 1 }]);
  await expect(done.finally(() => spy.mockRestore())).rejects.toThrow(/bird.js` cannot be written/);
  expect(project.read("src/hero.ts")).toBe(FILES["src/hero.ts"]);
});

test("the command prints what it wrote and what it left, and `check` then only warns", async () => {
  project.write({ "reflectory.config.json": "{}", "src/written.ts": null, "src/left.ts": null });
  project.write({ "changes.json": "[{ class" });
  expect(await cli("keep", "changes.json")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/RF813.*`changes.json` is not a list of changes.*line 1/),
  });
  for (const command of ["generate", "lock"]) expect((await cli(command)).status).toBe(0);
  const changes = [hero("jump", 520), { cvar: "fov", value: 100 }, hero("armor", 2)];
  project.write({ "changes.json": JSON.stringify(changes) });
  expect(await cli("keep", "changes.json")).toEqual({
    status: 1,
    stdout: "src/hero.ts\n2 changes kept, 1 left, 1 file written.\n",
    stderr: expect.stringMatching(/RF814[^]*`Hero.armor` is not set to 2[^]*src\/hero.ts:9/),
  });
  expect(project.read("src/hero.ts")).toBe(
    FILES["src/hero.ts"].replace("400", "520").replace("90", "100"),
  );
  expect(await cli("check")).toMatchObject({ status: 0, stderr: expect.stringContaining("RF802") });
});
