import path from "node:path";
import type { Scanned } from "../check/sites.js";
import { diagnose, withoutRepeats } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { MODEL_FORMAT, type Model } from "../model/model.js";
import { displayPath } from "../paths.js";
import type { ImportStyle, Project } from "../project.js";
import { compareText, sortedBy, unique } from "./collections.js";
import { checkHandWrittenModule, collectDefinitions } from "./definitions.js";
import { prefixed } from "./ids.js";
import { Packages } from "./packages/packages.js";
import { compile } from "./program/host.js";
import { findImportStyle, findOwnFiles, findUnreadable } from "./program/own-files.js";
import { findSyntaxErrors } from "./program/syntax-errors.js";
import { readSettings, type Settings } from "./program/tsconfig.js";
import { readHandWritten, readValueType } from "./registered-types.js";
import { checkDependents, scanFile, type FileScan } from "./scan-file.js";
import type { Scanner } from "./scanner.js";
import { surveyFile } from "./survey.js";

export interface ScanResult extends Scanned {
  /** If one of these, or of those that `check` adds, is an error, the model must not be used. */
  diagnostics: Diagnostic[];
  importStyle: ImportStyle;
}

/** Reads a project's sources into a model. It runs none of them, and reports rather than throws. */
export function scan(project: Project): ScanResult {
  const result: ScanResult = {
    model: {
      reflectoryModel: MODEL_FORMAT,
      ...(project.package && { package: project.package }),
      uses: [],
      classes: [],
      valueTypes: [],
      handWritten: [],
      retired: unique(project.retired.map((id) => prefixed(project, id))).toSorted(compareText),
    },
    diagnostics: [],
    importStyle: "js",
    sites: { types: new Map(), fields: new Map(), scopes: [] },
    packageValueTypes: [],
  };
  const settings = readSettings(project, result.diagnostics);
  if (settings) scanSources(createScanner(project, settings, result), settings, result);
  return result;
}

function createScanner(project: Project, settings: Settings, { sites }: ScanResult): Scanner {
  const diagnostics: Diagnostic[] = [];
  const roots = [...settings.fileNames, ...(project.handWritten ? [project.handWritten] : [])];
  const compilation = compile(project, roots, settings.options);
  const packages = new Packages(project, diagnostics);
  return {
    ...compilation,
    project,
    checker: compilation.program.getTypeChecker(),
    packages,
    own: new Set(findOwnFiles(project, roots, compilation, packages)),
    definitions: new Map(),
    headers: new Map(),
    members: new Map(),
    lineages: new Map(),
    enums: new Map(),
    diagnostics,
    sites,
  };
}

function scanSources(scanner: Scanner, settings: Settings, result: ScanResult): void {
  const own = [...scanner.own];
  const { diagnostics: syntaxErrors, doubtful } = findSyntaxErrors(own, scanner);
  const surveys = own
    .filter((file) => !file.isDeclarationFile)
    .map((file) => surveyFile(scanner, file));
  scanner.diagnostics.push(...findUnreadable(scanner.project, settings, scanner));
  checkHandWrittenModule(scanner);
  for (const survey of surveys) collectDefinitions(scanner, survey);
  const sound = surveys.filter(({ file }) => !doubtful.has(path.resolve(file.fileName)));
  const scans = sound.map((survey) => scanFile(scanner, survey));
  if (doubtful.size === 0) checkDependents(scanner, scans);
  fillModel(scanner, scans, result.model);

  const found = scanner.diagnostics.filter(({ site }) => !site || !doubtful.has(site.file));
  result.diagnostics = withoutRepeats([...syntaxErrors, ...oncePerModule(found)]);
  result.importStyle = findImportStyle(own, scanner);
  result.packageValueTypes = scanner.packages.all().flatMap(({ model }) => model.valueTypes);
  const { classes, valueTypes, handWritten, unmarkedBases = [] } = result.model;
  const isEmpty = [classes, valueTypes, handWritten, unmarkedBases].every(
    (list) => list.length === 0,
  );
  if (isEmpty && result.diagnostics.length === 0) {
    const count = `${own.length} ${own.length === 1 ? "file" : "files"}`;
    result.diagnostics.push(
      diagnose("nothingMarked", {
        message: `No marked class was found in the ${count} of ${displayPath(scanner.project.root, settings.file)}`,
        remedy:
          'Mark a class, as in `@component export class Door { @persistent open = false; }`, with both markers imported from "reflectory". If the game has another tsconfig, set "tsconfig" in reflectory.config.json.',
      }),
    );
  }
}

function fillModel(scanner: Scanner, scans: FileScan[], model: Model): void {
  for (const definition of scanner.definitions.values()) {
    if (definition.form === "value") model.valueTypes.push(...readValueType(scanner, definition));
    else model.handWritten.push(...readHandWritten(scanner, definition));
  }
  model.classes = sortedBy(
    scans.flatMap(({ classes }) => classes),
    ({ id }) => id,
  );
  model.valueTypes = sortedBy(model.valueTypes, ({ id }) => id);
  model.handWritten = sortedBy(model.handWritten, ({ id }) => id);
  model.uses = scanner.packages.uses();
  const unmarkedBases = scans.flatMap((file) => file.unmarkedBases);
  if (unmarkedBases.length > 0) model.unmarkedBases = sortedBy(unmarkedBases, ({ name }) => name);
}

/** A package that is not installed is one fault, however many files import it. */
function oncePerModule(diagnostics: Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(({ message }) => {
    const name = /the module "([^".][^"]*)" (?:cannot be found|has no types)$/.exec(message)?.[1];
    return name === undefined || (!seen.has(name) && seen.add(name));
  });
}
