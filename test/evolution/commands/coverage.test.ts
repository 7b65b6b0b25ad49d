// What the lock covers besides the project's own classes: packages and cvars.
import fs from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { parseLock, printLock } from "../../../generator/lock/file.js";
import { WORLD_PLACES } from "../../../generator/lock/kinds.js";
import type { Lock } from "../../../generator/lock/lock.js";
import { CHANGELOGS, planLock, planMigration, type Workspace } from "../../../project/index.js";
import { diagnoseChanges } from "../../../project/schema/findings.js";
import { openWorkspace } from "../../support/commands.js";
import { createProject, REPOSITORY } from "../../support/project.js";
import { createKit, documentOf, generate, LOCK } from "./support.js";

const IMPORTS = `import { component, cvar, defineValueType, persistent, struct, Volume, type Migrations } from "reflectory";`;

/** `<a|b>` is `a` in the first release and `b` in the second. */
const KIT = `${IMPORTS}
@component export class Lamp { @persistent <power|watts> = 1; @persistent<|({ was: "hue" })> <hue|tint> = 1; }
@component(<{}|{ version: 2 }>) export class Timer {
  <|static migrations: Migrations = { 2(fields) { fields.seconds = fields.millis / 1000; delete fields.millis; } };>
  @persistent <millis = 1000|seconds = 1>;
}
<@component export class Candle {}|>
<@component export class Match {}|>
export class Angle { turns = 0; }
export const angle = defineValueType(Angle, {
  id: "Angle", toData: ({ turns }) => <turns|String(turns)>, fromData: () => new Angle() });
export class Grade { turns = 0; }
export const grade = defineValueType(Grade, { id: "Grade", toData: ({ turns }) => turns, fromData: () => new Grade() });
export class Settings { @cvar("<kit_glow|kit_shine>") static glow = 1; <@cvar("kit_old") static old = 1;|> }`;

const GAME = `${IMPORTS}
import { Angle, Lamp, Timer } from "kit";
@component export class Torch extends Lamp { @persistent slope = new Angle(); }
@component export class Bomb extends Timer {}
@component export class Fuse extends Timer {}
@component export class Zone <extends Volume|> {}
export class Video {
  @cvar("<r_fov|r_view>") static fov = 90;
  @cvar(<"R_Gamma"|"r_light", { was: "r_gamma" }>) static gamma = 1;
  @cvar("<r_Case|R_CASE>") static case = 1;
  @cvar("r_mode") static mode = <"fast"|true>;
  @cvar("r_far", { max: <9|5> }) static far = 1;
  <@cvar("r_bloom") static bloom = true;|>
  <|@cvar("r_used") static used = true;>
}`;

const release = (source: string, at: number) =>
  source.replace(/<([^<>|]*)\|([^<>|]*)>/g, (_, ...sides) => sides[at]);

const kit = createKit();
const game = createProject({
  "content/bomb.json": documentOf([{ $type: "Bomb", millis: 4000 }], {
    types: { Bomb: { version: 1, bases: { "kit:Timer": 1 } } },
  }),
  "content/lamps.json": documentOf([
    { $type: "kit:Lamp", power: 60 },
    { $type: "Torch", power: 5 },
  ]),
});
game.link("kit", kit.root);

async function publish(at: number, ofKit: object, ofGame: object): Promise<Workspace> {
  kit.write({
    "game.ts": release(KIT, at),
    "reflectory.config.json": JSON.stringify({ package: true, ...ofKit }),
  });
  await generate(kit);
  game.write({ "game.ts": release(GAME, at), "reflectory.config.json": JSON.stringify(ofGame) });
  return openWorkspace(game);
}

let first: Workspace, second: Workspace, lock: Lock;
let changes: Awaited<ReturnType<Workspace["changesSince"]>>;
beforeAll(async () => {
  first = await publish(0, {}, { retiredCvars: ["r_used"] });
  await (await planLock(first, {})).plan!.write();
  lock = parseLock(game.read(LOCK), LOCK);
  second = await publish(
    1,
    { retired: ["Match"], retiredCvars: ["kit_old"] },
    { retiredCvars: ["R_bloom", "r_used"] },
  );
  changes = await second.changesSince(lock);
});

const said = (verdict: string, type: RegExp) =>
  changes
    .filter((each) => each.verdict === verdict && type.test(each.type))
    .map(({ message }) => message);
const diagnosed = (text: string) =>
  diagnoseChanges(second, changes).find(({ message }) => message.includes(text))!;

