// Pixi 8 with Vite 7, a composite project that the root tsconfig refers to, and an alias in `paths`.
import { testEngineGame } from "./engine-game.js";

testEngineGame("pixi");
