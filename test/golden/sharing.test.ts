// A fact stands once in the output: what classes share is in one file, and an edit changes only that.
import { build } from "esbuild";
import { diffLines } from "diff";
import { beforeAll, describe, expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, REPOSITORY, TestProject, tsconfig } from "../support/project.js";
import { generateCleanly, STRICTEST } from "./golden.js";
import { rowsOf, shownBy } from "./recording-builder.js";

const USERS = ["Door", "Lever", "Chest", "Trap"];

const SOURCES = {
  "src/types.ts": `
    export enum Team { Red, Blue }
    export type Step = { kind: "say"; /** What is said. */ text: string } | { kind: "wait"; ms: number };
    export type Action = Step | { kind: "stop" };
    export const MODES = ["easy", "hard"] as const;
    export type Mode = (typeof MODES)[number];
    export type Size = "small" | "large" | null;
    export type Path = { /** Eastward. */ x: number }[];
    export type Result<T> = { kind: "ok"; /** What came of it. */ value: T } | { kind: "failed" };
    export interface Named { /** As players see it. */ name: string }
    export interface Stats extends Named { hp: number }
    export interface Hitbox { wide: number }
    export interface HitBox { tall: number }
    export interface HITBOX { deep: number }
    export type Shape = Circle | Group;
    export interface Circle { kind: "circle"; radius: number }
    export interface Group { kind: "group"; team: Team; shapes: Shape[] }`,
  "src/stairs.ts": `export interface Step { height: number }`,
  "src/bases.ts": `
    import { component, persistent, type Int } from "reflectory";
    export abstract class Thing<T> {
      /** How heavy it is. */
      @persistent({ min: 1, max: 50, hidden: true, was: "mass" }) weight = 1;
      @persistent keys: { at: T }[] = [];
      @persistent bare: Int = 0;
      @persistent look = { /** From 0 to 1. */ gloss: 0 };
    }
    @component export class Prop extends Thing<number> {
      /** What it costs. */
      @persistent({ max: 99 }) price = 1;
    }
    export function withGlow<Base extends new (...parts: any[]) => object>(base: Base) {
      class Glowing extends base { /** How bright it is. */ @persistent glow = 1; }
      return Glowing;
    }
    class Text extends Thing<string> {}
    @component export class Sign extends withGlow(Text) {}
    @component export class Anvil extends withGlow(Prop) {
      @persistent({ max: Infinity, hidden: false, unit: "t", was: "load" }) override weight = 90;
    }`,
  "src/users.ts": `
    import { component, cvar, persistent } from "reflectory";
    import { Prop } from "./bases.js";
    import type { Step as Stair } from "./stairs.js";
    import { Team } from "./types.js";
    import type * as T from "./types.js";
    export class Settings { @cvar("g_team") static team: Team = Team.Red; }
    ${USERS.map(
      (name) => `@component export class ${name} extends Prop {
        @persistent first: Extract<T.Step, { kind: "say" }> | null = null;
        @persistent steps: T.Step[] = [];
        @persistent actions: T.Action[] = [];
        @persistent stairs: Stair[] = [];
        @persistent team = Team.Red;
        @persistent score: Partial<Record<Team, number>> = {};
        @persistent mode: T.Mode = "easy";
        @persistent size: T.Size = null;
        @persistent path: T.Path = [];
        @persistent results: [T.Result<number>, T.Result<string>] | null = null;
        @persistent names: [T.Named, T.Stats, Partial<T.Stats>] | null = null;
        @persistent boxes: [T.Hitbox, T.HitBox, T.HITBOX] | null = null;
        @persistent shape: T.Shape | null = null;
      }`,
    ).join("\n")}`,
  "src/main.ts": `
    export * from "reflectory";
    export * from "./bases.js";
    export * from "./users.js";
    export { registry } from "../generated/index.js";
    export { widgets } from "../generated/editor/index.js";`,
};

const project = createProject({ ...SOURCES, "tsconfig.json": tsconfig(STRICTEST) });
let before, game;
beforeAll(async () => {
  await generateCleanly(project);
  before = project.snapshot();
  game = await project.load("src/main.ts");
});

/** By file that differs from `before`, how many lines came and went. Each run starts from the last one's cache. */
async function changesAfter(files) {
  project.write({ "src/extra.ts": null, "src/a.ts": null, ...SOURCES, ...files });
  await generateCleanly(project);
  const after = project.snapshot();
  const changed = Object.keys({ ...before, ...after }).filter(
    (file) => before[file] !== after[file],
  );
  return Object.fromEntries(
    changed.map((file) => {
      if (!before[file] || !after[file]) return [file, after[file] ? "new" : "gone"];
      const parts = diffLines(before[file], after[file]);
      const count = (side) => parts.reduce((sum, part) => sum + (part[side] ? part.count : 0), 0);
      return [file, `+${count("added")} -${count("removed")}`];
    }),
  );
}

