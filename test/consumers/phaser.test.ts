// Phaser 3 with webpack 5, ts-loader on `src` alone, CommonJS and `moduleResolution: node`.
import { testEngineGame } from "./engine-game.js";

testEngineGame("phaser");
