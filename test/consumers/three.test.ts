// The game on classes that extend three.js's `Mesh`, with Vite 7.
import { test } from "vitest";
import { installGame } from "./engine-game.js";
import { followGuide } from "./guide.js";
import { openPage, useConsumer } from "./harness.js";
import { restoreScene } from "./restore.js";

const game = useConsumer((game) => installGame(game, "three"));

test("its own build script passes, and the built game is restored from JSON and from binary", async () => {
  game.run("npx reflectory generate");
  game.run("npm run build");
  await restoreScene(await openPage(await game.serve("dist")));
});

test("the guide's game compiles, saves, loads and is tuned", () =>
  followGuide(game, {
    page: "three-game.md",
    typeCheck: "npx tsc",
    serve: () => game.start("npx vite --host 127.0.0.1"),
  }));
