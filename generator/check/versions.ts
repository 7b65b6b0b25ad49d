import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Scanned } from "./sites.js";

const MOST_LISTED = 5;

/** Data of any earlier version must reach today's, so the steps are exactly 2 to `version`. */
export function* checkVersions({ model, sites }: Scanned): Iterable<Diagnostic> {
  for (const type of model.classes) {
    const own = sites.types.get(type);
    if (!own?.steps) continue;
    const { name, version } = type;
    const site = own.version ?? own.site;
    if (!Number.isSafeInteger(version) || version < 1) {
      yield diagnose("invalidVersion", {
        message: `The version of \`${name}\` is ${version}, which is not a positive whole number`,
        remedy: "A class starts at version 1. Add one for each change that needs a migration.",
        site,
      });
      continue;
    }

    const missing = missingSteps(version, new Set(own.steps.map((step) => step.name)));
    if (missing.length > 0) {
      const listed = missing.map((step, index) => (index < MOST_LISTED ? step : "...")).join(", ");
      const step = `${missing[0]}(fields) { ... }`;
      yield diagnose("missingMigration", {
        message: `\`${name}\` is at version ${version}, but has no migration to version ${listed}`,
        remedy: type.migrations
          ? `Add \`${step}\` to its \`static migrations\`. A step may be empty.`
          : `Add \`static migrations: Migrations = { ${step} }\` to the class itself. A step may be empty.`,
        site,
      });
    }
    for (const step of own.steps) {
      const target = /^[1-9]\d*$/.test(step.name) ? Number(step.name) : 0;
      if (target >= 2 && target <= version) continue;
      yield diagnose("surplusMigration", {
        message: `The migration step \`${step.name}\` never runs, since \`${name}\` is at version ${version}`,
        remedy:
          target > version
            ? `Set \`version: ${target}\` in the class's marker, or remove the step.`
            : "Name each step by the version that it produces. The first is 2.",
        site: step.site,
      });
    }
  }
}

/** The versions without a step. It stops early, so that a date given as a version costs nothing. */
function missingSteps(version: number, steps: Set<string>): number[] {
  const missing: number[] = [];
  for (let step = 2; step <= version && missing.length <= MOST_LISTED; step++) {
    if (!steps.has(String(step))) missing.push(step);
  }
  return missing;
}
