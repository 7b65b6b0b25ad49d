import type { PackageModel } from "./model/model.js";

/** A project's configuration, with every default filled in and every path absolute. */
export interface Project {
  /** The folder of `reflectory.config.json`, or the working folder where there is none. */
  root: string;
  /** The configuration file, if there is one. */
  configFile?: string;
  tsconfig: string;
  out: string;
  content: string;
  lock: string;
  retired: string[];
  handWritten?: string;
  /** The module in which `reflectory python` records the classes of the scripts. */
  python?: string;
  /** The module with the project's own widgets and windows. */
  editor?: string;
  /** Handlebars templates of the project's own. */
  templates?: string[];
  package?: PackageModel;
}

/** The file that generated code's relative imports must name, by the user's compiler options. */
export type ImportStyle =
  /** `./a.js`: right under every `moduleResolution`. */
  | "js"
  /** `./a.ts`: for projects that run their sources directly. */
  | "ts";
