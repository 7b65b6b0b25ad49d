import { beforeAll, expect, test } from "vitest";
import { readModel } from "../../generator/analyse.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { lockOf } from "../../generator/lock/from-model.js";
import type { Lock } from "../../generator/lock/lock.js";
import { createProject } from "../support/project.js";

/** In sources and ids, `#` stands for a number that keeps each case's classes apart. */
interface Case {
  before: string;
  after: string;
  retired?: string[];
  breaks: string[];
  warnings?: string[];
}

const unit = (fields: string, options = "") =>
  `@component${options && `(${options})`} export class Unit# { ${fields} }`;
const holding = (type: string) => unit(`@persistent held!: ${type};`);
const STEP = "static migrations: Migrations = { 2(fields) { delete fields.hp; } };";
const STRUCTS = "@struct export class Bullet# {} @struct export class Laser# {}";

/** `Laser` is retired from where `*` stands in a field's type. */
const retiring = (type: string, ...breaks: string[]): Case => ({
  before: `${STRUCTS} ${holding(type.replace("*", "Bullet# | Laser#"))}`,
  after: `@struct export class Bullet# {} ${holding(type.replace("*", "Bullet#"))}`,
  retired: ["Laser#"],
  breaks,
});

const merging = (type: string, ...breaks: string[]): Case => ({
  before: `export enum Team# { Blue, Navy } ${holding(type)}`,
  after: `export enum Team# {\n/** @was Navy */\nBlue } ${holding(type)}`,
  breaks,
});

const becoming = (from: string, to: string, ...breaks: string[]): Case => ({
  before: `@${from} export class Buff# {}`,
  after: `@${to} export class Buff# {}`,
  breaks,
});

const angle = (name: string) => `export class ${name}# { constructor(readonly ${name}: number) {} }
  export const of${name}# = defineValueType(${name}#, {
    id: "${name}#", toData: (angle) => angle.${name}, fromData: (data) => new ${name}#(data) });`;
const ANGLES = angle("Deg") + angle("Rad");

/** `Pawn` is an abstract class with `hp`, and afterwards without. */
const lowering = (before: string, after: string, ...breaks: string[]): Case => ({
  before: `@component export abstract class Pawn# { @persistent hp = 1; } ${before}`,
  after: `@component export abstract class Pawn# {} ${after}`,
  breaks,
});
const pawn = (name: string, fields = "", base = "Pawn") =>
  `@component export class ${name}# extends ${base}# { ${fields} }`;
const HP = "@persistent hp = 1;";
const MIDDLE = "@component export abstract class Middle# extends Pawn# {}";

const loosening = (from: string, to: string, ...breaks: string[]): Case => ({
  before: unit(`@persistent({ untyped: true }) held!: ${from};`),
  after: unit(`@persistent({ untyped: true }) held!: ${to};`),
  breaks,
});