function edit(file, from, to) {
  expect(SOURCES[file]).toContain(from);
  return changesAfter({ [file]: SOURCES[file].replace(from, to) });
}

test("the sample game's output is at most 4,392 lines, and its indexes number no name", () => {
  const files = new TestProject(REPOSITORY).snapshot();
  expect(Object.values(files).join("").split("\n").length - 1).toBeLessThanOrEqual(4392);
  expect(files["index.ts"] + files["editor/index.ts"]).not.toMatch(/ as \w+\d /);
});

test("each named type has a file of its own, also where case is ignored", () => {
  const shared = Object.keys(before).filter((file) => /\.(type|choice|hints)\.ts$/.test(file));
  expect(shared).toMatchInlineSnapshot(`
    [
      "action.src.types.type.ts",
      "circle.src.types.type.ts",
      "group.src.types.type.ts",
      "hit-box.src.types.type.ts",
      "hitbox-e95c20.src.types.type.ts",
      "hitbox.src.types.type.ts",
      "mode.src.types.choice.ts",
      "named.src.types.hints.ts",
      "named.src.types.type.ts",
      "path.src.types.type.ts",
      "result.src.types.hints.ts",
      "result.src.types.type.ts",
      "shape.src.types.type.ts",
      "size.src.types.choice.ts",
      "stats.src.types.type.ts",
      "step.src.stairs.type.ts",
      "step.src.types.type.ts",
      "team.src.types.choice.ts",
      "team.src.types.type.ts",
      "thing.src.bases.hints.ts",
      "thing.src.bases.type.ts",
      "with-glow.glowing.src.bases.hints.ts",
    ]
  `);
  expect(Object.values(before).join("")).not.toMatch(/(const|as) \w+\d\b/);
  expect(compile(project)).toBe("");
});

test("shared, generic and recursive types come back from both formats, and are copied", () => {
  const circle = { kind: "circle", radius: 1 };
  const door = Object.assign(new game.Door(), {
    first: { kind: "say", text: "a" },
    steps: [{ kind: "wait", ms: 1 }],
    actions: [{ kind: "say", text: "b" }, { kind: "stop" }],
    stairs: [{ height: 2 }],
    score: { 1: 3 },
    results: [
      { kind: "ok", value: 1 },
      { kind: "ok", value: "one" },
    ],
    names: [{ name: "a" }, { name: "b", hp: 1 }, { hp: 2 }],
    boxes: [{ wide: 1 }, { tall: 2 }, { deep: 3 }],
    shape: { kind: "group", team: 1, shapes: [circle, { kind: "group", team: 0, shapes: [] }] },
    keys: [{ at: 1 }],
  });
  const all = [door, Object.assign(new game.Sign(), { keys: [{ at: "a" }] })];
  expect(game.fromJson(game.registry, game.toJson(game.registry, all))).toStrictEqual(all);
  expect(game.fromBinary(game.registry, game.toBinary(game.registry, all))).toStrictEqual(all);
  expect(game.clone(game.registry, all)).toStrictEqual(all);
  expect(shownBy(game.widgets.get("Door")).shape).toBe(
    "nullable(by kind: {kind: choice(circle), radius: number} | {kind: choice(group), team: choice(Red, Blue), shapes: list(by kind: {kind: choice(circle), radius: number} | ...)})",
  );
});

test.each(["shape", "group"])("files that import each other load from %s", async (first) => {
  project.write({
    "entry.js": `import "./generated/${first}.src.types.type.js";
      export { shape } from "./generated/shape.src.types.type.js";`,
  });
  const { shape } = await project.load("entry.js");
  expect(shape.codecs.map(({ fields }) => fields.length)).toEqual([2, 3]);
});

test("a subclass's hints are laid over those of its bases, in parameters and in rows", () => {
  const tooltip = "How heavy it is.";
  const expected = {
    Door: { min: 1, max: 50, hidden: true, tooltip },
    Anvil: { min: 1, unit: "t", tooltip },
  };
  for (const [id, hints] of Object.entries(expected)) {
    const [{ descriptor, was }] = game.registry.find(id).fields;
    const types = { description: "Weight", requestType: "FREE_NUMBER", valueType: "DOUBLE" };
    expect(descriptor).toStrictEqual({ key: "weight", ...types, ...hints });
    expect(was).toEqual(id === "Door" ? ["mass"] : ["mass", "load"]);
    const { weight, price } = rowsOf(game.widgets.get(id));
    expect(weight).toStrictEqual({ key: "weight", shows: "number", ...hints });
    expect(price).toMatchObject({ max: 99, tooltip: "What it costs." });
  }
  expect(rowsOf(game.widgets.get("Anvil")).glow.tooltip).toBe("How bright it is.");
});

