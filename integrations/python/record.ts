// What is known of scripts without an interpreter. `reflectory python` writes it down.
import type { Parameter } from "../../runtime/index.js";

/** The version of the recorded module's form. */
export const RECORD_FORMAT = 1;

export interface ScriptRecord {
  /** Its id in the manifest. */
  asset: string;
  /** From the content folder, as authored: a build renames the file. */
  location: string;
  /** Where the recorded module finds it. A function, since not every bundle knows its own address. */
  url: () => { href: string };
}

export interface ClassRecord {
  /** Its script's module name. */
  script: string;
  name: string;
  /** The public ones, by their names in Python. */
  methods: string[];
  /** The vector of a fresh instance, made anew by each call. */
  parameters: () => (Parameter & { was?: string[] })[];
}

/** A recorded class, with all the scripts that it may import, by module name. */
export interface PythonClass extends ClassRecord {
  scripts: Readonly<Record<string, ScriptRecord>>;
}

/** By the prototype that has its methods. */
export const pythonClasses: WeakMap<object, PythonClass> = /* @__PURE__ */ new WeakMap();

/** Takes an object or a class's prototype. */
export function pythonClassOf(object: object): PythonClass | undefined {
  for (let at: object | null = object; at; at = Object.getPrototypeOf(at)) {
    const found = pythonClasses.get(at);
    if (found) return found;
  }
  return undefined;
}

/**
 * What becomes of a call to each hook while the interpreter starts. A `repeated` one is put off, and a
 * restored world makes it again. One that comes `once` is put off too, and a `frame` is skipped.
 */
export const HOOKS: ReadonlyMap<string, "repeated" | "once" | "frame"> = new Map([
  ["on_attach", "repeated"],
  ["on_enable", "repeated"],
  ["on_start", "once"],
  ["on_update", "once"],
  ["on_disable", "once"],
  ["on_detach", "once"],
  ["run", "once"],
  ["get_results", "frame"],
  ["play", "once"],
  ["interaction", "once"],
  ["process_input", "once"],
  ["interact", "once"],
  ["update_camera", "frame"],
  ["init_render", "repeated"],
  ["render_frame", "frame"],
  ["cleanup_render", "repeated"],
]);

export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_([^_])/gu, (_, letter: string) => letter.toUpperCase());
}

/** A method's name in TypeScript. Only hooks change theirs, so a timed event has one name for both. */
export function methodName(method: string): string {
  return HOOKS.has(method) ? camelCase(method) : method;
}
