import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { diffLines } from "diff";
import { errorCause, Stop } from "../../generator/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { printDocument, problemAt, seal } from "../../runtime/internal.js";
import { checkInstance, isInstance } from "../../world/internal.js";
import { encodeLike, hasComments } from "../content/encoding.js";
import { parseFile, type Parsed } from "../content/files.js";
import { replaceAll } from "../content/replace.js";
import { mergeDocuments } from "../merge/documents.js";
import { mergeFaults } from "../merge/faults.js";
import { MergeSchema } from "../merge/schema.js";
import { mapThree, type Three } from "../merge/three.js";

/** Documents are merged by object and field. Anything else is left to git, which merges by line. */
export type MergeResult = { isClean: boolean } & (
  | { by: "field"; conflicts: Problem[]; dropsComments: boolean; isBinary: boolean }
  | { by: "line"; damage: Problem[]; gitOutput: string }
);

/** Git's markers around each stretch of lines in which two texts differ. */
function withMarkers(ours: string, theirs: string): string {
  const parts = diffLines(ours, theirs, { timeout: 10_000 }) ?? [
    { value: ours, removed: true, added: false },
    { value: theirs, removed: false, added: true },
  ];
  let [text, mine, other] = ["", "", ""];
  for (const { value, added, removed } of [...parts, { value: "", added: false, removed: false }]) {
    if (removed) mine += value;
    else if (added) other += value;
    else {
      if (mine || other) text += `<<<<<<< ours\n${mine}=======\n${other}>>>>>>> theirs\n`;
      [text, mine, other] = [text + value, "", ""];
    }
  }
  return text;
}

/** `undefined` for a file that is no document, or a damaged one, whose first problem is added to `damage`. */
function parse(bytes: Buffer, damage: Problem[]): Parsed | undefined {
  try {
    const parsed = parseFile(bytes);
    const rows = parsed?.document.objects ?? [];
    const problems = rows.filter(isInstance).flatMap(checkInstance);
    if (new Set(rows.map(({ $id }) => $id)).size < rows.length) {
      problems.push(problemAt("objects", mergeFaults.repeatedId));
    }
    if (problems.length > 0) throw new ReflectError(problems);
    return parsed;
  } catch (error) {
    if (!(error instanceof ReflectError)) throw error;
    damage.push(error.problems[0]!);
    return undefined;
  }
}

function mergeLines({ base, ours, theirs }: Three<string>, damage: Problem[]): MergeResult {
  const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
  const { status, stderr } = spawnSync("git", ["merge-file", ...labels, "--", ours, base, theirs]);
  return { by: "line", isClean: status === 0, damage, gitOutput: String(stderr ?? "") };
}

/**
 * Merges the three files into `files.ours`, as a git merge driver does. `name` is the file's own path,
 * which leads to its project's lock.
 * @throws {Stop}
 */
export function mergeFiles(files: Three<string>, name: string = files.ours): MergeResult {
  const bytes = mapThree(files, (file) => {
    try {
      return fs.readFileSync(file);
    } catch (error) {
      const remedy = "Git gives a merge driver its three files as %O %A %B.";
      throw new Stop("RF809", `\`${file}\` cannot be read: ${errorCause(error)}`, remedy);
    }
  });
  const damage: Problem[] = [];
  // Where both sides added the file, git gives an empty ancestor.
  const base = bytes.base.length > 0 ? parse(bytes.base, damage) : undefined;
  const [ours, theirs] = [parse(bytes.ours, damage), parse(bytes.theirs, damage)];
  if (!ours || !theirs || (!base && bytes.base.length > 0)) return mergeLines(files, damage);

  const documents = {
    base: base?.document ?? { ...ours.document, types: {}, root: null, objects: [] },
    ours: ours.document,
    theirs: theirs.document,
  };
  const merged = mergeDocuments(documents, MergeSchema.of(name));
  const { conflicts } = merged;
  const isClean = conflicts.length === 0;
  let after: Uint8Array;
  if (ours.text === undefined) after = seal(printDocument(merged.ours, true));
  else {
    const text = printDocument(merged.ours, isClean && !ours.text.trim().includes("\n"));
    const marked = isClean ? text : withMarkers(text, printDocument(merged.theirs, false));
    after = encodeLike(bytes.ours, marked);
  }
  replaceAll([{ file: files.ours, before: bytes.ours, after }], "RF809");
  const dropsComments = [ours, theirs].some(({ text = "" }) => hasComments(text));
  return { by: "field", isClean, conflicts, dropsComments, isBinary: ours.text === undefined };
}
