// `check` and `lock` try migration steps on made-up saves. Each case is a class of one project.
import { beforeAll, expect, test } from "vitest";
import { renderDiagnostics } from "../../generator/diagnostics/render.js";
import type { Diagnostic } from "../../generator/index.js";
import { checkSchema, planLock } from "../../project/index.js";
import { openWorkspace } from "../support/commands.js";
import { createProject, type TestProject } from "../support/project.js";

const HEAD = `import { component, Curve, persistent, struct, Transform, Vec3 } from "reflectory";
import type { Int, Migrations } from "reflectory";
enum Team { Red, Green, Blue }
type Loot = { kind: "gold"; coins: number } | { kind: "item"; name: string };
interface Span { min: number; max: number }
const harm = (f: { hp?: number; armor?: number }) => f.hp!.toFixed(f.armor! - 9);
const KEY = "hp";
@struct export class Stats { @persistent strength = 5; @persistent parts: Stats[] = []; }
@struct export class Counted {
  @persistent n = 0;
  constructor() { Reflect.set(globalThis, "sampleWasBuilt", true); }
}
`;

/** The fields before, the step, the fields after, and the fault if there is one. */
const CASES: Record<string, [before: string, step: string, after: string, fault?: string]> = {
  Door: ["millis = 1000", "f.seconds = f.millis / 1000; delete f.millis", "seconds = 1"],
  Indexed: [
    "sheet: { hp: number; [key: string]: number } = { hp: 1 }",
    "f.book = { name: String(f.sheet.hp) }; delete f.sheet",
    `book: { name: string; [key: string]: string } = { name: "" }`,
  ],
  Literal: [
    `size: number | "auto" = 1`,
    "f.width = f.size * 2; delete f.size",
    "width = 2",
    "makes `width` NaN",
  ],
  Typo: ["hp = 1", "f.n = f.ph ?? 0", "hp = 1; n = 0", "reads `ph`, which version 1 did not have"],
  InnerTypo: [
    "stats = new Stats()",
    "f.stats.strength = f.stats.str ?? 1",
    "stats = new Stats()",
    "reads `stats.str`, which version 1 did not have",
  ],
  Member: [
    "team = Team.Red",
    "f.n = { Red: 1, Green: 2 }[f.team as 'Red']",
    "team = Team.Red; n = 0",
    "makes `n` undefined",
  ],
  Variant: [
    "loot: Loot = { kind: 'gold', coins: 1 }",
    "f.n = f.loot.coins * 2; delete f.loot",
    "n = 0",
    "makes `n` NaN",
  ],
  Null: ["a: Vec3 | null = null", "f.x = f.a[0]; delete f.a", "x = 0", "throws"],
  Empty: ["a: string[] = ['x']", "f.b = f.a[0].trim(); delete f.a", "b = ''", "throws"],
  Unconverted: ["a = 1", "", "a = ''", "leaves a wrong value in `a`"],
  Unrounded: ["a = 1", "", "a: Int = 1", "leaves a wrong value in `a`"],
  LeftBehind: ["a = 1", "f.b = f.a", "b = 1", "leaves `a`, which is no field"],
  Misspelt: ["a = 1", "f.bb = f.a; delete f.a", "b = 1", "leaves `bb`, which is no field"],
  NoMember: ["a = 1", "f.a = 'Grey'", "a = Team.Red", "leaves a wrong value in `a`"],
  // The step's text does not name the field in these.
  Helper: ["hp = 1; armor = 1", "harm(f)", "hp = 1; armor = 1", "throws"],
  Computed: ["hp = 1", "f[KEY] = 'full'", "hp = 1", "leaves a wrong value in `hp`"],
  Loop: [
    "hp = 1",
    "for (const key in f) f[key] = String(f[key])",
    "hp = 1",
    "leaves a wrong value in `hp`",
  ],
  ShortVector: ["at = 1", "f.at = [f.at, 0]", "at = new Vec3()", "leaves a wrong value in `at`"],
  WrongVariant: [
    "n = 1",
    "f.loot = { kind: 'gold', name: 'x', coins: f.n }; delete f.n",
    "loot: Loot = { kind: 'gold', coins: 1 }",
    "leaves `loot.name`, which is no field",
  ],
  Built: [
    "a = 1; part = new Counted()",
    "f.part.n = f.a",
    "a = ''; part = new Counted()",
    "leaves a wrong value in `a`",
  ],

  Text: ["at = '3,4'", "f.y = Number(f.at.split(',')[1]); delete f.at", "y = 0"],
  Vector: ["at = [1, 2, 3]", "f.at = [f.at[0], f.at[1], f.at[2]]", "at = new Vec3()"],
  Ratio: [
    "span: Span = { min: 2, max: 9 }; at = 0",
    "f.at = (f.at - f.span.min) / (f.span.max - f.span.min)",
    "span: Span = { min: 2, max: 9 }; at = 0",
  ],
  Keys: [
    "counts: Record<string, number> = {}",
    "f.gold = f.counts.gold ?? 0; delete f.counts",
    "gold = 0",
  ],
  Cloned: ["a = new Stats()", "f.b = structuredClone(f.a); delete f.a", "b = new Stats()"],
  BuiltIn: [
    "t = new Transform(); c = new Curve()",
    "f.n = f.t.scale[2] + f.c.length; f.u = f.t; f.d = f.c; delete f.t; delete f.c",
    "n = 0; u = new Transform(); d = new Curve()",
  ],
  Untyped: [
    "@persistent({ untyped: true }) a: any = null",
    "f.b = f.a?.hp ?? 0; delete f.a",
    "b = 0",
  ],
  Optional: ["a?: number", "f.b = f.a; delete f.a", "b?: number"],
  Page: ["a = 1", "f.a = window.innerWidth", "a = 1"],
};

