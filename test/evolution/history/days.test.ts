// Each step sees the data of its own day, whichever release saved it and in whatever form.
import { describe, expect, test } from "vitest";
import { compile } from "../../support/compile.js";
import { idOf, seeded } from "../../world/support.js";
import { CASES, RETIRED } from "./cases.js";
import { createGame, fieldsOf, objectOf, release } from "./releases.js";

const game = createGame();
const kits = [];
for (const at of [0, 1, 2, 3]) {
  const sources = Object.values(CASES).map(({ releases }) => releases[at] ?? releases.at(-1));
  const config = JSON.stringify({ retired: at > 0 ? RETIRED : [] });
  kits.push(await release(game, sources.join("\n"), { "reflectory.config.json": config }));
}
const [first, last] = [kits[0], kits.at(-1)];

describe.for(Object.entries(CASES))("%s", ([type, { saved, right, changesDefault }]) => {
  const old = () => objectOf(first, type, saved);
  /** The releases that may have opened a file and saved it again on its way. */
  const between = changesDefault ? [] : kits.slice(1);
  const inWorld = (world, heard) => [fieldsOf(last, world.all(last[type])[0]), heard];

  test.for([
    ["toJson", "fromJson"],
    ["toBinary", "fromBinary"],
  ])("%s", ([write, read]) => {
    const heard = [];
    const open = (k, file) => k[read](k.registry, file, { onWarning: (each) => heard.push(each) });
    const file = first[write](first.registry, old());
    for (const each of [file, ...between.map((k) => k[write](k.registry, open(k, file)))])
      expect(fieldsOf(last, open(last, each))).toEqual(right);
    // A property that is new has no default within a list, which a load says.
    expect(heard.filter(({ code }) => code !== "missingProperty")).toEqual([]);
  });

  test("an override, as it was saved and as a later release saves it", () => {
    const drafts = first.level();
    drafts.create("prefab", new first.Prefab(first.entity("it", new first[type]())));
    const id = idOf(drafts, "level", type, drafts.instantiate("level", "prefab"));
    for (const [name, value] of Object.entries(saved)) drafts.set("level", id, name, value);
    const files = drafts.files();
    const resaved = between.map((k) => {
      const again = k.editContent(k.registry, files, { random: seeded(1) });
      for (const name of ["level", "prefab"]) again.add(name, k.entity("new"));
      return again.files();
    });
    for (const each of [files, ...resaved]) {
      const { world, heard } = last.play(each);
      expect(inWorld(world, heard)).toEqual([right, []]);
    }
  });

  test.for(["authored", "created"])("a save game, of an object that was %s", (origin) => {
    const isAuthored = origin === "authored";
    const files = first
      .level(first.entity("it", ...(isAuthored ? [new first[type]()] : [])))
      .files();
    const playing = first.play(files);
    if (isAuthored) Object.assign(playing.world.all(first[type])[0], old());
    else playing.world.add(first.entity("new", old()));
    for (const save of [playing.game.saveAsJson(), playing.game.save()]) {
      const { game: today, heard } = last.game(files);
      expect(inWorld(today.restore(save), heard)).toEqual([right, []]);
    }
  });
});

test("the generated history compiles, and locking has not changed it", async () => {
  expect(compile(game)).toBe("");
  expect(await game.generate({ check: true })).toMatchObject({ status: "ok", stale: [] });
});
