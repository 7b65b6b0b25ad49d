import type { AssetInfo } from "../../world/index.js";

export interface PythonOptions {
  /**
   * The address of the folder with Pyodide's files, or in Node its path. By default Node finds the
   * installed package, and a page looks in `pyodide/`, where the Vite plugin puts it.
   */
  pyodide?: string | undefined;
  /** Gives a script's text. By default it is read from where it was when it was recorded. */
  readScript?: ((asset: AssetInfo) => string | Promise<string>) | undefined;
}

export let settings: PythonOptions = {};

/** Replaces the options, for the interpreters that start from now on. */
export function configurePython(options: PythonOptions): void {
  settings = { ...options };
}

/** Node's modules are loaded through this and not imported, so that no bundler sees them. */
export const node: NodeJS.Process | undefined =
  typeof globalThis.process?.getBuiltinModule === "function" ? globalThis.process : undefined;