const CASES: Record<string, Case> = {
  "plain values that become untyped": loosening("Record<string, (Int | null)[]>", "any"),
  "items that become untyped": loosening("(string | undefined)[]", "unknown[]"),
  "a set that becomes untyped": loosening(
    "Set<string>",
    "any",
    "`Unit.held` changed from `Set<string>` to `untyped`",
  ),
  "dates that become untyped": loosening(
    "Date[]",
    "any[]",
    "`Unit.held[]` changed from `Date` to `untyped`",
  ),
  "untyped data that gets a type": loosening(
    "any",
    "number | null | undefined",
    "`Unit.held` changed from `untyped` to `number`",
  ),
  "a component that becomes a trigger": becoming(
    "component",
    "trigger",
    "`Buff` changed from a component to a trigger",
  ),
  "a material that becomes a definition": becoming(
    "material",
    "definition",
    "`Buff` changed from a material to a definition",
  ),
  "a component that becomes an actor": becoming("component", "actor"),
  "a definition that becomes a component": becoming("definition", "component"),
  "a trigger that becomes an actor, where a field takes any trigger": {
    before: `@trigger export class Buff# {} ${holding("AnyTrigger[]")}`,
    after: `@actor export class Buff# {} ${holding("AnyTrigger[]")}`,
    breaks: ["`Buff` changed from a trigger to an actor", "`Unit.held[]` no longer takes a `Buff`"],
  },
  "a field that comes to take any component": {
    before: `@component export class Buff# {} ${holding("Buff#")}`,
    after: `@component export class Buff# {} ${holding("AnyComponent")}`,
    breaks: [],
  },
  "a field narrowed from one of Reflectory's classes, whose subclasses the lock lacks": {
    before: `@component export class Zone# extends Volume {} ${holding("Volume")}`,
    after: `@component export class Zone# extends Volume {} ${holding("Zone#")}`,
    breaks: ["`Unit.held` changed from `Volume` to `Zone`"],
  },
  "another value type that is stored alike": {
    before: ANGLES + holding("Deg#[]"),
    after: ANGLES + holding("Rad#[]"),
    breaks: ["`Unit.held[]` changed from `Deg` to `Rad`"],
  },
  "a field moved from an abstract base to its only subclass": lowering(
    pawn("Unit"),
    pawn("Unit", HP),
  ),
  "a field moved down past another abstract class": lowering(
    MIDDLE + pawn("Unit", "", "Middle"),
    MIDDLE + pawn("Unit", HP, "Middle"),
  ),
  "a field moved to one of two subclasses": lowering(
    pawn("Unit") + pawn("Tree"),
    pawn("Unit", HP) + pawn("Tree"),
    "`Pawn.hp` is gone",
  ),
  "a field moved to a subclass, with another type": lowering(
    pawn("Unit"),
    pawn("Unit", "@persistent hp: Int = 1;"),
    "`Unit.hp` changed from `number` to `Int`",
  ),
  "a number that becomes text": {
    before: holding("number"),
    after: holding("string"),
    breaks: ["`Unit.held` changed from `number` to `string`"],
  },
  "a field whose was names its former sibling": {
    before: unit("@persistent hp = 1; @persistent life = 1;"),
    after: unit(`@persistent({ was: "life" }) hp = 1;`),
    breaks: ["`Unit.life` is gone, since `hp` loads the saved `hp`"],
  },
  "a new field whose was names two old ones": {
    before: unit("@persistent hp = 1; @persistent life = 1;"),
    after: unit(`@persistent({ was: ["life", "hp"] }) health = 1;`),
    breaks: ["`Unit.hp` is gone, since `health` loads the saved `life`"],
  },
  "a property whose was names its former sibling": {
    before: holding("{ x: number; left: number }"),
    after: holding("{\n/** @was left */\nx: number }"),
    breaks: ["`Unit.held.left` is gone, since `x` loads the saved `x`"],
  },
  "two members that become one key of a map": merging(
    "Map<Team#, number>",
    "`Navy` and `Blue` are now one key of `Unit.held.keys()`, and a saved map may have both",
  ),
  "two members that become one value of a map": merging("Map<string, Team#>"),
  "a class retired from a tuple": retiring(
    "[number, *]",
    "A retired `Laser` in `Unit.held[1]` would take the rest of its tuple with it",
  ),
  "a class retired from a required property": retiring(
    "{ count: number; shot: * }[]",
    "A retired `Laser` in `Unit.held[].shot` would take the rest of its object with it",
  ),
  "a class retired from a nullable property": retiring("{ count: number; shot: * | null }[]"),
  "a class retired from a list in a tuple": retiring("[number, (*)[]]"),
  "a class merged into one that has migrations": {
    before: `${unit(STEP, "{ version: 2 }")} @component export class Pawn# {}`,
    after: unit(STEP, `{ version: 2, was: "Pawn#" }`),
    breaks: ["`Pawn` is merged into `Unit`, whose versions are not its own"],
  },
  "two classes merged by a first migration": {
    before: `${unit("")} @component export class Pawn# { @persistent hp = 1; }`,
    after: unit(STEP, `{ version: 2, was: "Pawn#" }`),
    breaks: [],
  },
  "a field moved to a new base": {
    before: unit("@persistent hp = 1;"),
    after: `@component export abstract class Pawn# { @persistent hp = 1; }
      @component export class Unit# extends Pawn# {}`,
    breaks: [],
  },
  "a field moved to a new base that has a migration": {
    before: unit("@persistent hp = 1;"),
    after: `@component({ version: 2 }) export abstract class Pawn# { ${STEP} @persistent hp = 1; }
      @component export class Unit# extends Pawn# {}`,
    breaks: [],
    warnings: ["`Unit` now has `hp` from its new base `Pawn`"],
  },
  "a field that forgets its former name": {
    before: unit(`@persistent({ was: "hp" }) health = 1;`),
    after: unit("@persistent health = 1;"),
    breaks: ["`Unit.health` no longer answers to its former name `hp`"],
  },
  "a class that forgets its former id": {
    before: unit("", `{ was: "Pawn#" }`),
    after: unit(""),
    breaks: ["`Unit` no longer answers to its former id `Pawn`"],
  },
  "a member that forgets its former name": {
    before: merging("Team#").after,
    after: `export enum Team# { Blue } ${holding("Team#")}`,
    breaks: ["The former name `Navy` is gone from `Unit.held`"],
  },
  "a property that forgets its former name": {
    before: holding("{\n/** @was left */\nx: number }"),
    after: holding("{ x: number }"),
    breaks: ["`Unit.held.x` no longer answers to its former name `left`"],
  },
  "a retired name that is taken out of retired and used again": {
    before: unit("", `{ retired: ["hp"] }`),
    after: unit("@persistent hp = 1;"),
    breaks: ["The retired name `Unit.hp` is in use again"],
  },
  "a field retired without its former name": {
    before: unit(`@persistent({ was: "hp" }) health = 1;`),
    after: unit("", `{ retired: ["health"] }`),
    breaks: ["`Unit.health` is retired, but not its former name `hp`"],
  },
  "a class retired without its former id": {
    before: unit("", `{ was: "Pawn#" }`),
    after: "",
    retired: ["Unit#"],
    breaks: ["The class `Unit` is retired, but not its former id `Pawn`"],
  },
};

