import type { Plugin } from "vite";
import { buildPlugin } from "./build.js";
import { Generation } from "./generation.js";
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
  const generationAt = (root: string): Generation => new Generation(locateProject(root, config));
  const workers: Plugin = {
    name: "reflectory:workers",
    // A build bundles each worker apart, with none of the main plugins.
    config: () => ({ worker: { plugins: () => [stripPlugin()] } }),
  };
  return [
    buildPlugin(generationAt),
    servePlugin(generationAt),
    stripPlugin(),
    workers,
    pyodidePlugin(),
  ];
}

export default reflectory;
