// Phaser 3 with webpack 5, ts-loader on `src` alone, CommonJS and `moduleResolution: node`.
import { testEngineGame } from "./engine-game.js";
import { middleOf } from "./game.js";
import { LEVELS } from "./recipes.js";

testEngineGame({
  name: "Phaser",
  place: (column) => ({ x: middleOf(column) }),
  measures: {
    place: [10, 20, 0.5, true],
    look: ["large", 0x3399ff],
    home: 5,
    vector: Math.atan2(4, 3),
    corner: [31, 42],
    color: "rgba(1,128,254,0.2)",
    greys: LEVELS,
  },
});
