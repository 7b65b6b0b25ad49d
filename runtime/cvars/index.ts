/**
 * Cvars: settings that code, a console and a config file share. Declare one with the `cvar`
 * decorator.
 * @module
 */

export type { Cvar, Cvars } from "./cvar.js";
export type { CvarValue } from "./declaration.js";
export { persistCvars } from "./persist.js";
export { createCvars } from "./set.js";
export { fileStore, localStore, type CvarStore } from "./stores.js";
