/**
 * Runs extensions that are written in Python, on Pyodide.
 * @module
 */

export { recordedScripts } from "./classes.js";
export { pythonReady } from "./session.js";
export { configurePython } from "./settings.js";
