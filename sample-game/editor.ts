// What the game adds to the editor. Every other control in the inspector is generated.
import { polygonWidget } from "./widgets/polygon.js";

/** By the id of the value type that each one edits. */
export const customWidgets = { Polygon: polygonWidget };
