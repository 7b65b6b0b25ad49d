import type { Problem } from "../error.js";
import type { FieldHints } from "../options.js";
import type { CvarType, CvarValue } from "./declaration.js";

/**
 * A handle on one cvar, which always has its current value. A handle stays valid when code later
 * declares a cvar that a file had made.
 */
export interface Cvar<Value extends CvarValue = CvarValue> {
  readonly name: string;
  readonly type: CvarType;
  /** The current value. Assigning one that `Cvars.set` would refuse throws a `ReflectError`. */
  value: Value;
  readonly default: Value;
  /**
   * Whether the cvar has been given a value, even one equal to its default. Only then is it saved.
   */
  readonly isSet: boolean;
  /** The field's doc comment, or the `help` of `declare`. */
  readonly help: string | undefined;
  /** The names of a choice's members. */
  readonly options: readonly string[] | undefined;
  readonly hints: Readonly<FieldHints>;
  /**
   * Returns the value as the console shows it: `1` or `0` for a boolean, and the member's name for
   * a choice.
   */
  asString(): string;
  /** Returns `asFloat()` without its fraction. */
  asInt(): number;
  /**
   * Returns the value as a number. Text that is not a number gives 0, and a choice whose values are
   * not numbers gives the member's index.
   */
  asFloat(): number;
  /**
   * Sets the cvar back to its default. It is no longer saved, so it follows later builds' defaults.
   */
  reset(): void;
  /**
   * Calls `listener` after each change of the value. Returns a function that removes the listener.
   */
  onChange(listener: (value: Value, previous: Value) => void): () => void;
}

/** The options of `Cvars.declare`. */
export interface DeclareOptions<Value extends CvarValue = CvarValue> extends FieldHints {
  /** Makes a number an integer. */
  integer?: boolean;
  /** Makes it a choice among these. */
  options?: readonly Value[];
  help?: string;
  /** Former names, whose saved values load into this cvar. */
  was?: string | readonly string[];
}

/** A line of the console's answer. */
export interface Reply {
  level: "info" | "error";
  text: string;
}

/** The cvars of one registry. Names match in any letter case. */
export interface Cvars {
  /** Returns the cvar of this name, if there is one. */
  get(name: string): Cvar | undefined;
  /** Returns all cvars, sorted by name. */
  list(): Cvar[];
  /**
   * Sets a cvar from a value or its text, and makes the cvar if there is none. If the value is
   * refused, it returns the reasons, and passes them to the listeners of `onWarning`.
   */
  set(name: string, value: CvarValue): Problem[];
  /**
   * Adds a cvar with this default. One that is declared already, with this type, is returned as it is.
   * @throws {ReflectError} if the name or the default is not valid, or the name has another type.
   */
  declare<const Value extends CvarValue>(
    name: string,
    value: NoInfer<Value>,
    options: DeclareOptions<Value> & { options: readonly Value[] },
  ): Cvar<Value>;
  declare(name: string, value: number, options?: DeclareOptions<never>): Cvar<number>;
  declare(name: string, value: string, options?: DeclareOptions<never>): Cvar<string>;
  declare(name: string, value: boolean, options?: DeclareOptions<never>): Cvar<boolean>;
  /** Runs a line as the console does, and returns the answer. It never throws. */
  exec(line: string): Reply[];
  /** Applies a config file over the present values, and returns its warnings. It never throws. */
  load(file: string | Uint8Array | ArrayBuffer): Problem[];
  /**
   * Returns the text of the config file: the cvars that have been set, and the loaded lines that
   * belong to no cvar.
   * @throws {ReflectError} if a file of a newer version was loaded, which this would replace.
   */
  save(): string;
  /**
   * Calls `listener` after each change of any cvar. Returns a function that removes the listener.
   */
  onChange(listener: (cvar: Cvar, previous: CvarValue) => void): () => void;
  /**
   * Calls `listener` when `set` refuses a value, a declaration refuses a loaded value, a listener
   * throws or a store fails. Without a listener these go to `console.warn`. Returns a function that
   * removes the listener.
   */
  onWarning(listener: (warning: Problem) => void): () => void;
}
