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
