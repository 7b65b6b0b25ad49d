/**
 * Panels for a running game: the inspector, the cvar console and the settings panel. It also has
 * the types for your own widgets, and for your own windows in the level editor.
 * @module
 */

export { localStore } from "../../runtime/cvars/index.js";
export { mountConsole, type ConsoleOptions, type GameConsole } from "./console/index.js";
export {
  mountInspector,
  startDrag,
  type Inspector,
  type InspectorOptions,
  type Theme,
} from "./mount.js";
export { mountSettings, type SettingsOptions } from "./settings.js";
export type { AssetEntry } from "./store/catalog.js";
export type { Change } from "./store/edits.js";
export type { WidgetHandle } from "./store/handle.js";
export type { CustomWidget } from "./widgets/custom.js";
export type { EditorContext, EditorWindow } from "./windows.js";
