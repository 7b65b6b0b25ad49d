// What the game adds to the editor. Every other control in the inspector is generated.
import { polygonWidget } from "./widgets/polygon.js";
import { wiringWindow } from "./widgets/wiring.js";

/** Widgets by the id of the value type that each edits. */
export const customWidgets = { Polygon: polygonWidget };

export const windows = { wiring: wiringWindow };
