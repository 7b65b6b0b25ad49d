import { test } from "vitest";
import { init, migrateAndBuild, renameField, saveAndLoad } from "./game.js";
import { openPage, useConsumer } from "./harness.js";

/** Adds the tests that every game on an engine must pass. */
export function testEngineGame(fixture: string): void {
  const game = useConsumer((game) => {
    game.copy(fixture);
    game.install();
    init(game, "src/save.ts");
    game.run("npx reflectory generate");
  });

  test("its own build script passes, and the built game saves and loads", async () => {
    game.run("npm run build");
    await saveAndLoad(await openPage(await game.serve("dist")));
  });

  test("lock, check, migrate and build work on classes that extend the engine's", () => {
    migrateAndBuild(game);
  });

  test("check catches a rename, `was` mends it, and the dev server's game reads the former name", async () => {
    renameField(game, "src/player.ts");
    await saveAndLoad(await openPage(await game.start("npm run dev -- --host 127.0.0.1")));
  });
}