describe("packages", () => {
  test("the lock has their classes, and of Reflectory's only the bases", () => {
    expect(Object.keys(lock.classes).join(" ")).toBe(
      "Bomb Fuse Torch Zone kit:Candle kit:Lamp kit:Match kit:Timer reflectory:Volume",
    );
  });

  test("an unexplained change breaks once, and a base's migration answers for subclasses", () => {
    expect(said("breaking", /^\w/)).toEqual([
      "`Torch.slope.toData()` changed from `number` to `string`",
      "The class `kit:Candle` is gone",
      "`kit:Lamp.power` is gone",
    ]);
    expect(said("migrated", /./)).toEqual(["`kit:Timer.millis` is gone"]);
    expect(said("safe", /Lamp|Torch/)).toContain("`kit:Lamp.hue` is now `tint`");
  });

  test("the remedy is one for the game's developer", () => {
    const { message, remedy } = diagnosed("Lamp.power");
    expect(message).toBe("`kit:Lamp.power` is gone: 2 values in 1 file");
    expect(remedy).toMatch(/package "kit"\. Go back[^]*`was: "power"`[^]*lock --accept/);
    expect(diagnosed("Candle").remedy).toMatch(/"kit:Candle"\]` to reflectory.config.json/);
    expect(diagnosed("kit_glow").remedy).toMatch(/package "kit"[^]*"retiredCvars"/);
  });

  test("migrate and lock refuse", async () => {
    expect((await planMigration(second)).plan).toBeUndefined();
    expect((await planLock(second, {})).plan).toBeUndefined();
  });
});

describe("a lock of format 1, which has neither packages nor cvars", () => {
  async function since(workspace: Workspace, reflectoryLock: 1 | 2, from = "", to = "") {
    const own = Object.entries(lock.classes).filter(([id]) => !id.includes(":"));
    const text = printLock({ reflectoryLock, classes: Object.fromEntries(own) });
    const found = await workspace.changesSince(parseLock(text.replace(from, to), LOCK));
    return found.filter(({ verdict }) => verdict !== "safe");
  }

  test("breaks nothing for that", async () => {
    expect(await since(first, 1, `, "stored": "number"`)).toEqual([]);
  });

  test.for([
    ["another kind, without worlds", `"component"`, `"trigger"`, "warning"],
    ["a value type's new id", `"kit:Angle"`, `"kit:Turn"`, "warning"],
    ["a value type from elsewhere", `"kit:Angle"`, `"Angle"`, "breaking"],
    ["another value type", `"kit:Angle"`, `"kit:Grade"`, "breaking"],
    [
      "a new id and form",
      `"kit:Angle", "stored": "number"`,
      `"kit:Turn", "stored": "Date"`,
      "breaking",
    ],
  ])("lets pass what passed in its day and loses nothing: %s", async ([, from, to, verdict]) => {
    expect(await since(first, 1, from, to)).toMatchObject([{ verdict }]);
    expect(await since(first, 2, from, to)).toMatchObject([{ verdict: "breaking" }]);
  });

  test("trusts the migration of a package's base as far as the content shows it", async () => {
    const [bomb, fuse] = await since(second, 1);
    expect(bomb).toMatchObject({ verdict: "migrated", message: "`Bomb.millis` is gone" });
    expect(fuse).toMatchObject({ verdict: "breaking", message: "`Fuse.millis` is gone" });
    expect(fuse!.remedy![0]).toMatch(/too old to know `kit:Timer`.*run `reflectory lock`/);
  });
});

describe("cvars", () => {
  test("are compared as fields are, in any case", () => {
    expect(said("breaking", /@cvar/)).toEqual([
      "`@cvar kit_glow` is gone",
      "`@cvar r_fov` is gone",
      "`@cvar r_mode` changed from `string` to `boolean`",
      "The retired name `@cvar r_used` is in use again",
    ]);
    expect(said("warning", /@cvar/)).toEqual([
      "The limits of `@cvar r_far` changed from max 9 to max 5",
    ]);
    expect(said("safe", /@cvar/).filter((message) => !message.includes("is new"))).toEqual([
      "`@cvar kit_old` is retired, so its saved values are dropped",
      "`@cvar r_bloom` is retired, so its saved values are dropped",
      "`@cvar r_gamma` is now `r_light`",
    ]);
  });

  test("a break points at the declaration, and says what to write", () => {
    const { remedy, site } = diagnosed("r_fov");
    expect(remedy).toMatch(/`was: "r_fov"` to that field's @cvar[^]*"retiredCvars": \[.*"r_fov"\]/);
    expect(game.read("game.ts").split("\n")[site!.line - 1]).toContain("static fov");
    expect(JSON.parse(CHANGELOGS.json!(changes, "")).changes).toContainEqual(
      expect.objectContaining({ class: "@cvar", field: "r_fov", kind: "removed" }),
    );
  });

  test("the lock has one a line, and a damaged one is refused", () => {
    const text = game.read(LOCK);
    expect(text).toContain(`\n    "r_far": { "type": "number", "max": 9 },\n`);
    expect(() => parseLock(text.replace(`"max": 9`, `"max": "9"`), LOCK)).toThrow("`cvars.r_far`");
  });
});

test("the kinds that may replace each other are those that a world's fields take together", () => {
  const text = fs.readFileSync(`${REPOSITORY}/world/${LOCK}`, "utf8");
  const lists = text.match(/\["reflectory:any\.[^\]]*\]/g)!;
  const places = lists.map((list) => list.match(/(?<=any\.)\w+/g)!.join());
  expect(new Set(places)).toEqual(new Set(WORLD_PLACES.map(String)));
});
