import type { FieldHints } from "../options.js";

/** Limon's thirteen request types, then ours. A value type may declare any other. */
export type RequestType =
  | "MODEL"
  | "ANIMATION"
  | "SWITCH"
  | "FREE_TEXT"
  | "TRIGGER"
  | "GUI_TEXT"
  | "FREE_NUMBER"
  | "COORDINATE"
  | "TRANSFORM"
  | "MULTI_SELECT"
  | "LIGHT"
  | "SOUND"
  | "CAMERA_RIG"
  | "ASSET"
  | "DATE"
  | "LIST"
  | "MAP"
  | "REFERENCE"
  | "STRUCT"
  | "TUPLE"
  | "VALUE"
  | (string & {});

/** Limon's eight value types, then ours. A value type may declare any other. */
export type ParameterValueType =
  | "STRING"
  | "DOUBLE"
  | "LONG"
  | "LONG_ARRAY"
  | "FLOAT_ARRAY"
  | "BOOLEAN"
  | "VEC4"
  | "MAT4"
  | "DATE"
  | "LIST"
  | "MAP"
  | "REFERENCE"
  | "STRUCT"
  | "TUPLE"
  | "VALUE"
  | (string & {});

/** What a parameter says besides its types and value. A hint that does not apply is absent. */
export interface ParameterHints extends Omit<FieldHints, "label"> {
  /** The field's doc comment. */
  tooltip?: string;
  /** The choices of a `MULTI_SELECT`, in source order. */
  options?: string[];
  /** The id of its value type, or those of the classes that its reference or struct may have. */
  types?: string[];
  /** The `"texture"` of `Asset<"texture">`. */
  assetType?: string;
  /** A `LONG` whose value is a `bigint`. */
  bigint?: boolean;
  /** The field is marked with `!`. */
  required?: boolean;
  /** The field may be `null`. */
  nullable?: boolean;
  /** The field may be `undefined`. */
  optional?: boolean;
  inline?: boolean;
  editorOnly?: boolean;
  constant?: boolean;
  showIf?: string;
  enableIf?: string;
  validate?: string;
  onChange?: string;
}

/** One field of an object, as `getParameters` gives it: the field's description and its value. */
export interface Parameter extends ParameterHints {
  /** The field's name. */
  key: string;
  /** The label, or the field's name in words. */
  description: string;
  /** The kind of input that an editor should ask for. */
  requestType: RequestType;
  /** The kind of value that the field holds. */
  valueType: ParameterValueType;
  /**
   * A copy of the field's value. For a reference it is the object itself, and for a choice the
   * option's text.
   */
  value: unknown;
  /** Whether the field has a value. It is `false` for a required field that has none yet. */
  isSet: boolean;
  /**
   * The saved value is unknown to this build, or refers to nothing. `value` is then a substitute.
   */
  stale?: boolean;
}

/** A new value for one field, for `setParameters`. A whole `Parameter` will do. */
export interface ParameterEdit {
  key: string;
  value?: unknown;
  /**
   * `false` unsets a required field, and leaves any other as it is. A value that itself counts as
   * unset, such as a trigger without a volume, is still applied.
   */
  isSet?: boolean;
  /**
   * With `true` and an unchanged `value`, the field keeps the saved value that this build could not
   * load.
   */
  stale?: boolean;
}
