/** The request types that a class can give to the fields that refer to it. */
export type ClassRequestType =
  "MODEL" | "ANIMATION" | "GUI_TEXT" | "LIGHT" | "SOUND" | "CAMERA_RIG" | "TRIGGER";

/**
 * The options of `@component`, of the other kinds, and of `@struct`. Each value must be a constant.
 */
export interface ClassOptions {
  /** The name in saved data. It defaults to the class's name. */
  id?: string;
  /** The name that designers see. */
  label?: string;
  /** The class's former ids. Objects that were saved under them load as this class. */
  was?: string | readonly string[];
  /**
   * The version of the saved fields, from 1. Each later version needs a step in `static
   * migrations`.
   */
  version?: number;
  /** The names of removed fields. A load drops their saved values. */
  retired?: string | readonly string[];
  /** The request type of fields that refer to this class. */
  requestType?: ClassRequestType;
  /** Marks properties that cannot be decorated, such as an engine's `x`: by name, or each with its options. */
  fields?: readonly string[] | Readonly<Record<string, FieldOptions>>;
  /**
   * With `false`, only your game builds objects of this class and its subclasses. Load them with
   * `into`.
   */
  construct?: boolean;
}

/** Options of `@renderMethod` and `@postProcess`. A subclass has its base's ports, unless it states its own. */
export interface StageOptions extends ClassOptions {
  /** The textures that it reads, by name. It defaults to `{ frame: {} }`. */
  inputs?: Readonly<Record<string, InputPort>>;
  /** The textures that it draws, by name. It defaults to `{ frame: {} }`. */
  outputs?: Readonly<Record<string, OutputPort>>;
}

/** A texture that a render stage reads. Its shader has it as a `sampler2D` of the port's name. */
export interface InputPort {
  /** It defaults to `"color"`. Only ports of one kind can be connected. */
  kind?: "color" | "depth";
  /** Former names, whose saved connections lead to this port. */
  was?: string | readonly string[];
}

/** A texture that a render stage draws. */
export interface OutputPort extends InputPort {
  /** It defaults to `"rgba16f"` for a colour, and to `"depth24"` for a depth. */
  format?: "rgba8" | "rgba16f" | "rgba32f" | "depth24" | "depth32f";
  /** Its size as a part of the screen's. It defaults to 1, and all outputs of a stage have the same. */
  scale?: number;
}

/** How a field is presented. None of these changes what is saved. */
export interface FieldHints {
  /** The name that designers see. It defaults to the field's name in words. */
  label?: string;
  /** Fields with the same group are shown together. */
  group?: string;
  /** Edits below this are refused. A saved value below it loads, with a warning. */
  min?: number;
  /** Edits above this are refused. A saved value above it loads, with a warning. */
  max?: number;
  /** The start of the field's slider. A typed value may be lower. */
  softMin?: number;
  /** The end of the field's slider. A typed value may be higher. */
  softMax?: number;
  /** The amount by which a slider or an arrow key changes the number. */
  step?: number;
  /** The unit that is shown beside the value, such as `"m"`. */
  unit?: string;
  /** Asks for a particular widget, such as `"multiline"` or one of your own. */
  widget?: string;
  /** Leaves the field out of the inspector. */
  hidden?: boolean;
  /** The inspector shows the field and refuses edits. Code and loads still assign it. */
  readOnly?: boolean;
}

/** Options of `@persistent`. Each value must be a constant. */
export interface FieldOptions extends FieldHints {
  /** The name of a field, getter or method. The inspector shows this field while that is truthy. */
  showIf?: string;
  /** The name of a field, getter or method. This field is editable while that is truthy. */
  enableIf?: string;
  /**
   * The name of a method or getter that returns a message, or `false`, while the value is wrong.
   */
  validate?: string;
  /** The name of a method to call after the inspector has changed the field. */
  onChange?: string;
  /** The field is only for authoring, so builds and save games leave it out. */
  editorOnly?: boolean;
  /** The field never changes in play, so save games leave it out. */
  constant?: boolean;
  /** The field owns the objects it refers to, so they are copied and edited with it. */
  inline?: boolean;
  /** Each `any`, `unknown` or constructor type in the field's type is saved as data without a schema. */
  untyped?: boolean;
  /** The field's number combines members of this enum or constant object. `true` takes the enum from its type. */
  flags?: boolean | Readonly<Record<string, number | string>>;
  /** The field's former names. Values that were saved under them load into this field. */
  was?: string | readonly string[];
}

/**
 * Options of `@cvar`. Each value must be a constant. The members that they name are static, and
 * `onChange` runs after every change of the value.
 */
export type CvarOptions = Omit<FieldOptions, "editorOnly" | "constant" | "inline" | "flags">;

/** Options of `@button`. Each value must be a constant. */
export interface ButtonOptions {
  /** The button's text. It defaults to the method's name in words. */
  label?: string;
  /** The group of fields with which the button is shown. */
  group?: string;
}

/**
 * The type of a class's `static migrations`. For each version above 1 it has a step, which edits
 * the saved fields of the version before. The fields are plain data, and untyped:
 * `defineMigrations` makes typed steps.
 * @example
 * ```ts
 * const migrations: Migrations = {
 *   2(fields) {
 *     fields.seconds = fields.millis / 1000;
 *     delete fields.millis;
 *   },
 * };
 * ```
 */
// oxlint-disable-next-line no-explicit-any
export type Migrations = Record<number, (fields: Record<string, any>) => void>;
