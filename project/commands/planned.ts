import type { Diagnostic } from "../../generator/index.js";

/** The first half of a command that writes. Nothing has been written yet. */
export interface Planned<Plan> {
  diagnostics: Diagnostic[];
  /** What to write. Absent if a diagnostic is an error. */
  plan?: Plan;
}
