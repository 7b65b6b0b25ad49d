// Pixi 8 with Vite 7, a composite project that the root tsconfig refers to, and an alias in `paths`.
import { test } from "vitest";
import { testEngineGame } from "./engine-game.js";
import { middleOf } from "./game.js";
import { LEVELS } from "./recipes.js";
import { tuneAndKeep } from "./tuning.js";

const game = testEngineGame({
  name: "Pixi",
  place: (column) => ({ position: [middleOf(column), 96] }),
  measures: {
    corner: [12, 23],
    look: ["large", 0x3399ff],
    points: [true, true],
    rectangle: [31, 42],
    color: "#0180fe33",
    greys: LEVELS,
  },
});

test("a value is tuned and kept, and a data file is edited and migrated", () => tuneAndKeep(game));
