// test/frozen/bindings-4 has a game that uses what came with contract 4, its lock and bindings, and files
// that its first version saved.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readModel } from "../../generator/analyse.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { lockOf } from "../../generator/lock/from-model.js";
import { compile } from "../support/compile.js";
import { createProject, REPOSITORY } from "../support/project.js";

const project = createProject();
fs.cpSync(path.join(REPOSITORY, "test/frozen/bindings-4"), project.root, { recursive: true });

test("the bindings compile", () => {
  expect(compile(project)).toBe("");
});

let game;
beforeAll(async () => {
  project.write({
    "entry.js": `export * from "reflectory";
      export * from "./src/game.js";
      export * from "./generated/index.js";`,
  });
  game = await project.load("entry.js");
});

test.each([
  ["fromJson", "quest.json", "utf8"],
  ["fromBinary", "quest.bin", null],
])("%s opens the first version's file whole", (load, file, encoding) => {
  const saved = fs.readFileSync(project.path(file), encoding);
  const quest = game[load](game.registry, saved, { onWarning: expect.unreachable });
  for (const each of [quest, game.clone(game.registry, quest)]) {
    expect({ ...each, hp: each.hp, tally: [...each.tally] }).toEqual({
      hp: 180,
      maxHp: 200,
      weapon: game.Weapon.Bow,
      mask: 3,
      tally: [["rats", 4]],
      when: new Date(0),
      path: [new game.Vec3(), new game.Vec3(1, 2, 3)],
      notes: { a: [1, null] },
      stats: { name: "Ada", luck: 7 },
      reward: { gems: 2 },
      worth: 20,
    });
  }
});

test("the lock is that of the same source today", async () => {
  const { model } = await readModel({ cwd: project.root });
  const lock = JSON.parse(project.read("reflectory.lock.json"));
  expect(compareLocks(lock, lockOf(model!), String)).toEqual([]);
});
