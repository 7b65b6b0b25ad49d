import type { FileQuery } from "../../cache/disk.js";
import type { TypeSites } from "../../check/sites.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { Model, PackageModel } from "../../model/model.js";
import type { Import } from "../program/host.js";
import type { Settings } from "../program/tsconfig.js";
import type { FileScan } from "../scan-file.js";
import type { Summary } from "./summary.js";

/** What is reported or registered by one step of a scan. */
export interface Findings {
  diagnostics: Diagnostic[];
  types: TypeSites[];
  uses: PackageModel[];
}

/** One of the project's own files. */
export interface SourceState {
  file: string;
  hash: string;
  imports: Import[];
  summary: Summary;
  syntaxError?: Diagnostic | undefined;
  /** Whether any scan may depend on the file without importing it, as when it defines a value type. */
  isGlobal: boolean;
  /** Whether the file's scan looked at more than its summary predicts. */
  needsAll: boolean;
  /** Whether its scan searched every file of the project, so that any edit may change it. */
  needsProject?: true | undefined;
  /** Absent if the file is yet to be scanned. `citedFiles` are the files that its positions point into. */
  scan?: (FileScan & Findings & { citedFiles: string[] }) | undefined;
}

/** What a program is made of, besides the text of the project's own files. */
export interface Layout {
  /** The `Project`, as JSON. */
  project: string;
  settings: Settings;
  /** The result of each file query, except for the content of the project's own files. */
  answers: [FileQuery, string][];
  /** The packages' files in the program. */
  foreign: string[];
  /** The globals of the DOM's library. */
  domNames: string[];
  /** The imports of packages, each once. */
  packageImports: Import[];
  diagnostics: Diagnostic[];
}

/** All that a scan found, as plain JSON. The next scan starts from it, and never changes it. */
export interface ScanState {
  layout: Layout;
  /** In the order of their paths. */
  sources: SourceState[];
  registered: Pick<Model, "valueTypes" | "handWritten"> & Findings;
}
