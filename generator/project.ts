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
  package?: PackageModel;
}

/** The file that generated code's relative imports must name, by the user's compiler options. */
export type ImportStyle =
  /** `./a.js`: right under every `moduleResolution`. */
  | "js"
  /** `./a.ts`: for projects that run their sources directly. */
  | "ts";
