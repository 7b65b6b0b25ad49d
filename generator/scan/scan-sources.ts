import type { ts } from "@ts-morph/common";
import { checkTypes } from "../check/index.js";
import { isError } from "../diagnostics/diagnostic.js";
import type { ClassModel, Model } from "../model/model.js";
import type { ImportExtension } from "../project.js";
import { unique } from "./collections.js";
import { collectDefinitions } from "./definitions.js";
import type { Findings, ScanState, SourceState } from "./incremental/state.js";
import { findBrokenFiles, syntaxErrorIn } from "./program/syntax-errors.js";
import { importExtensionOf } from "./program/tsconfig.js";
import { readHandWritten, readValueType } from "./registered-types.js";
import { scanFile } from "./scan-file.js";
import { isolate, type Scanner } from "./scanner.js";
import { collectNodes, type FileNodes } from "./file-nodes.js";

export type OnScanned = (scanned: {
  /** Empty if the file has errors. */
  classes: ClassModel[];
  importExtension: ImportExtension;
  done: number;
  total: number;
}) => void;

interface Job {
  source: SourceState;
  /** A scanner for this file alone, so that its findings do not depend on which others are scanned. */
  scanner: Scanner;
  nodes: FileNodes;
}

/** Scans the stale and the global files. The program must have them, and all that they need. */
export function scanSources(
  shared: Scanner,
  given: SourceState[],
  stale: ReadonlySet<string> | undefined,
  onScanned: OnScanned | undefined,
): Omit<ScanState, "layout"> {
  const jobs: Job[] = [];
  const sources = given.map((old) => {
    if (stale && !stale.has(old.file) && !old.isGlobal) return old;
    const file = shared.program.getSourceFile(old.file) as ts.SourceFile;
    const source = { ...old, syntaxError: syntaxErrorIn(shared.program, file), scan: undefined };
    const scanner = isolate(shared);
    const nodes = collectNodes(scanner, file);
    // A comment marker names a kind without importing it.
    const { commentMarkers } = shared.project;
    source.isGlobal ||= nodes.calls.some(
      ({ definer }) => commentMarkers || definer !== "defineKind",
    );
    jobs.push({ source, scanner, nodes });
    return source;
  });
  for (const { scanner, nodes } of jobs) collectDefinitions(scanner, nodes);
  const registered = readRegistered(isolate(shared));

  const broken = findBrokenFiles(sources);
  const importExtension = importExtensionOf(shared.project, shared.program.getCompilerOptions());
  onScanned?.({ classes: [], importExtension, done: 0, total: jobs.length });
  // Each job is dropped when it is done, which frees its caches.
  const total = jobs.length;
  jobs.reverse();
  for (let job = jobs.pop(); job; job = jobs.pop()) {
    const { source, scanner, nodes } = job;
    if (broken.has(source.file)) continue;
    const scan = scanFile(scanner, nodes);
    const findings = findingsOf(scanner, { ...scan, valueTypes: registered.valueTypes });
    source.needsAll = scanner.reach.needsAll || nodes.calls.length > 0;
    source.needsProject = scanner.reach.needsProject;
    const citedFiles = citedBy([findings, scan.dependent, scan.cvarNames]);
    source.scan = { ...scan, ...findings, citedFiles };
    const isValid = [findings, registered, shared.packages].every(
      ({ diagnostics }) => ![...diagnostics].some(isError),
    );
    const classes = isValid ? scan.classes : [];
    onScanned?.({ classes, importExtension, done: total - jobs.length, total });
  }
  return { sources, registered };
}

function readRegistered(scanner: Scanner): ScanState["registered"] {
  const model: Pick<Model, "valueTypes" | "handWritten"> = { valueTypes: [], handWritten: [] };
  for (const definition of scanner.definitions.values()) {
    if (definition.form === "value") model.valueTypes.push(...readValueType(scanner, definition));
    else model.handWritten.push(...readHandWritten(scanner, definition));
  }
  return { ...model, ...findingsOf(scanner, { ...model, classes: [] }) };
}

function findingsOf(
  { sites, packages, diagnostics, used }: Scanner,
  model: Pick<Model, "classes" | "valueTypes" | "unmarkedBases" | "cvars">,
): Findings {
  const packageValueTypes = packages.all().flatMap((shipped) => shipped.model.valueTypes);
  return {
    diagnostics: [...diagnostics, ...checkTypes({ model, sites, packageValueTypes })],
    types: [...sites.types.values()].map(({ name, site, was }) => ({ name, site, was })),
    uses: packages.uses(used),
  };
}

/** The files of all the sites in a value, spelled as the compiler spells them. */
function citedBy(value: unknown): string[] {
  const files: string[] = [];
  JSON.stringify(value, (key, part) => {
    if (key === "file") files.push(part.replaceAll("\\", "/"));
    return part;
  });
  return unique(files);
}
