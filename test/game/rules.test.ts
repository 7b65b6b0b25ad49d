import { getParameters, Vec2 } from "reflectory";
import { mediaOf } from "reflectory/three";
import { editContent, Model } from "reflectory/world";
import { afterEach, beforeEach, expect, test } from "vitest";
import { registry } from "../../generated/index.js";
import { GameDefinition } from "../../sample-game/definitions/game.js";
import { DoorAction } from "../../sample-game/door.js";
import { moveTo, placeOf } from "../../sample-game/floor.js";
import { adventureOf } from "../../sample-game/rules/adventure.js";
import { Conversation } from "../../sample-game/rules/conversation.js";
import { Guard } from "../../sample-game/rules/guard.js";
import { Inventory } from "../../sample-game/rules/inventory.js";
import { SAVE_KEY, SaveSlot } from "../../sample-game/saves.js";
import { Settings } from "../../sample-game/settings.js";
import { FILES, startGame } from "./headless.js";
import { crossTheHall, lightTheBeacon, look, meetTheKeeper, openTheGate, talk } from "./route.js";

let { game, driver, pass, problems } = {} as Awaited<ReturnType<typeof startGame>>;

beforeEach(async () => {
  ({ game, driver, pass, problems } = await startGame());
});

afterEach(() => {
  Object.assign(Settings, { guardSight: 1, language: "en" });
  game.unload();
  expect(problems).toEqual([]);
});

const find = (name: string) => game.world!.find(name)!;
const put = (name: string, x: number, z: number) => moveTo(find(name), new Vec2(x, z));
const notice = () => adventureOf(game.world!).notice?.text;

test("it can be won without a host, and without being caught", async () => {
  for (const stage of [meetTheKeeper, openTheGate, crossTheHall, lightTheBeacon]) {
    await stage(driver);
    game.restore(game.save());
  }
  expect(look(game)).toMatchObject({ won: true, timesCaught: 0 });
  expect(find("Beacon fire").active).toBe(true);
});

test("the door action has Limon's six kinds of parameter", () => {
  const types = getParameters(registry, new DoorAction()).map(({ requestType }) => requestType);
  expect(types).toEqual(["MODEL", "ANIMATION", "SWITCH", "FREE_TEXT", "TRIGGER", "FREE_NUMBER"]);
});

test("the gate holds until the plate is down, and opens even if the game is saved in between", async () => {
  put("Player", 3.4, -4);
  await driver.tap("KeyE");
  expect(notice()).toMatch(/counterweight/);
  put("Player", 0, -4);
  pass(2000, ["KeyW"]);
  expect(look(game).z).toBeGreaterThan(-6);

  put("Barrel", 5, -2);
  put("Player", 3.4, -4);
  pass(100);
  await driver.tap("KeyE");
  game.restore(game.saveAsJson());
  put("Player", 0, -4);
  pass(3000, ["KeyW"]);
  expect(look(game).z).toBeLessThan(-7);
});

test("a barrel can be tugged out of a corner", async () => {
  put("Barrel", 6.05, -5.4);
  put("Player", 5.3, -4.2);
  pass(100);
  await driver.tap("KeyE");
  pass(500);
  expect(placeOf(find("Barrel")).y).toBeGreaterThan(-5);
});

test("a pumpkin bounces off a wall", () => {
  put("Pumpkin", 0, 4.9);
  pass(300, ["KeyS"]);
  put("Player", 3, 0);
  pass(1500);
  expect(placeOf(find("Pumpkin")).y).toBeLessThan(5);
});

test("the door and the beacon say what they need, and the trader wants his price", async () => {
  Settings.guardSight = 0;
  put("Player", 0, -22.3);
  pass(100);
  await driver.tap("KeyE");
  expect(notice()).toMatch(/^Locked/);
  put("Player", -1.8, -31.6);
  await talk(driver);
  put("Player", 0, -32.8);
  await driver.tap("KeyE");
  expect(notice()).toMatch(/^You need/);
  expect(look(game)).toMatchObject({ won: false, flags: [] });
});

test("a guard blends from idle to walk", async () => {
  pass(100);
  expect(mediaOf(game.world!).getModelAnimationName(find("Guard"))).toBe("idle");
  await driver.hold([], ({ guard }) => guard.x > -5.4, null);
  const { animation } = find("Guard").get(Model)!;
  expect(animation).toMatchObject({ name: "walk", blend: { from: { name: "idle" } } });
});

