import { test } from "vitest";
import { init, migrateAndBuild, type Place, renameField, saveAndLoad } from "./game.js";
import { followGuide } from "./guide.js";
import { type Consumer, openPage, useConsumer } from "./harness.js";
import { pasteRecipes, pasteRemedies, tryRecipes, tsconfigOf } from "./recipes.js";
import { restoreScene } from "./restore.js";

interface Engine {
  /** In lower case, the name of its fixture and of its guide in docs/. */
  name: string;
  place: Place;
  /** What `measure` in `fixtures/recipes` gives for the objects that `change` has changed. */
  measures: object;
}

/** Installs a game, together with the files that all games on engines share. */
export function installGame(game: Consumer, fixture: string): void {
  game.copy("engines");
  game.copy(fixture);
  game.install();
  init(game, "src/save.ts");
}

/** Adds the tests that every game on an engine must pass, and gives its project. */
export function testEngineGame({ name, place, measures }: Engine): Consumer {
  const fixture = name.toLowerCase();
  const game = useConsumer((game) => {
    installGame(game, fixture);
    pasteRecipes(game, `${fixture}.md`, fixture);
    game.run("npx reflectory generate");
  });

  test("its own build script passes, and the built game is restored from JSON and from binary", async () => {
    game.run("npm run build");
    await restoreScene(await openPage(await game.serve("dist")));
  });

  test("the guide's game compiles, saves, loads and is tuned", () =>
    followGuide(game, {
      page: `${fixture}.md`,
      typeCheck: `npx tsc --noEmit --project ${tsconfigOf(game)}`,
      serve: () => game.start("npm run dev -- --host 127.0.0.1"),
    }));

  test("the manual's recipes work on the engine's objects", async () => {
    await tryRecipes(game, measures);
  });

  test("the value types that RF504 prints compile, and work as the manual's do", async () => {
    pasteRemedies(game);
    game.run(`npx tsc --noEmit --project ${tsconfigOf(game)}`);
    await tryRecipes(game, measures);
  });

  test("lock, check, migrate and build work on classes that extend the engine's", () => {
    migrateAndBuild(game, place);
  });

  test("check catches a rename, `was` mends it, and the dev server's game reads the former name", async () => {
    renameField(game, "src/player.ts");
    await saveAndLoad(await openPage(await game.start("npm run dev -- --host 127.0.0.1")), place);
  });
  return game;
}
