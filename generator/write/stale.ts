import { formatPatch, structuredPatch, type StructuredPatchHunk } from "diff";
import { displayPath } from "../paths.js";
import type { Change } from "./plan.js";

/** A generated file that is out of date. */
export interface StaleFile {
  /** Relative to the working folder, with forward slashes. */
  file: string;
  reason: "missing" | "changed" | "orphaned";
  /** A unified diff from what is on the disk to what should be. */
  diff: string;
}

/** The search for the shortest diff is quadratic, so beyond this many lines the file is replaced. */
const MAX_EDITS = 1000;

export function describeChange(change: Change, cwd: string): StaleFile {
  const { before, after } = change;
  const file = displayPath(cwd, change.file);
  const reason = before === undefined ? "missing" : after === undefined ? "orphaned" : "changed";
  // A checkout's CRLF is no difference, and would bury the real ones.
  const old = after?.includes("\r\n") ? before : before?.replaceAll("\r\n", "\n");
  const patch = {
    oldFileName: reason === "missing" ? "/dev/null" : `a/${file}`,
    newFileName: reason === "orphaned" ? "/dev/null" : `b/${file}`,
    oldHeader: undefined,
    newHeader: undefined,
    hunks: hunksBetween(old ?? "", after ?? ""),
  };
  const headers = { includeIndex: false, includeUnderline: false, includeFileHeaders: true };
  return { file, reason, diff: formatPatch(patch, headers) };
}

function hunksBetween(before: string, after: string): StructuredPatchHunk[] {
  const options = { context: 3, maxEditLength: before && after ? MAX_EDITS : Infinity };
  const shortest = structuredPatch("", "", before, after, undefined, undefined, options);
  if (shortest) return shortest.hunks;
  const [removal] = hunksBetween(before, "") as [StructuredPatchHunk];
  const [addition] = hunksBetween("", after) as [StructuredPatchHunk];
  return [{ ...removal, newLines: addition.newLines, lines: removal.lines.concat(addition.lines) }];
}
