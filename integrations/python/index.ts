export { recordedScripts } from "./classes.js";
export { pythonReady } from "./ready.js";
export { configurePython } from "./settings.js";
