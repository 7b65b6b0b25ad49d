import type { Problem } from "../../runtime/index.js";
import { problemAt, type Fault } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";

/** How the files spell each type. */
export const REQUEST_TYPES = {
  MODEL: "Model",
  ANIMATION: "Animation",
  SWITCH: "Switch",
  FREE_TEXT: "FreeText",
  TRIGGER: "Trigger",
  GUI_TEXT: "GUIText",
  FREE_NUMBER: "FreeNumber",
  COORDINATE: "Coordinate",
  TRANSFORM: "Transform",
  MULTI_SELECT: "MultiSelect",
  LIGHT: "Light",
  SOUND: "Sound",
  CAMERA_RIG: "CameraRig",
} as const;

export const VALUE_TYPES = {
  STRING: "String",
  DOUBLE: "Double",
  LONG: "Long",
  LONG_ARRAY: "LongArray",
  FLOAT_ARRAY: "FloatArray",
  BOOLEAN: "Boolean",
  VEC4: "Vec4",
  MAT4: "Mat4",
} as const;

export const AXES = ["X", "Y", "Z", "W"] as const;

export type ValueType = keyof typeof VALUE_TYPES;
export type Value = string | number | bigint | boolean | (number | bigint)[];
export type Source = string | Uint8Array;
export type Warn = (warning: Problem) => void;

/** The place in a Limon file that a list belongs to. */
export type Site =
  | "trigger.firstEnter"
  | "trigger.enter"
  | "trigger.exit"
  | "guiButton"
  | "onLoadAction"
  | "actor"
  | "playerExtension"
  | "cameraRig"
  | "renderMethod"
  | "nodeGraphRenderMethod"
  | "options";

/** One `Parameter` element. */
export interface LimonParameter {
  index: number;
  requestType: keyof typeof REQUEST_TYPES;
  description: string;
  valueType: ValueType;
  isSet: boolean;
  /**
   * What the file holds, even when unset. A vector is four numbers and an array comes without its
   * count. A whole number is a bigint only where no number could hold it.
   */
  value: Value;
  /** The line that the parameter was read from. */
  readonly line?: number | undefined;
}

/** The parameters that a Limon file has for one extension, or for the options. */
export interface LimonList {
  /** The name of the extension that Limon gives the list to. Options have none. */
  readonly owner: string | null;
  readonly site: Site;
  /** In document order. Edit or replace it, and `writeLimon` writes the difference. */
  parameters: LimonParameter[];
  readonly line: number;
  /** The id of its trigger volume, button, actor or rig. */
  readonly id: number | undefined;
  /** Whether an action is switched on. Other sites have no switch. */
  readonly enabled: boolean | undefined;
  /** The entries that Limon rejects. `position` is the number of accepted entries before each. */
  readonly rejected: readonly (Problem & { position: number })[];
  /** Why Limon loads nothing of this list, if that is so. */
  readonly dropped: string | undefined;
}

/** A Limon file, as `readLimon` returns it. */
export interface LimonFile<From extends Source = Source> {
  readonly kind: "map" | "pipeline" | "nodeGraph" | "options";
  /** In document order. An owner that has no list element is left out, unless `emptyLists` was set. */
  readonly lists: readonly LimonList[];
  /** The text or bytes that the file was read from. */
  readonly source: From;
}

/** A problem at a parameter's line, or at its list's if it has none. */
export function problemOf(
  list: LimonList,
  { description, line }: Pick<LimonParameter, "description" | "line">,
  fault: Fault,
): Problem {
  return problemAt(
    { line: line ?? list.line },
    limonFaults.ofParameter(fault, description, list.owner),
  );
}

export function sameValue(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  }
  if (typeof a !== "bigint" && typeof b !== "bigint") return Object.is(a, b);
  return typeof a !== "string" && typeof b !== "string" && String(a) === String(b);
}
