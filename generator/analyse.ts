import path from "node:path";
import { loadProject } from "./config/index.js";
import type { ProjectOptions } from "./config/location.js";
import { isError, type Diagnostic } from "./diagnostics/diagnostic.js";
import { Stop } from "./diagnostics/stop.js";
import { withOldValues } from "./lock/old-values.js";
import type { Model } from "./model/model.js";
import type { FirstImports, ImportExtension, Project } from "./project.js";
import type { ScanState } from "./scan/incremental/state.js";
import type { ScanOptions } from "./scan/index.js";
import { compareText } from "./text.js";

/** A project that was scanned and checked without an error. */
export interface SoundProject {
  project: Project;
  model: Model;
  /** The models of the packages in use, directly or not. */
  packages: Model[];
  importExtension: ImportExtension;
  firstImports: FirstImports;
  /** The tsconfig with the game's options: the project's, or one that it refers to. */
  tsconfig: string;
  /** By source file and specifier, the file that an import resolved to. */
  imports: Map<string, Map<string, string | undefined>>;
}

export interface Analysis {
  /** Absent if there is an error, so that nothing can be made from a faulty model. */
  sound?: SoundProject;
  /** Comes with `sound`. A later scan can start from it. */
  state?: ScanState;
  diagnostics: Diagnostic[];
}

/** What `readModel` returns. */
export interface ModelResult {
  /** Absent if any diagnostic is an error. */
  model?: Model;
  diagnostics: Diagnostic[];
}

/**
 * Scans and checks the project, and returns its model, as `reflectory model` does. It writes
 * nothing, and returns faults as diagnostics.
 * @example
 * ```ts
 * const { model } = await readModel({ cwd: "game" });
 * for (const { id } of model?.classes ?? []) console.log(id);
 * ```
 */
export async function readModel(options: ProjectOptions = {}): Promise<ModelResult> {
  const { sound, diagnostics } = await analyse(options);
  return sound ? { model: sound.model, diagnostics } : { diagnostics };
}

/** The pipeline's front half: configuration, scan and checks. `reuse` has what an earlier scan left. */
export async function analyse(options: ProjectOptions, reuse: ScanOptions = {}): Promise<Analysis> {
  const loaded = loadProject(options);
  const { project } = loaded;
  if (!project) return { diagnostics: inReadingOrder(loaded.diagnostics) };

  // The compiler takes half a second to load, so only a run that scans imports the scanner.
  const { scan, usedModels } = await import("./scan/index.js");
  reuse.disk?.hide(project.out);
  const { importExtension, firstImports, state, ...scanned } = scan(project, reuse);
  const diagnostics = inReadingOrder(scanned.diagnostics);
  if (!state || diagnostics.some(isError)) return { diagnostics };
  let model: Model;
  try {
    model = withOldValues(project, scanned.model);
  } catch (error) {
    if (error instanceof Stop) return { diagnostics: [...diagnostics, error.diagnostic] };
    throw error;
  }
  const tsconfig = state.layout.settings.file;
  const imports = new Map(
    state.sources.map((source) => [
      path.resolve(source.file),
      new Map(
        source.imports.map(({ specifier, target }) => [specifier, target && path.resolve(target)]),
      ),
    ]),
  );
  const packages = usedModels(project, model, state);
  return {
    sound: { project, model, packages, importExtension, firstImports, tsconfig, imports },
    state,
    diagnostics,
  };
}

export function inReadingOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted(({ site: a }, { site: b }) => {
    if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
    return compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
  });
}
