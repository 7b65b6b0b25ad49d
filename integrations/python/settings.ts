import type { AssetInfo } from "../../world/index.js";

/** The options of `configurePython`. */
export interface PythonOptions {
  /**
   * The address of the folder with Pyodide's files, or in Node its path. By default Node finds the
   * installed package, and a page looks in `pyodide/`, where the Vite plugin puts it.
   */
  pyodide?: string | undefined;
  /**
   * Returns a script's text. By default a script is read from the path at which it was recorded.
   */
  readScript?: ((asset: AssetInfo) => string | Promise<string>) | undefined;
}

export let settings: PythonOptions = {};

/**
 * Says where Pyodide and the scripts are. The options replace earlier ones, and apply to the
 * interpreters that start afterwards.
 * @example
 * ```ts
 * configurePython({
 *   readScript: async ({ location }) => (await fetch(`build/${location}`)).text(),
 * });
 * ```
 */
export function configurePython(options: PythonOptions): void {
  settings = { ...options };
}

/** Node's modules are loaded through this and not imported, so that no bundler sees them. */
export const node: NodeJS.Process | undefined =
  typeof globalThis.process?.getBuiltinModule === "function" ? globalThis.process : undefined;
