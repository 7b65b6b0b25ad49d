import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, tsconfig } from "../support/project.js";
import { keeperOf, KINDS } from "./support.js";

const number = fc.oneof(
  fc.integer({ min: -2, max: 2 }),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  fc.constantFrom("NaN", "Infinity", "-Infinity", "-0").map(($number) => ({ $number })),
);
const text = fc.string({
  unit: fc.constantFrom(..."a é'\"`\\\n\r\0\u2028😀", "${", "*/", "//", "\ud800"),
  maxLength: 5,
});
const few = (item) => fc.array(item, { maxLength: 4 });
const team = fc.constantFrom("Red", "Blue", "Sea green");
const vector = fc.tuple(number, number, number);
const key = fc.oneof(
  text.map((name) => name.replace(/^\$/, "$$$$")),
  fc.constantFrom("__proto__", "constructor", "1", "01", "-1"),
);
const pairs = (name, value) =>
  fc.uniqueArray(fc.tuple(name, value), { maxLength: 3, selector: ([each]) => each });
const effect = fc.oneof(
  fc.record({ kind: fc.constant("heal"), amount: number }),
  fc.record({ kind: fc.constant("join"), team, note: text }, { requiredKeys: ["kind", "team"] }),
);

/** Each field's source, and its values as saved data. */
const FIELDS = {
  tint: [" = 0xff8800", number],
  name: [" = 'a'", text],
  story: [" = `a`", text],
  alive: [" = true", fc.boolean()],
  team: [": Team | null = null", fc.option(team)],
  weapon: [": Weapon[] = [Weapon.Bow]", few(fc.constantFrom("Bow", "Axe"))],
  mask: [": number = 0", fc.subarray(["Wall", "Water", "Foe", "0x40"]), "{ flags: Layer }"],
  at: [" = new Vec3", vector],
  path: [": Vec3[] = [\n    new Vec3(), // first\n    new Vec3(1) /* , */\n  ]", few(vector)],
  steps: [": number[] = [\n    0, // a\n    1,\n    /* b */ 2,\n  ]", few(number)],
  grid: [": number[][] = [[0, 1], [ 1 , 2 ,], []]", few(few(number))],
  teams: [" = new Set<Team>()", fc.uniqueArray(team, { maxLength: 3 })],
  costs: [" = new Map<string, number>([['a', 1]])", pairs(text, number)],
  words: [
    ": Record<string, string> = {\n    a: 'b', // c\n    1: ''\n  }",
    pairs(key, text).map(Object.fromEntries),
  ],
  effects: [": Effect[] = [{ kind: 'heal', amount: 1 }]", few(effect)],
  either: [": string | number | string[] = 1", fc.oneof(text, number, few(text))],
};
const IDS = Array.from({ length: 15 }, (_, at) => `C${at}`);

test("after any changes the source compiles, and a fresh object has the values", async () => {
  const lines = Object.entries(FIELDS).map(
    ([name, [source, , options = ""]]) => `  @persistent(${options}) ${name}${source};\n`,
  );
  const project = createProject({
    "tsconfig.json": tsconfig({ verbatimModuleSyntax: true }, { include: ["src"] }),
    "src/kinds.ts": KINDS,
    "src/game.ts": `import { persistent, struct, Vec3 } from "reflectory";
import { Layer, Team, Weapon, type Effect } from "./kinds.js";
${IDS.map((id) => `@struct export class ${id} {\n${lines.join("")}}\n`).join("")}`,
    "entry.ts": `export * from "reflectory"; export * from "./src/game.js"; export * from "./generated/index.js";`,
  });
  expect((await project.generate()).diagnostics).toEqual([]);
  const keep = keeperOf(project);
  const objects = fc.record(
    Object.fromEntries(Object.entries(FIELDS).map(([name, [, values]]) => [name, values])),
  );

  // Each round starts from the source that the last one left.
  for (const seed of [1, 2, 3]) {
    const wanted = JSON.parse(JSON.stringify(fc.sample(objects, { seed, numRuns: IDS.length })));
    const changes = IDS.flatMap((id, at) =>
      Object.entries(wanted[at]).map(([field, value]) => ({ class: id, field, value })),
    );
    expect((await keep(changes)).left).toEqual([]);
    const game = await project.load("entry.ts");
    const fresh = IDS.map((id) => JSON.parse(game.toJson(game.registry, new game[id]())).root);
    expect(fresh).toEqual(IDS.map(($type, at) => ({ $type, ...wanted[at] })));
  }
  expect(compile(project)).toBe("");
});