test.each([
  ["catches a player in front", 3, 1],
  ["misses a player behind", -1.5, 0],
  ["misses a player out of range", 5, 0],
])("a guard %s", (_, east, times) => {
  const { x, y } = placeOf(find("Guard"));
  put("Player", x + east, y);
  pass(1000);
  expect(look(game).timesCaught).toBe(times);
  if (times > 0) expect(look(game).z).toBeCloseTo(-11.4);
});

test("a pillar hides the player", () => {
  put("Guard", -4.2, -13.2);
  put("Player", -1.4, -13.2);
  pass(1000);
  expect(look(game).timesCaught).toBe(0);
});

test("the captain is a variant of the guard", () => {
  const [guard, captain] = ["Guard", "Captain"].map((name) => find(name).get(Guard)!);
  expect(captain!.sight).toBe(guard!.sight);
  expect(captain!.speed).toBeGreaterThan(guard!.speed);
});

test("a coin stays where it is if the purse is full", () => {
  const [coin] = game.content.get("game", GameDefinition).items;
  find("Player").get(Inventory)!.change(coin!, 1000);
  const before = game.world!.entities.length;
  pass(1000, ["KeyW"]);
  expect(look(game).items.Coin).toBe(coin!.maximum);
  expect(game.world!.entities).toHaveLength(before);
});

test("a conversation goes on in a restored game", async () => {
  put("Player", -0.4, -1);
  for (let taps = 0; taps < 3; taps++) await driver.tap("KeyE");
  game.restore(game.save());
  const { partner, lines } = find("Player").get(Conversation)!;
  expect([partner?.definition.name, lines.length]).toEqual(["Maren, the keeper", 3]);
});

test("every line in the content has a translation", () => {
  Settings.language = "es";
  const definition = game.content.get("game", GameDefinition);
  const fields = /"(?:text|prompt|briefing|refusal|lockedMessage|caption|tagline)": (".+?")[,\s}]/g;
  const lines = Object.entries(FILES)
    .filter(([file]) => !file.endsWith("game.json"))
    .flatMap(([, json]) => [...json.matchAll(fields)].map(([, line]) => JSON.parse(line!)));
  expect(lines.length).toBeGreaterThan(30);
  expect(lines.filter((line) => line && definition.translate(line).text === line)).toEqual([]);
});

test.each([2, 9])("a collision polygon of %i points is refused", (count) => {
  const drafts = editContent(registry, FILES);
  const { $id, collisions } = drafts.read("crate-shape");
  const outline = Array.from({ length: count }, (_, index) => [index, index ** 2]);
  const edit = () => drafts.set("crate-shape", $id, "collisions", [{ ...collisions[0], outline }]);
  expect(edit).toThrow(/3 to 8 points/);
});

test.each<[string, (save: string) => string]>([
  ["cut short", (save) => save.slice(0, 500)],
  [
    "changed in one place",
    (save) => save.slice(0, 900) + (save[900] === "A" ? "B" : "A") + save.slice(901),
  ],
  ["empty", () => ""],
  ["some other text", () => "¿Qué?"],
])("a save that is %s is neither loaded nor overwritten, until it is discarded", (_, damage) => {
  const damaged = damage(Buffer.from(game.save()).toString("base64"));
  const stored = new Map([[SAVE_KEY, damaged]]);
  const slot = new SaveSlot(game, () => ({
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => void stored.set(key, value),
    removeItem: (key) => void stored.delete(key),
  }));
  const { world } = game;
  expect(slot.load().message).toMatch(/damaged/);
  expect(slot.save().message).toMatch(/^Not saved/);
  expect(game.world).toBe(world);
  expect(stored.get(SAVE_KEY)).toBe(damaged);

  slot.discard();
  expect(slot.save()).toEqual({ message: "Game saved." });
  slot.discard();
  expect(slot.load()).toEqual({ message: "Game loaded." });
});

test("a browser that blocks storage plays on without saves", () => {
  const slot = new SaveSlot(game, () => {
    throw new DOMException("Access is denied", "SecurityError");
  });
  expect(slot.isUsed).toBe(false);
  expect(slot.save().message).toMatch(/storage cannot be used/);
});
