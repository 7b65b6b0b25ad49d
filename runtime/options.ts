/** The request types that a field takes on by referring to a class that declares one. */
export type ClassRequestType =
  "MODEL" | "ANIMATION" | "GUI_TEXT" | "LIGHT" | "SOUND" | "CAMERA_RIG" | "TRIGGER";

/** Options of a kind or of `@struct`. Each value must be a constant. */
export interface ClassOptions {
  /** The name in saved data. It defaults to the class's name. */
  id?: string;
  /** The name that designers see. */
  label?: string;
  /** Former ids, whose saved objects load as this class. */
  was?: string | readonly string[];
  /** Starts at 1. Each later version needs a step in `static migrations`. */
  version?: number;
  /** Removed fields, whose saved values are dropped on load. */
  retired?: string | readonly string[];
  /** The request type of fields that refer to this class. */
  requestType?: ClassRequestType;
  /** Marks properties that cannot be decorated, such as an engine's `x`: by name, or each with its options. */
  fields?: readonly string[] | Readonly<Record<string, FieldOptions>>;
  /** With `false`, only the game builds objects of this class and of its subclasses. Loads fill them. */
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
  /** Where a slider starts. Typing may go past it. */
  softMin?: number;
  /** Where a slider ends. Typing may go past it. */
  softMax?: number;
  step?: number;
  unit?: string;
  /** Asks for a particular widget, such as `"multiline"` or one of your own. */
  widget?: string;
  hidden?: boolean;
  /** Shown but not editable in the inspector. Code and loading still assign it. */
  readOnly?: boolean;
}

/** Options of `@persistent`. Each value must be a constant. */
export interface FieldOptions extends FieldHints {
  /** A field, getter or method of the class; the field is shown while it is truthy. */
  showIf?: string;
  /** A field, getter or method of the class; the field is editable while it is truthy. */
  enableIf?: string;
  /** A method or getter that gives a message, or `false`, while the value is wrong. */
  validate?: string;
  /** A method that runs after the inspector changed the field. */
  onChange?: string;
  /** Authoring data that builds leave out. */
  editorOnly?: boolean;
  /** Authored data that never changes in play, so save games leave it out. */
  constant?: boolean;
  /** The field owns the objects it refers to, so they are copied and edited with it. */
  inline?: boolean;
  /** Each `any` or `unknown` in the field's type is saved as data without a schema. */
  untyped?: boolean;
  /** The field's number combines members of this enum or constant object. `true` takes the enum from its type. */
  flags?: boolean | Readonly<Record<string, number | string>>;
  /** Former names, whose saved values load into this field. */
  was?: string | readonly string[];
}

/**
 * Options of `@cvar`. Each value must be a constant. The members that they name are static, and
 * `onChange` runs after every change of the value.
 */
export type CvarOptions = Omit<FieldOptions, "editorOnly" | "constant" | "inline" | "flags">;

/** Options of `@button`. Each value must be a constant. */
export interface ButtonOptions {
  label?: string;
  group?: string;
}

/**
 * A class's `static migrations`: for each version above 1, a step that turns the saved fields of
 * the version before into its own. Steps edit plain data, whose past types no longer exist.
 */
// oxlint-disable-next-line no-explicit-any
export type Migrations = Record<number, (fields: Record<string, any>) => void>;
