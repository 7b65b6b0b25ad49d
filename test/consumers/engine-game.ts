import { beforeAll, test } from "vitest";
import { init, migrateAndBuild, renameField, saveAndLoad } from "./game.js";
import { createConsumer, openPage } from "./harness.js";

/** Takes a game on an engine through all its steps, each of which builds on the one before. */
export function testEngineGame(fixture: string): void {
  const game = createConsumer();

  beforeAll(() => {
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
    game.run("npx reflectory lock");
    migrateAndBuild(game);
  });

  test("check catches a rename, and `was` mends it", () => {
    renameField(game, "src/player.ts");
  });

  test("its dev server serves the game, which still reads the former name", async () => {
    await saveAndLoad(await openPage(await game.start("npm run dev -- --host 127.0.0.1")));
  });
}
