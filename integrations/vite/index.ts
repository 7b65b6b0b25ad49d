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

export interface ReflectoryOptions {
  /** The configuration file, from Vite's root. By default it is looked for, and need not exist. */
  config?: string;
}

/** Keeps the generated bindings up to date, and removes the markers from the code that runs. */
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
    config: () => ({ worker: { plugins: () => [dataPlugin(config), stripPlugin()] } }),
  };
  return [
    buildPlugin(generationAt),
    servePlugin(generationAt),
    keepPlugin(),
    dataPlugin(config),
    stripPlugin(),
    workers,
    pyodidePlugin(),
  ];
}

export default reflectory;
