// What steps do to scenes and save games besides converting a value, and what becomes of a bad result.
import { describe, expect, test } from "vitest";
import { isError } from "../../../generator/internal.js";
import { planBuild, planMigration } from "../../../project/index.js";
import { openWorkspace } from "../../support/commands.js";
import { idOf, loadKit, tamper } from "../../world/support.js";
import { generate } from "../commands/support.js";
import { component, SECONDS, struct } from "./cases.js";
import { createGame, fieldsOf, IMPORTS, objectOf, release } from "./releases.js";

const GATE = `f.open = !f.locked; f.isFoe = f.team === "foe"; ${SECONDS} delete f.locked; delete f.team;`;
const SAFE = "f.isOdd = f.dial.turns % 2 === 1; delete f.dial;";
const CLOCK = "f.ticks = Number(f.text); f.first = f.names[0]; delete f.text; delete f.names;";
const SIGN = ["f.uses += 1;", "f.length = f.text.length;"];
const LAMP = ["f.glow = f.watts > 50 ? { $type: 'Glow' } : null; delete f.watts;"];

const RELEASES = [
  [
    component("Gate", "millis = 1000"),
    component("Clock", `text = "1"; names = ["a"]`),
    component("Sign", `text = ""; uses = 0`),
    component("Chest", "gold = 0; cursed = false"),
    component("Lamp", "watts = 1"),
    component("Safe", "dial = { turns: 1 }"),
    component("Crate", "grams = 1000"),
  ],
  [
    component("Gate", `millis = 1000; locked = false; team = "friend"`),
    component("Clock", `text = "1"; names = ["a"]`),
    component("Sign", `text = ""; uses = 0`, SIGN.slice(0, 1)),
    component("Chest", "gold = 0", [], `retired: "cursed"`),
    component("Lamp", "watts = 1"),
    component("Safe", "dial = { turns: 1 }"),
    component("abstract Body", "grams = 1000") + component("Crate extends Body"),
  ],
  [
    component("Gate", "seconds = 1; open = true; isFoe = false", [GATE]),
    component("Clock", `ticks = 7; first = "none"`, [CLOCK]),
    component("Sign", `@persistent({ constant: true }) text = ""; uses = 0; length = 0`, SIGN),
    component("Chest", "gold = 0", [], `retired: "cursed"`),
    struct("Glow", "hue = 1", ["f.hue *= 2;"]) +
      component("Lamp", "glow: Glow | null = null", LAMP),
    component("abstract Body", "kilos = 1", ["f.kilos = f.grams / 1000; delete f.grams;"]),
    component("Crate extends Body"),
    component("Safe", "isOdd = true", [SAFE]),
  ],
].map((classes) => classes.join("\n"));

const game = createGame();
const first = await release(game, RELEASES[0]);
const second = await release(game, RELEASES[1]);
game.write({ "game.ts": IMPORTS + RELEASES[2] });
await generate(game);
const last = await loadKit(game);

/** The scene "level", with an instance that overrides these fields of a new object. */
function overriding(k, type: string, fields: object) {
  const drafts = k.level();
  drafts.create("prefab", new k.Prefab(k.entity("it", new k[type]())));
  const id = idOf(drafts, "level", type, drafts.instantiate("level", "prefab"));
  for (const [name, value] of Object.entries(fields)) drafts.set("level", id, name, value);
  return { files: drafts.files(), id };
}

test("an override of a field that is then retired is gone", () => {
  const { files, id } = overriding(first, "Chest", { gold: 5, cursed: true });
  const drafts = last.edit(files);
  expect(drafts.overrides("level", id)).toEqual(["gold"]);
  drafts.add("prefab", last.entity("new"));
  expect(drafts.files()["level.json"]).not.toContain("cursed");
  expect(last.play(files).heard).toEqual([]);
});

test("an override's step may make a struct of a class that its file did not have", () => {
  const { files } = overriding(first, "Lamp", { watts: 60 });
  const drafts = last.edit(files);
  drafts.add("prefab", last.entity("new"));
  for (const each of [files, drafts.files()])
    expect(last.play(each).world.all(last.Lamp)[0].glow).toStrictEqual(new last.Glow());
});

test("an override stays one where its step makes the prefab's value of it", () => {
  const { files, id } = overriding(first, "Safe", { dial: { turns: 3 } });
  expect([last.edit(files).overrides("level", id), last.play(files).heard]).toEqual([
    ["isOdd"],
    [],
  ]);
});

