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
  /** The plain JSON files that hold objects of marked classes. */
  data?: DataGlob[];
  lock: string;
  retired: string[];
  retiredCvars?: string[];
  /** Whether tags in doc comments mark classes and members, as decorators do. */
  commentMarkers: boolean;
  /** The language of the generated code. */
  language: Language;
  /** Absent where it follows the tsconfig. */
  importExtension?: ImportExtension;
  handWritten?: string;
  /** The module in which `reflectory python` records the classes of the scripts. */
  python?: string;
  /** The module with the project's own widgets and windows. */
  editor?: string;
  /** Handlebars templates of the project's own. */
  templates?: string[];
  package?: PackageModel;
}

/** An entry of the configuration's `data`. */
export interface DataGlob {
  /** The key as it is written. */
  key: string;
  /** Relative to the root, with forward slashes. */
  glob: string;
  /** A class's id or name. */
  type: string;
  holds: "one" | "list" | "record";
}

export const LANGUAGES = ["ts", "js"] as const;
export type Language = (typeof LANGUAGES)[number];

/** How generated code imports the file `a.ts`: as `./a`, `./a.js` or `./a.ts`. */
export const IMPORT_EXTENSIONS = ["", ".js", ".ts"] as const;
export type ImportExtension = (typeof IMPORT_EXTENSIONS)[number];

/**
 * What a generated index imports before any class, for the sake of the order alone: the source file,
 * relative to the root, at which the game enters an import cycle, or a package that sets a global.
 */
export type FirstImport = { file: string } | { package: string; global: string };

export type FirstImports = Record<"registry" | "widgets", FirstImport[]>;
