import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Model } from "../model/model.js";
import { checkCvarNames } from "./cvars.js";
import { checkFieldOptions } from "./field-options.js";
import { checkIds } from "./ids.js";
import { checkRenames, checkTypeRenames } from "./renames.js";
import type { Renamable, Scanned, TypeSites } from "./sites.js";
import { checkValueTypeCycles } from "./value-types.js";
import { checkVersions } from "./versions.js";

// The rules relate several parts of a model. They also run after a scan with errors, and skip
// whatever the scan has refused.

const RULES = [checkRenames, checkVersions, checkFieldOptions, checkValueTypeCycles];

/** The rules that concern one type, for each type that has sites. */
export function checkTypes(scanned: Scanned): Diagnostic[] {
  return RULES.flatMap((rule) => [...rule(scanned)]);
}

/** The rules that concern all types, or all cvars, together. */
export function checkProject(
  { retired }: Model,
  types: TypeSites[],
  cvars: Renamable[],
): Diagnostic[] {
  return [...checkIds(types), ...checkTypeRenames(types, retired), ...checkCvarNames(cvars)];
}