test("a game that asks for no parameters and no widgets ships the code of neither", async () => {
  const contents = `export { toJson, fromJson } from "reflectory"; export * from "./generated/index.js";`;
  const options = { bundle: true, format: "esm", metafile: true, write: false } as const;
  const { metafile } = await build({ stdin: { contents, resolveDir: project.root }, ...options });
  const shipped = Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => file);
  expect(shipped.join()).toContain("bindings/inherit");
  expect(shipped.filter((file) => /parameters\/|widgets|rows/.test(file))).toEqual([]);
});

describe("a new variant changes the files of the types that have it", () => {
  test.each([
    ["a union", "ms: number }", `$& | { kind: "jump" }`, ["action.type", "step.type"]],
    ["a generic union", `{ kind: "failed" }`, `$& | { kind: "late" }`, ["result.type"]],
    [
      "an enum that a cvar and a record use",
      "Red, Blue",
      "$&, Green",
      ["team.choice", "team.type"],
    ],
    ["literals from a list", `"hard"`, `$&, "brutal"`, ["mode.choice"]],
    ["literals beside null", `"large"`, `$& | "huge"`, ["size.choice"]],
  ])("in %s", async (_, from, to, files) => {
    expect(Object.keys(await edit("src/types.ts", from, to))).toEqual(
      files.map((file) => `${file.replace(".", ".src.types.")}.ts`),
    );
  });
});

test.each([
  ["src/bases.ts", "How heavy it is.", "Its weight.", "thing.src.bases.hints.ts"],
  ["src/bases.ts", "min: 1", "min: 2", "thing.src.bases.hints.ts"],
  ["src/bases.ts", "@persistent bare", "@persistent({ max: 3 }) bare", "thing.src.bases.hints.ts"],
  ["src/bases.ts", "max: 99", "max: 98", "Prop.bindings.ts"],
  ["src/bases.ts", "How bright it is.", "Its light.", "with-glow.glowing.src.bases.hints.ts"],
  ["src/bases.ts", "From 0 to 1.", "Up to 1.", "thing.src.bases.hints.ts"],
  ["src/types.ts", "What is said.", "The line.", "step.src.types.type.ts"],
  ["src/types.ts", "Eastward.", "Westward.", "path.src.types.type.ts"],
  ["src/types.ts", "What came of it.", "The outcome.", "result.src.types.hints.ts"],
  ["src/types.ts", "As players see it.", "As shown.", "named.src.types.hints.ts"],
])("in %s, a changed `%s` is one line in one file", async (file, from, to, changed) => {
  expect(await edit(file, from, to)).toEqual({ [changed]: "+1 -1" });
});

test("new types of the same names rename nothing, and their files go when they do", async () => {
  const extra = `import { component, persistent } from "reflectory";
    import { Prop } from "./bases.js";
    export enum Team { Us }
    export interface Step { other: boolean }
    @component export class Aardvark extends Prop { @persistent a = Team.Us; @persistent b?: Step; }`;
  expect(await changesAfter({ "src/a.ts": extra })).toEqual({
    "Aardvark.bindings.ts": "new",
    "editor/Aardvark.widgets.ts": "new",
    "step.src.a.type.ts": "new",
    "team.src.a.choice.ts": "new",
    "index.ts": expect.any(String),
    "editor/index.ts": expect.any(String),
  });
  expect(await changesAfter({})).toEqual({});
});

test("a type that moves behind a re-export takes its file along", async () => {
  const changes = await changesAfter({
    "src/stairs.ts": `export type { Step } from "./extra.js";`,
    "src/extra.ts": SOURCES["src/stairs.ts"],
  });
  expect(changes).toMatchObject({
    "step.src.stairs.type.ts": "gone",
    "step.src.extra.type.ts": "new",
  });
});

test("types that differ though their names are alike stay apart, as do those that hold them", async () => {
  await changesAfter({
    "src/extra.ts": `import { component, persistent } from "reflectory";
      import type { Step as Stair } from "./stairs.js";
      import type { Step } from "./types.js";
      interface Box<T> { item: T }
      interface Shelf<T> { boxes: Box<T>[] }
      @component export class Up { @persistent shelf: Shelf<Stair> = { boxes: [{ item: { height: 1 } }] }; }
      @component export class Talk { @persistent shelf: Shelf<Step> = { boxes: [{ item: { kind: "wait", ms: 1 } }] }; }`,
    "entry.js": `export * from "./src/main.js"; export * from "./src/extra.js";`,
  });
  const { Up, Talk, registry, fromJson, toJson } = await project.load("entry.js");
  const both = [new Up(), new Talk()];
  expect(fromJson(registry, toJson(registry, both))).toStrictEqual(both);
});

test("a field that no longer fits its class is a compile error in the class's bindings", async () => {
  await changesAfter({});
  project.write({ "src/bases.ts": SOURCES["src/bases.ts"].replace("price = 1", `price = ""`) });
  expect(compile(project)).toMatch(/generated\/Prop\.bindings\.ts.*'number' is not assignable/);
});