const fields = (list: string) => list.replace(/(^|; )(?=\w)/g, "$1@persistent ");

function source(version: 1 | 2): string {
  const classes = Object.entries(CASES).map(([name, [before, step, after]]) =>
    version === 1
      ? `@component export class ${name} { ${fields(before)} }`
      : `@component({ version: 2 }) export class ${name} {
  static migrations: Migrations = {
    2(f) { ${step} },
  };
  ${fields(after)}
}`,
  );
  return HEAD + classes.join("\n");
}

let game: TestProject;
let found: Diagnostic[];

beforeAll(async () => {
  game = createProject({ "game.ts": source(1) });
  const first = await openWorkspace(game);
  await (await planLock(first, {})).plan!.write();
  game.write({ "game.ts": source(2) });
  const { diagnostics } = await checkSchema(await openWorkspace(game), undefined);
  found = diagnostics.filter(({ message }) => message.startsWith("The migration"));
});

const errorsIn = (all: Diagnostic[]) => all.filter(({ severity }) => severity === "error");
const about = (name: string) => found.filter(({ message }) => message.includes(`\`${name}\` to`));

test.each(Object.entries(CASES))("%s", (name, [, , , fault]) => {
  expect(errorsIn(about(name)).map(({ message }) => message)).toEqual(
    fault ? [`The migration of \`${name}\` to version 2 ${fault}`] : [],
  );
});

test("a fault points at its step, and shows the sample", () => {
  const text = renderDiagnostics(about("Variant"), { root: game.root });
  expect(text).toMatch(/2\(f\) \{ f\.n = f\.loot\.coins.*\n.*\| {5}\^\n/);
  expect(text).toContain(`The sample: {"loot":{"kind":"item","name":"1"}}`);
});

test("a sample that has to be loaded runs no constructor of the game", () => {
  expect(about("Built")).toHaveLength(1);
  expect(globalThis).not.toHaveProperty("sampleWasBuilt");
});

test("a step that cannot run in Node is a warning", () => {
  expect(about("Page")).toMatchObject([
    { severity: "warning", message: expect.stringMatching(/is not tried on samples$/) },
  ]);
});

test("`lock` refuses the same faults, and `--accept` records them for good", async () => {
  const workspace = await openWorkspace(game);
  expect(await planLock(workspace, {})).toEqual({ diagnostics: errorsIn(found) });
  const lock = await (await planLock(workspace, { accept: true })).plan!.write();
  expect(lock!.accepted).toEqual(errorsIn(found).map(({ message }) => message));

  // A locked step is still tried, so an edit that breaks it is found.
  game.write({ "game.ts": source(2).replace("f.millis / 1000", "f.milis / 1000") });
  const { diagnostics } = await checkSchema(await openWorkspace(game), undefined);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    "The migration of `Door` to version 2 reads `milis`, which version 1 did not have",
  ]);
});

test("a step is tried on what the one before it makes, under any of the field's names", async () => {
  const sign = (version: number, steps: string, field: string) => `${HEAD}
    @component({ version: ${version} }) export class Sign {
      static migrations: Migrations = { ${steps} };
      @persistent${field};
    }`;
  const toText = "2(f) { f.size = `${f.size} m`; },";
  const project = createProject();
  for (const text of [sign(1, "", " size = 1"), sign(2, toText, ` size = ""`)]) {
    project.write({ "game.ts": text });
    await (await planLock(await openWorkspace(project), {})).plan!.write();
  }
  const steps = `${toText} 3(f) { f.width = Number(f.width); }`;
  project.write({ "game.ts": sign(3, steps, `({ was: "size" }) width = 1`) });
  const { diagnostics } = await checkSchema(await openWorkspace(project), undefined);
  expect(errorsIn(diagnostics).map(({ message }) => message)).toEqual([
    "The migration of `Sign` to version 3 makes `width` NaN",
  ]);
});
