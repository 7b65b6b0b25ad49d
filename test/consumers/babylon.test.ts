// The value types for Babylon.js, under its NullEngine.
import { test } from "vitest";
import { tsconfig } from "../support/project.js";
import { useConsumer } from "./harness.js";
import { LEVELS, pasteRecipes, pasteRemedies, tryRecipes } from "./recipes.js";

const MEASURES = {
  corner: [8, 23, 26],
  vertices: 24,
  vectors: [
    [1, 2, 3],
    [3, 4],
  ],
  viewport: { x: 4, y: 2, width: 1, height: 6 },
  color: "#0180FE33",
  greys: LEVELS,
};

const game = useConsumer((game) => {
  const web = { lib: ["es2023", "dom"], module: "esnext", moduleResolution: "bundler" };
  game.write({
    "package.json": `{ "name": "game", "type": "module" }`,
    "tsconfig.json": tsconfig(web, { include: ["src"] }),
    "reflectory.config.json": `{ "out": "src/generated" }`,
  });
  game.install(["@babylonjs/core@9.37.1", "typescript@5.9.3"]);
  pasteRecipes(game, "engines.md", "babylon");
});

test("the manual's recipes compile, and work on the engine's objects", async () => {
  game.run("npx reflectory generate");
  game.run("npx tsc");
  await tryRecipes(game, MEASURES);
});

test("the value types that RF504 prints compile, and work as the manual's do", async () => {
  pasteRemedies(game);
  game.run("npx tsc");
  await tryRecipes(game, MEASURES);
});
