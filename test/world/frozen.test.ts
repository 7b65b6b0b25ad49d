// Users have files like these. If one stops loading, mend the product: never save the file again.
import fs from "node:fs";
import { expect, test } from "vitest";
import { useKit } from "./support.js";

const FOLDER = new URL("../frozen/world-1/", import.meta.url);
const read = (file: string) => fs.readFileSync(new URL(file, FOLDER));

const k = await useKit();

const open = (form: string) => {
  const fail = (problem) => expect.fail(JSON.stringify(problem));
  const names = fs.readdirSync(new URL("content", FOLDER)).filter((name) => name.endsWith(".json"));
  const files = Object.fromEntries(names.map((name) => [name, String(read(`content/${name}`))]));
  const products = { classes: read("built/classes.bin"), game: read("built/game.bin") };
  const content =
    form === "content"
      ? k.openContent(k.registry, files, { onWarning: fail })
      : k.openBuild(k.registry, products, { onWarning: fail });
  return k.createGame(content, { onProblem: fail });
};
const names = (world) => world.entities.map(({ name }) => name).join(" ");
const turrets = (world) =>
  world.all(k.Turret).map(({ range, damage, loot }) => [range, damage, loot?.price]);

test.each(["content", "build"])("version 1 of the %s loads", (form) => {
  const game = open(form);
  const world = game.load();
  expect(names(world)).toBe("hero zone props crate sleeper tower flag lamp");
  expect([turrets(world), k.log]).toEqual([[[6, 7, 1]], ["s attach", "hello"]]);
  expect(world.find("props").components).toMatchObject([
    { material: { color: { r: 1, g: 0 } } },
    { type: "spot" },
    { volume: 0.5 },
    { text: "Hi" },
    { asset: "t1" },
  ]);
  expect([world.pipeline.stages[0].samples, game.content.asset("t1").name]).toEqual([4, "Gold"]);
});

test.each([
  ["content", "save.json"],
  ["build", "save.bin"],
])("over the %s, version 1 of %s plays on", (form, file) => {
  const game = open(form);
  const world = game.restore(file === "save.bin" ? read(file) : String(read(file)));
  expect(names(world)).toBe("hero zone props sleeper tower flag lamp tower flag moat homemade");
  expect(turrets(world)).toEqual([
    [6, 7, 1],
    [2, 1, 1],
    [2, 9, undefined],
  ]);
  expect(Object.fromEntries(game.variables)).toEqual({ coins: 3, name: "Ann", won: false });
  world.player.position.x = 9;
  world.find("sleeper").active = true;
  world.step(400);
  expect(k.log).toEqual(["s attach", "s enable", "s start", "s update 400", "late", "bye hero"]);
  expect([world.time, world.find("props").position.y]).toEqual([500, 5]);
});
