import { analyse } from "./analyse.js";
import { workingFolder, type ProjectOptions } from "./config/index.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import { displayPath } from "./paths.js";
import { applyPlan } from "./write/apply.js";
import { planOutput } from "./write/plan.js";
import type { StaleFile } from "./write/stale.js";

export interface GenerateOptions extends ProjectOptions {
  /** Write nothing, and report what is stale instead. */
  check?: boolean;
}

/** Its paths are relative to the working folder, with forward slashes. */
export interface GenerateResult {
  /** `stale` comes only from a check. With `error`, the lists of files are empty. */
  status: "ok" | "stale" | "error";
  /** Errors and warnings. */
  diagnostics: Diagnostic[];
  written: string[];
  removed: string[];
  unchanged: string[];
  stale: StaleFile[];
}

/**
 * Brings the output folder up to date with the project's marked classes. Faults come back as
 * diagnostics, never as exceptions, and if there is an error nothing is written.
 */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  const cwd = workingFolder(options);
  const { sound, diagnostics } = await analyse(options);
  const nothing = { diagnostics, written: [], removed: [], unchanged: [], stale: [] };
  const failed = (errors: Diagnostic[]): GenerateResult => {
    return { status: "error", ...nothing, diagnostics: [...diagnostics, ...errors] };
  };
  if (!sound) return failed([]);

  const { project, model, importStyle } = sound;
  const { emit } = await import("./emit/index.js");
  const { formatFiles } = await import("./format.js");
  const emitted = emit(model, { root: project.root, out: project.out, importStyle });
  const formatted = await formatFiles(emitted, project, cwd);
  if (!formatted.files) return failed(formatted.diagnostics);

  const plan = planOutput(formatted.files, { out: project.out, cwd });
  if (plan.diagnostics.length > 0) return failed(plan.diagnostics);
  const unchanged = plan.unchanged.map((file) => displayPath(cwd, file));

  if (options.check) {
    const { describeChange } = await import("./write/stale.js");
    const stale = plan.changes.map((change) => describeChange(change, cwd));
    return { status: stale.length > 0 ? "stale" : "ok", ...nothing, unchanged, stale };
  }

  const errors = applyPlan(plan, cwd);
  if (errors.length > 0) return failed(errors);
  const result: GenerateResult = { status: "ok", ...nothing, unchanged };
  for (const { file, after } of plan.changes) {
    (after === undefined ? result.removed : result.written).push(displayPath(cwd, file));
  }
  return result;
}
