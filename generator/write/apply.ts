import path from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { displayPath } from "../paths.js";
import { writeAtomically } from "./atomic.js";
import { failure } from "./failure.js";
import type { Plan } from "./plan.js";

const VERBS = {
  create: "create the folder",
  stage: "write in the folder",
  remove: "remove",
  replace: "replace",
};

/** Carries out all of a plan, or none of it. */
export function applyPlan({ changes, folders }: Plan, cwd: string): Diagnostic[] {
  // Without `before`, since another run may be writing the same output at the same time.
  const unconditional = changes.map(({ file, after }) => ({ file, after }));
  const failed = writeAtomically(unconditional, { folders });
  if (!failed) return [];
  const place = failed.step === "stage" ? path.dirname(failed.file) : failed.file;
  return [failure(`${VERBS[failed.step]} ${displayPath(cwd, place)}`, failed.error)];
}
