import path from "node:path";
import { checkProject } from "../check/index.js";
import { diagnose, withoutRepeats } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { MODEL_FORMAT, type Model } from "../model/model.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { compareText, count } from "../text.js";
import { withInitials } from "./classes/initial-values.js";
import { sortedBy, unique } from "./collections.js";
import { spreadSideEffects } from "./effects/index.js";
import { prefixed } from "./ids.js";
import type { ScanState } from "./incremental/state.js";
import { findBrokenFiles } from "./program/syntax-errors.js";

const HOW_TO_MARK = {
  decorators:
    'Mark a class, as in `@component export class Door { @persistent open = false; }`, with both markers imported from "reflectory". Markers in doc comments need "commentMarkers": true.',
  comments:
    "Mark a class, as in `/** @component */ export class Door { /** @persistent */ open = false; }`.",
};

export function emptyModel(project: Project): Model {
  return {
    reflectoryModel: MODEL_FORMAT,
    ...(project.package && { package: project.package }),
    uses: [],
    classes: [],
    valueTypes: [],
    handWritten: [],
    retired: unique(project.retired.map((id) => prefixed(project, id))).toSorted(compareText),
    ...(project.retiredCvars && { retiredCvars: project.retiredCvars }),
  };
}

/** Joins the scans of all files, fresh or kept, and applies the rules that span files. */
export function assemble(
  project: Project,
  { layout, sources, registered }: ScanState,
): { model: Model; diagnostics: Diagnostic[] } {
  const broken = findBrokenFiles(sources);
  const scans = sources.flatMap(({ file, scan }) => (scan && !broken.has(file) ? scan : []));
  const findings = [...scans, registered];
  const unmarkedBases = scans.flatMap((scan) => scan.unmarkedBases);
  const uses = new Map(findings.flatMap((each) => each.uses).map((used) => [used.bindings, used]));
  const model: Model = {
    ...emptyModel(project),
    uses: sortedBy(uses.values(), ({ bindings }) => bindings),
    classes: sortedBy(withInitials(spreadSideEffects(scans), scans), ({ id }) => id),
    valueTypes: sortedBy(registered.valueTypes, ({ id }) => id),
    handWritten: sortedBy(registered.handWritten, ({ id }) => id),
  };
  if (unmarkedBases.length > 0) model.unmarkedBases = sortedBy(unmarkedBases, ({ name }) => name);
  if (!model.package && sources.some(({ summary }) => summary.namesTriggerRef))
    model.namesTriggerRef = true;
  const cvars = scans.flatMap((scan) => scan.cvars);
  if (cvars.length > 0) model.cvars = cvars;

  const extended = new Set(scans.flatMap((scan) => scan.extended));
  const dependent = broken.size > 0 ? [] : scans.flatMap((scan) => scan.dependent);
  const hidden = new Set([...broken].map((file) => path.resolve(file)));
  const found = [
    ...layout.diagnostics,
    ...findings.flatMap(({ diagnostics }) => diagnostics),
    ...dependent
      .filter(({ key }) => !extended.has(key))
      .map(({ unlessExtended }) => unlessExtended),
  ].filter(({ site }) => !site || !hidden.has(site.file));
  const diagnostics = withoutRepeats([
    ...sources.flatMap(({ syntaxError }) => syntaxError ?? []),
    ...oncePerModule(found),
    ...checkProject(
      model,
      findings.flatMap(({ types }) => types),
      scans.flatMap(({ cvarNames }) => cvarNames),
    ),
  ]);

  const lists = [model.classes, model.valueTypes, model.handWritten, unmarkedBases, cvars];
  if (diagnostics.length === 0 && lists.every((list) => list.length === 0)) {
    diagnostics.push(
      diagnose("nothingMarked", {
        message: `No marked class was found in the ${count(sources.length, "file")} of ${displayPath(project.root, layout.settings.file)}`,
        remedy: `${HOW_TO_MARK[project.commentMarkers ? "comments" : "decorators"]} If the game has another tsconfig, set "tsconfig" in reflectory.config.json.`,
      }),
    );
  }
  return { model, diagnostics };
}

/** A package that is not installed is one fault, however many files import it. */
function oncePerModule(diagnostics: Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.flatMap(({ missingPackage: name, ...diagnostic }) =>
    name === undefined || (!seen.has(name) && seen.add(name)) ? diagnostic : [],
  );
}
