// What is known of scripts without an interpreter. `reflectory python` records it in a module.
import type { Parameter } from "../../runtime/index.js";

/** The version of the recorded module's form. */
export const RECORD_FORMAT = 1;

export interface ScriptRecord {
  /** The script's asset id in the manifest. */
  asset: string;
  /** The script's path from the content folder, as authored: a build renames the file. */
  location: string;
  /** The script's URL. It is a function, since not every bundle knows its own address. */
  url: () => { href: string };
}

export interface ClassRecord {
  /** Its script's module name. */
  script: string;
  name: string;
  /** The public methods, by their names in Python. */
  methods: string[];
  /** The vector of a fresh instance, made anew by each call. */
  parameters: () => (Parameter & { was?: string[] })[];
}

/** A recorded class, with all the scripts that it may import, by module name. */
export interface PythonClass extends ClassRecord {
  scripts: Readonly<Record<string, ScriptRecord>>;
}

/** The key under which a recorded class's base has its `PythonClass`, on its prototype. */
export const PYTHON_CLASS: unique symbol = /* @__PURE__ */ Symbol("PythonClass");

/** The Python class of an object, or of a recorded class's prototype. */
export function pythonClassOf(object: object): PythonClass | undefined {
  return Object.getPrototypeOf(object)?.[PYTHON_CLASS];
}

/**
 * What happens to a call of each hook while the interpreter starts. `repeated` is deferred, and a
 * restored world calls it again. `once` is deferred too, and `frame` is skipped.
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
