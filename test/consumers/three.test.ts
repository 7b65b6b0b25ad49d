// The game on classes that extend three.js's `Mesh`, with Vite 7.
import { test } from "vitest";
import { installGame } from "./engine-game.js";
import { createConsumer, openPage } from "./harness.js";
import { restoreScene } from "./restore.js";

test("its own build script passes, and the built game is restored from JSON and from binary", async () => {
  const game = createConsumer();
  installGame(game, "three");
  game.run("npx reflectory generate");
  game.run("npm run build");
  await restoreScene(await openPage(await game.serve("dist")));
});