const cases = Object.values(CASES);
const numbered = (text: string, at: number) => text.replaceAll("#", `_${at}`);

async function lockWith(side: "before" | "after"): Promise<Lock> {
  const retired = cases.flatMap((each, at) => each.retired?.map((id) => numbered(id, at)) ?? []);
  const { root } = createProject({
    "game.ts": [
      `import { component, persistent, struct, type Int, type Migrations } from "reflectory";`,
      `import { actor, definition, defineValueType, material, trigger, Volume } from "reflectory";`,
      `import type { AnyComponent, AnyTrigger } from "reflectory/world";`,
      ...cases.map((each, at) => numbered(each[side], at)),
    ].join("\n"),
    "reflectory.config.json": JSON.stringify({ retired: side === "after" ? retired : [] }),
  });
  const { model, diagnostics } = await readModel({ cwd: root });
  expect(diagnostics).toEqual([]);
  return lockOf(model!);
}

let changes: ReturnType<typeof compareLocks>;
beforeAll(async () => {
  changes = compareLocks(await lockWith("before"), await lockWith("after"), String);
});

test.for(Object.keys(CASES))("%s", (name) => {
  const suffix = `_${cases.indexOf(CASES[name]!)}`;
  const own = changes.filter(({ type }) => type.endsWith(suffix));
  expect(own).not.toEqual([]);
  const said = (verdict: string) =>
    own
      .filter((change) => change.verdict === verdict)
      .map(({ message }) => message.replaceAll(suffix, ""));
  const { breaks, warnings = [] } = CASES[name]!;
  expect([said("breaking"), said("warning")]).toEqual([breaks, warnings]);
});
