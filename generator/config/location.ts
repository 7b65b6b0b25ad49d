import { realPath } from "../paths.js";

const path = process.getBuiltinModule("node:path");

/** The options that say where a project is. */
export interface ProjectOptions {
  /** The working folder. By default, the process's. */
  cwd?: string;
  /** The configuration file, from `cwd`. By default `reflectory.config.json`, if there is one. */
  config?: string;
}

export function workingFolder(options: ProjectOptions): string {
  return realPath(path.resolve(options.cwd ?? "."));
}

/** Where the configuration is, or would be. Its folder is the project's root. */
export function configFileOf(options: ProjectOptions): string {
  const named = path.resolve(workingFolder(options), options.config ?? "reflectory.config.json");
  return path.join(realPath(path.dirname(named)), path.basename(named));
}
