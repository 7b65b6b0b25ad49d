// TypeScript that Node runs by stripping its types. Node cannot run decorators, so markers are comments.
import { expect, test } from "vitest";
import { init, migrateAndBuild, renameField, simulate } from "./game.js";
import { useConsumer } from "./harness.js";

const game = useConsumer((game) => {
  game.copy("type-stripping");
  game.useTool("node@24.24.0");
  expect(game.run("node --print process.features.typescript")).toBe("strip\n");
  game.install();
  init(game, "src/save.ts");
  game.run("npx reflectory generate");
});

test("the output passes the project's type check", () => {
  game.run("npm run typecheck");
});

test("it saves and loads", () => {
  simulate(game);
});

test("lock, check, migrate and build work", () => {
  migrateAndBuild(game);
});

test("check catches a rename, and `was` mends it", () => {
  renameField(game, "src/player.ts");
  simulate(game);
});
