import { withoutRepeats } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { checkFieldOptions } from "./field-options.js";
import { checkIds } from "./ids.js";
import { checkRenames } from "./renames.js";
import type { Scanned } from "./sites.js";
import { checkValueTypeCycles } from "./value-types.js";
import { checkVersions } from "./versions.js";

const RULES = [checkIds, checkRenames, checkVersions, checkFieldOptions, checkValueTypeCycles];

/**
 * Applies the rules that relate several parts of a model. It runs also after a scan with errors, and
 * is silent about whatever the scan has refused.
 */
export function check(scanned: Scanned): Diagnostic[] {
  return withoutRepeats(RULES.flatMap((rule) => [...rule(scanned)]));
}
