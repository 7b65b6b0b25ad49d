import jsonc from "jsonc-parser";
import type { Diagnostic, Site } from "../../generator/index.js";
import { attempt, siteAt, siteOnLine } from "../../generator/internal.js";
import {
  binaryFaults,
  documentFaults,
  migrationFaults,
  describeProblem,
  hasFault,
  rowOf,
  segmentsOf,
  type Key,
  type Path,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { contentFaults, headOf, INSTANCE } from "../../world/internal.js";
import type { ContentFile } from "./files.js";

/** What is amiss with one file. */
export interface Finding {
  source: Pick<ContentFile, "file" | "name" | "text">;
  problems: readonly Problem[];
  severity: Diagnostic["severity"];
  remedy?: string | ((problem: Problem) => string);
  /** A problem with its place, in other words than its own. */
  describe?: ((problem: Problem) => string) | undefined;
}

/** More than this from one file is a pattern, and no more use to read. */
const LISTED = 20;

/** The faults of a file that newer code wrote. */
const AHEAD = [
  documentFaults.newerVersion,
  documentFaults.newerFormat,
  binaryFaults.newerBinaryFormat,
  contentFaults.newerInstances,
];

/** Where a problem's path leads in the text, or as near as it can be followed. */
function locate(file: string, text: string, tree: jsonc.Node | undefined, path: Path): Site {
  const [start, ...keys] = path;
  const row = rowOf(path);
  if (!row && typeof start === "object" && "line" in start)
    return siteOnLine(file, start.line, start.column ?? 1, 1);
  const rows = (tree && jsonc.findNodeAtLocation(tree, ["objects"])?.children) ?? [];
  const indexOf = ($type: string, $id: string): number =>
    rows.findIndex((node) =>
      Object.entries({ $id, $type }).every(
        ([key, value]) => jsonc.findNodeAtLocation(node, [key])?.value === value,
      ),
    );
  let steps: Key[] = typeof start === "string" ? [...(start ? [start] : []), ...keys] : [];
  if (row) {
    // An object of an instance is shown at the instance.
    const [own, instance] = [indexOf(row.$type, row.$id), indexOf(INSTANCE, headOf(row.$id))];
    if (own >= 0) steps = ["objects", own, ...keys];
    else if (instance >= 0) steps = ["objects", instance];
  }
  let node = tree;
  for (const step of steps) {
    const inner = node && jsonc.findNodeAtLocation(node, [step]);
    if (!inner) break;
    node = inner;
  }
  const { offset = 0, length = 1, children } = node ?? {};
  return siteAt(file, text, offset, children ? 1 : length);
}

function remedyFor(problem: Problem, severity: Finding["severity"]): string {
  if (severity === "warning") return "Nothing is lost: it is saved again as it is.";
  if (hasFault(problem, migrationFaults.migrationFailed, migrationFaults.badMigrationResult))
    return "Correct the migration step.";
  return hasFault(problem, ...AHEAD)
    ? "Update the game's code: this file is ahead of it, and is never overwritten."
    : "Correct the file, or restore it from version control.";
}

/** A file's problems, each at its line where the file is text. */
export function diagnose(finding: Finding): Diagnostic[] {
  const { source, problems, severity, remedy, describe = describeProblem } = finding;
  if (problems.length === 0) return [];
  const { file, name, text } = source;
  // Text may be nested too deeply for this parser. Its problems are then shown at its start.
  const tree = attempt(() => jsonc.parseTree(text ?? "", [], { allowTrailingComma: true }));
  const unlisted = problems.length - LISTED;
  return problems.slice(0, LISTED).map((problem, index): Diagnostic => {
    const more = index === LISTED - 1 && unlisted > 0 ? ` This file has ${unlisted} more.` : "";
    const advice = typeof remedy === "function" ? remedy(problem) : remedy;
    return {
      code: severity === "error" ? "RF806" : "RF807",
      severity,
      message: `${name}: ${describe(problem)}`,
      remedy: (advice ?? remedyFor(problem, severity)) + more,
      ...(text !== undefined && { site: locate(file, text, tree, segmentsOf(problem)) }),
    };
  });
}
