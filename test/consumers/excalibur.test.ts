// Excalibur with Vite 5, configured in JavaScript, and TypeScript 5.6.
import { testEngineGame } from "./engine-game.js";
import { middleOf } from "./game.js";
import { LEVELS } from "./recipes.js";

testEngineGame({
  name: "Excalibur",
  place: (column) => ({ pos: [middleOf(column), 96] }),
  measures: {
    corner: [12, 23],
    speed: 5,
    color: "rgba(1, 128, 254, 0.5)",
    vectors: ["(10, 20)", "(10, 20)"],
    box: [1, 2, 30, 40],
    greys: LEVELS,
  },
});
