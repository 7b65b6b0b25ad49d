import type { Problem } from "../error.js";
import type { FieldHints } from "../options.js";
import type { CvarType, CvarValue } from "./declaration.js";

/** A live handle. It stays the same object, also when code declares a cvar that a file had made. */
export interface Cvar<Value extends CvarValue = CvarValue> {
  readonly name: string;
  readonly type: CvarType;
  /** Assigning is checked as `Cvars.set` is, and throws a `ReflectError` if it is refused. */
  value: Value;
  readonly default: Value;
  /** Whether someone gave it a value, even one equal to its default. Only then is it saved. */
  readonly isSet: boolean;
  readonly help: string | undefined;
  /** The names of a choice's members. */
  readonly options: readonly string[] | undefined;
  readonly hints: Readonly<FieldHints>;
  /** As the console shows it: a boolean is `1` or `0`, and a choice its member's name. */
  asString(): string;
  /** `asFloat()` without its fraction. */
  asInt(): number;
  /** Text that is no number gives 0. A choice whose values are no numbers gives its place. */
  asFloat(): number;
  /** Goes back to the default, and follows it from now on. */
  reset(): void;
  /** Hears each change of the value, until the returned function is called. */
  onChange(listener: (value: Value, previous: Value) => void): () => void;
}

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
  get(name: string): Cvar | undefined;
  /** All of them, in the order of their names. */
  list(): Cvar[];
  /**
   * Gives a cvar a value, or the text of one, and makes the cvar if there is none.
   * Returns why that was refused, if it was; `onWarning` hears the same.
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
  /** Runs what a player typed. It never throws. */
  exec(line: string): Reply[];
  /** Applies a config file over the present values, and returns its warnings. It never throws. */
  load(file: string | Uint8Array | ArrayBuffer): Problem[];
  /**
   * The config file: what someone set, and the loaded lines that are not ours to change.
   * @throws {ReflectError} if a file of a newer version was loaded, which this would replace.
   */
  save(): string;
  /** Hears each change of any value, until the returned function is called. */
  onChange(listener: (cvar: Cvar, previous: CvarValue) => void): () => void;
  /**
   * Hears a refused `set`, a loaded value that its later declaration refuses, a listener that threw
   * and a store that failed. While nothing listens, these go to the host's `console.warn`.
   */
  onWarning(listener: (warning: Problem) => void): () => void;
}