test("a field that a person wrote in place of the old one outlasts the step", () => {
  const document = JSON.parse(last.toJson(last.registry, objectOf(last, "Crate", { kilos: 5 })));
  delete document.types.Crate.bases;
  expect(last.fromJson(last.registry, JSON.stringify(document)).kilos).toBe(5);
});

describe("a save game", () => {
  /** Saves the object in the first release, and restores it over a scene that the second has edited. */
  function restored(type: string, played: object, authored: object = {}) {
    const files = first.level(first.entity("it", new first[type]())).files();
    const playing = first.play(files);
    Object.assign(playing.world.all(first[type])[0], played);
    const drafts = second.edit(files);
    for (const [name, value] of Object.entries(authored))
      drafts.set("level", idOf(drafts, "level", type), name, value);
    const { game: today, heard } = last.game(drafts);
    return [fieldsOf(last, today.restore(playing.game.save()).all(last[type])[0]), heard];
  }

  test("leaves to the scene what a step makes of fields that are newer than the save", () => {
    expect(restored("Gate", { millis: 250 }, { locked: true, team: "foe" })).toEqual([
      { seconds: 0.25, open: false, isFoe: true },
      [],
    ]);
  });

  test("keeps a saved value that equals the default, whatever the scene has", () => {
    expect(restored("Gate", {}, { millis: 9000 })[0].seconds).toBe(1);
  });

  test("gives each step the saved value of a field that is constant today", () => {
    expect(restored("Sign", { text: "abc" })).toEqual([{ text: "", uses: 1, length: 3 }, []]);
  });

  test("has the scene's value where a step makes NaN, and says so", () => {
    expect(restored("Clock", { text: "noon" })).toEqual([
      { ticks: 1, first: "a" },
      [expect.stringMatching(/^Clock#\w+\.ticks: .* to version 2 made NaN of good data/)],
    ]);
  });
});

describe("a step that makes NaN or undefined", () => {
  const clock = () => objectOf(first, "Clock", { text: "noon", names: [] });
  const files = first.level(first.entity("it", clock())).files();
  const made = (field: string, what: string) =>
    expect.stringContaining(
      `${field}: The migration of "Clock" to version 2 made ${what} of good data`,
    );
  const BOTH = [made("ticks", "NaN"), made("first", "undefined")];

  test.for([
    ["toJson", "fromJson"],
    ["toBinary", "fromBinary"],
  ])("is reported after %s, and the field has its default", ([write, read]) => {
    const heard = [];
    const onWarning = ({ path, message }) => heard.push(`${path}: ${message}`);
    const loaded = last[read](last.registry, first[write](first.registry, clock()), { onWarning });
    expect([fieldsOf(last, loaded), heard]).toEqual([{ ticks: 7, first: "none" }, BOTH]);
  });

  test("is reported of a scene, and of a prefab that it has", () => {
    expect(last.play(files).heard).toEqual(BOTH);
    const { files: both } = overriding(first, "Clock", {});
    const spoiled = tamper(both, "prefab.json", (_, find) => (find("Clock").text = "noon"));
    expect(last.play(spoiled).heard).toEqual([made("ticks", "NaN")]);
  });

  test("keeps an edit from its file, and from no other", () => {
    const drafts = last.edit(files);
    expect(last.problems(() => drafts.add("level", last.entity("new")))).toEqual(BOTH);
    expect(drafts.read("level", idOf(drafts, "level", "Clock"))).not.toHaveProperty("ticks");
    drafts.create("other", new last.Scene());
    expect(drafts.files()["level.json"]).toBe(files["level.json"]);
  });

  test("leaves an override as it was saved", () => {
    const drafts = last.edit(overriding(first, "Clock", { text: "noon" }).files);
    drafts.add("level", last.entity("new"));
    expect(drafts.files()["level.json"]).toContain(`"text": "noon"`);
    expect(last.play(overriding(first, "Clock", { text: "noon" }).files).heard).toEqual([
      expect.stringContaining("made NaN of good data"),
    ]);
  });

  test("stops `migrate` and `build`", async () => {
    game.write({ "content/level.json": files["level.json"] });
    const workspace = await openWorkspace(game);
    for (const { plan, diagnostics } of [
      await planMigration(workspace),
      await planBuild(workspace, game.path("built")),
    ]) {
      expect(plan).toBeUndefined();
      expect(
        diagnostics
          .filter(isError)
          .map(({ message }) => message)
          .join(),
      ).toContain("made NaN of good data");
    }
  });
});
