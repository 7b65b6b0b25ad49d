/**
 * The Vite plugin, which generates the bindings while you develop and build.
 * @module
 */

import { version, type Plugin } from "vite";
import { outdatedPeers } from "../../runtime/internal.js";
import { buildPlugin } from "./build.js";
import { dataPlugin } from "./data-files.js";
import { Generation, GenerationError } from "./generation.js";
import { keepPlugin } from "./keep.js";
import { locateProject } from "./project-folder.js";
import { pyodidePlugin } from "./pyodide.js";
import { servePlugin } from "./serve.js";
import { stripPlugin } from "./strip/plugin.js";
import { withoutIntoPlugin } from "./without-into.js";

/** The options of the Vite plugin. */
export interface ReflectoryOptions {
  /**
   * The path of the configuration file, from Vite's root. By default the plugin looks for one, and
   * works without one too.
   */
  config?: string;
}

/**
 * Makes the Vite plugin. It keeps the generated bindings up to date, and removes the markers from
 * the code that runs.
 * @example
 * ```ts
 * import { defineConfig } from "vite";
 * import reflectory from "reflectory/vite";
 *
 * export default defineConfig({ plugins: [reflectory()] });
 * ```
 */
export function reflectory({ config }: ReflectoryOptions = {}): Plugin[] {
  const outdated = outdatedPeers("Reflectory's plugin", { vite: version });
  if (outdated) {
    throw new GenerationError(
      `${outdated}, or leave the plugin out and run \`reflectory generate\` before Vite.`,
    );
  }
  const generationAt = (root: string): Generation => new Generation(locateProject(root, config));
  const workers: Plugin = {
    name: "reflectory:workers",
    // A build bundles each worker apart, with none of the main plugins.
    config: () => ({
      worker: { plugins: () => [dataPlugin(config), stripPlugin(), withoutIntoPlugin()] },
    }),
  };
  return [
    buildPlugin(generationAt),
    servePlugin(generationAt),
    keepPlugin(),
    dataPlugin(config),
    stripPlugin(),
    withoutIntoPlugin(),
    workers,
    pyodidePlugin(),
  ];
}

export default reflectory;
