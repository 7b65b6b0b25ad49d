// The commands on content whose untyped data has classes and lists with empty slots.
import { expect, test } from "vitest";
import { createGame, documentOf, edit, run } from "./support.js";

test("a renamed class is found where it is a value, and `migrate` gives it its new id", async () => {
  const grid = ($class: string) => ({ 3: { $class }, 1e9: 1, $length: 2e9 });
  const game = await createGame({
    "game.ts": `import { component, persistent } from "reflectory";
      @component export class Goomba {}
      @component export class Spawner {
        @persistent({ untyped: true }) grid: unknown[] = [];
        @persistent({ untyped: true }) kind: Function = Spawner;
      }`,
    "content/level.json": documentOf([{ $type: "Spawner", grid: grid("Goomba") }]),
  });
  expect((await run(game, "lock")).status).toBe(0);

  await edit(game, ["class Goomba", "class Walker"]);
  const { stderr } = await run(game, "check");
  expect(stderr).toContain("The class `Goomba` is gone");
  expect(stderr).toContain("content/level.json");

  await edit(game, [
    "@component export class Walker",
    `@component({ was: "Goomba" }) export class Walker`,
  ]);
  expect((await run(game, "migrate")).status).toBe(0);
  const [row] = JSON.parse(game.read("content/level.json")).objects;
  expect([row.grid, row.kind]).toEqual([grid("Walker"), { $class: "Spawner" }]);
  expect((await run(game, "build")).status).toBe(0);
});

test("a sparse list keeps its indexes through the steps of two releases", async () => {
  const source = (options: string, members: string) => ({
    "game.ts": `import { component, persistent } from "reflectory";
      @component(${options}) export class Bag { @persistent gold = 1; ${members} }`,
  });
  const before = "@persistent({ untyped: true }) slots: unknown[] = [];";
  const second = "2(data: any) { data.gold *= 10; }";
  const third = "3(data: any) { data.slots = Object.entries(data.slots); }";
  const slots = { 1: "sword", 1e9: "shield", $length: 2e9 };
  const game = await createGame({
    ...source("", before),
    "content/level.json": documentOf([{ $type: "Bag", gold: 1, slots }]),
  });
  for (const release of [
    {},
    source("{ version: 2 }", `${before} static migrations = { ${second} };`),
    source(
      "{ version: 3 }",
      `@persistent slots = new Map<string, string>(); static migrations = { ${second}, ${third} };`,
    ),
  ]) {
    game.write(release);
    for (const command of ["generate", "lock"]) expect((await run(game, command)).status).toBe(0);
  }
  expect((await run(game, "migrate")).status).toBe(0);
  expect(JSON.parse(game.read("content/level.json")).objects[0].slots).toEqual([
    ["1", "sword"],
    ["1000000000", "shield"],
  ]);
});
