// A game and a package that each have a lock and steps, and are released in turn.
import { expect, test } from "vitest";
import { planLock } from "../../../project/index.js";
import { openWorkspace } from "../../support/commands.js";
import { createProject, type TestProject } from "../../support/project.js";
import { createKit, documentOf, edit, generate, load, play } from "./support.js";

const IMPORTS = `import { component, persistent, struct, type Migrations } from "reflectory";`;

async function lock(project: TestProject): Promise<void> {
  const { plan, diagnostics } = await planLock(await openWorkspace(project), {});
  expect(diagnostics).toEqual([]);
  await plan!.write();
}

test("a first save loads after steps of the game, and later ones of the package", async () => {
  const kit = createKit({
    "reflectory.config.json": `{ "package": true }`,
    "game.ts": `${IMPORTS}
@struct export class Stats { @persistent str = 1; }
@component export class Lamp { @persistent power = 2; }`,
  });
  await generate(kit);
  await lock(kit);
  const game = createProject({
    "game.ts": `${IMPORTS}
import { Lamp, Stats } from "kit";
@component export class Torch extends Lamp { @persistent stats = new Stats(); }
@component export class Candle {}`,
    "save.json": documentOf(
      [{ $type: "Torch", power: 7, stats: { $type: "kit:Stats", str: 9 } }, { $type: "Candle" }],
      {
        types: {
          Torch: { version: 1, bases: { "kit:Lamp": 1 } },
          Candle: { version: 1 },
          "kit:Stats": { version: 1 },
        },
      },
    ),
  });
  game.link("kit", kit.root);
  await lock(game);

  await edit(
    game,
    [
      "@component export class Torch extends Lamp {",
      `@component({ version: 2 }) export class Torch extends Lamp { @persistent might = 0;
        static migrations: Migrations = { 2(f) { f.might = f.stats.str * 100 + f.power; } };`,
    ],
    ["Candle", "Candle extends Lamp"],
  );
  await lock(game);

  await edit(
    kit,
    ["@persistent str", `@persistent({ was: "str" }) strength`],
    [
      "@component export class Lamp { @persistent power = 2;",
      `@component({ version: 2 }) export class Lamp { @persistent lumens = 0;
        static migrations: Migrations = { 2(f) { f.lumens = f.power * 10; delete f.power; } };`,
    ],
  );
  await generate(game);
  await lock(game);
  expect((await game.generate({ check: true })).stale).toEqual([]);
  expect(load(game, await play(game), "save.json")).toEqual({
    root: [{ lumens: 70, might: 907, stats: { strength: 9 } }, { lumens: 20 }],
    warnings: [],
  });
});
