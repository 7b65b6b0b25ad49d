// Excalibur with Vite 5, configured in JavaScript, and TypeScript 5.6.
import { testEngineGame } from "./engine-game.js";

testEngineGame("excalibur");
