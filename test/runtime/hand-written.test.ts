import { expect, test } from "vitest";
import { edit, loadGame } from "./game.js";

const game = await loadGame("hand-written", {
  "reflectory.config.json": `{ "handWritten": "game.ts" }`,
});
const { House, Legacy, Vec3, get, set, save, load, problems } = game;
const values = (legacy) => legacy.vector.map(({ value, isSet }) => (isSet ? value : "unset"));

test("a hand-written vector is edited, saved, loaded and copied like a generated one", () => {
  const [legacy, home] = [new Legacy(), new House()];
  home.tenant = legacy;
  const given = { hp: 7, mood: "angry", at: new Vec3(1, 2, 3), home };
  set(
    legacy,
    Object.entries(given).map(([key, value]) => ({ key, value })),
  );
  expect(get(legacy).map(({ value }) => value)).toEqual(Object.values(given));
  expect(JSON.parse(save(legacy)).objects[0]).toEqual({
    $id: "1",
    $type: "legacy",
    ...given,
    at: [1, 2, 3],
    home: { $ref: "2" },
  });

  const loaded = load(save(home));
  expect(values(loaded.tenant)).toEqual([7, "angry", new Vec3(1, 2, 3), loaded]);
  expect(save(game.unpack(game.pack(home)))).toBe(save(home));
  const twin = game.copy(legacy);
  expect(values(twin)).toEqual(values(legacy));
  expect(values(twin)[2]).not.toBe(values(legacy)[2]);
});

test("an unset parameter stays unset", () => {
  const legacy = new Legacy();
  legacy.vector[0].isSet = false;
  expect(values(load(save(legacy)))).toEqual(["unset", "calm", new Vec3(), "unset"]);
});

test("its edits are strict, and its loads lose nothing", () => {
  expect(problems(() => set(new Legacy(), [{ key: "hp", value: -1 }]))).toEqual([
    "legacy.hp: -1 is below the minimum of 0",
  ]);
  const text = edit(save(new Legacy()), (row) => Object.assign(row, { mood: "sly", age: 3 }));
  const [legacy, warnings] = game.open(text);
  expect([values(legacy)[1], warnings.length]).toEqual(["calm", 2]);
  expect(save(legacy, { compact: true })).toBe(text);
});
