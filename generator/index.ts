/**
 * The generator as a library, for build scripts and tools. It runs in Node.
 * @module
 */

export { readModel, type ModelResult } from "./analyse.js";
export type { ProjectOptions } from "./config/location.js";
export type { Diagnostic, Site } from "./diagnostics/diagnostic.js";
export { renderDiagnostics, type RenderOptions } from "./diagnostics/render.js";
export { generate, type GenerateOptions, type GenerateResult } from "./generate.js";
export type { Model } from "./model/model.js";
export type { StaleFile } from "./write/stale.js";
