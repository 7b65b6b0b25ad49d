// Users have locks and bindings like these. If one stops working, mend the product: never write the file again.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { generate, LOCK, play } from "../commands/support.js";
import { createGame, lock } from "./releases.js";

const frozen = (file: string) => fs.readFileSync(new URL(`../../frozen/${file}`, import.meta.url));

async function build(fixture: string, lockFile: string) {
  const game = createGame({
    "game.ts": fs.readFileSync(new URL(`../fixtures/${fixture}.ts`, import.meta.url)),
    "reflectory.config.json": `{ "retired": ["Latch"] }`,
    [LOCK]: frozen(lockFile),
  });
  await generate(game);
  return game;
}

/** A frozen save as this game saves it again, after a load without a warning. */
function resaved(api, file: string) {
  const options = { onWarning: ({ message }) => expect.unreachable(message) };
  const root = file.endsWith(".json")
    ? api.fromJson(api.registry, frozen(file).toString(), options)
    : api.fromBinary(api.registry, frozen(file), options);
  return JSON.parse(api.toJson(api.registry, root)).objects;
}

const SAVES = ["class-versions/door-1", "class-versions/door-2", "lock-2/door-3"].flatMap(
  (name) => [`${name}.json`, `${name}.bin`],
);

test("no frozen file has changed by a byte", () => {
  const names = fs.readdirSync(new URL("../../frozen/lock-2", import.meta.url)).toSorted();
  const digestOf = (name: string) =>
    createHash("sha256")
      .update(frozen(`lock-2/${name}`))
      .digest("hex")
      .slice(0, 16);
  expect(names.map((name) => `${digestOf(name)} ${name}`)).toEqual([
    "695253b226f677a9 door-3.bin",
    "0e3754210421654b door-3.json",
    "6e9e6b8e7fe2564b door-4.json",
    "ec578d6c23be1a64 history.ts",
  ]);
});

test("a lock of format 1 gives the steps since then their day, and `lock` upgrades it", async () => {
  const game = await build("door-3", "lock-1/door-2.json");
  await lock(game);
  const { reflectoryLock, classes } = JSON.parse(game.read(LOCK));
  expect([reflectoryLock, Object.keys(classes.Door.steps)]).toEqual([2, ["3"]]);
  expect(classes.Door.steps[3].from.fields).toMatchObject({
    life: { initial: 100, was: ["hp"], becomes: "health" },
    spares: { initial: [] },
    team: { initial: "Red" },
  });
  expect(await game.generate({ check: true })).toMatchObject({ status: "ok" });
  const api = await play(game);
  const { objects } = JSON.parse(frozen("lock-2/door-3.json").toString());
  for (const file of SAVES) expect(resaved(api, file)).toEqual(objects);
});

describe("a lock of format 2", async () => {
  const game = await build("door-4", "lock-2/door-4.json");
  const door = { $type: "Door", percent: 150, made: 0 };
  const RIGHT = [
    {
      ...door,
      $id: "1",
      kilos: 12.5,
      hearts: 3,
      delay: 0.25,
      label: "12.5 kg, 90°",
      state: "Blue locked",
      reach: [3, 360],
      parts: [{ $type: "Hinge", angle: 180 }],
      twin: { $ref: "2" },
    },
    {
      ...door,
      $id: "2",
      kilos: 0,
      hearts: 4,
      delay: 0,
      label: "0 kg, 0°",
      state: "Red locked",
      reach: [],
      parts: [],
      twin: { $ref: "1" },
    },
  ];

  test("stays as it is", async () => {
    await lock(game);
    expect(game.read(LOCK)).toBe(frozen("lock-2/door-4.json").toString());
  });

  test("loads the saves of all its past, also with the history that was generated of it then", async () => {
    const today = await play(game);
    game.write({ "generated/history.ts": frozen("lock-2/history.ts") });
    for (const api of [today, await play(game)])
      for (const file of SAVES) expect(resaved(api, file)).toEqual(RIGHT);
  });
});
