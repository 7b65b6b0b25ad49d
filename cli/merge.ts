import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { diffLines } from "diff";
import { errorCause, Stop } from "../generator/internal.js";
import { describeProblem, printDocument, seal } from "../runtime/internal.js";
import { ReflectError } from "../runtime/index.js";
import { checkInstance, isInstance } from "../world/internal.js";
import {
  encodeLike,
  hasComments,
  mapThree,
  mergeDocuments,
  parseFile,
  replaceAll,
  type Parsed,
  type Three,
} from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { reportStop } from "./report.js";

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

function say(name: string, line: string): void {
  process.stderr.write(`${name}: ${line}\n`);
}

/** `undefined` for a file that is no document, or a damaged one. */
function parse(bytes: Buffer, name: string): Parsed | undefined {
  try {
    const parsed = parseFile(bytes);
    const rows = parsed?.document.objects ?? [];
    const problems = rows.filter(isInstance).flatMap(checkInstance);
    if (new Set(rows.map(({ $id }) => $id)).size < rows.length) {
      problems.push({ path: "objects", message: "Two objects have one id" });
    }
    if (problems.length > 0) throw new ReflectError(problems);
    return parsed;
  } catch (error) {
    if (!(error instanceof ReflectError)) throw error;
    say(name, `${describeProblem(error.problems[0]!)}. It is merged line by line.`);
    return undefined;
  }
}

function mergeLines({ base, ours, theirs }: Three<string>): ExitCode {
  const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
  const { status } = spawnSync("git", ["merge-file", ...labels, "--", ours, base, theirs], {
    stdio: "inherit",
  });
  return status === 0 ? ExitCode.ok : ExitCode.stale;
}

function merge(files: Three<string>, name: string): ExitCode {
  const bytes = mapThree(files, (file) => {
    try {
      return fs.readFileSync(file);
    } catch (error) {
      const remedy = "Git gives a merge driver its three files as %O %A %B.";
      throw new Stop("RF809", `\`${file}\` cannot be read: ${errorCause(error)}`, remedy);
    }
  });
  // Where both sides added the file, git gives an empty ancestor.
  const base = bytes.base.length > 0 ? parse(bytes.base, name) : undefined;
  const [ours, theirs] = [parse(bytes.ours, name), parse(bytes.theirs, name)];
  if (!ours || !theirs || (!base && bytes.base.length > 0)) return mergeLines(files);

  const merged = mergeDocuments({
    base: base?.document ?? { ...ours.document, types: {}, root: null, objects: [] },
    ours: ours.document,
    theirs: theirs.document,
  });
  const clean = merged.conflicts.length === 0;
  for (const conflict of merged.conflicts) say(name, `conflict: ${describeProblem(conflict)}.`);
  if ([ours, theirs].some(({ text }) => text !== undefined && hasComments(text))) {
    say(name, "warning: Merging drops its comments.");
  }

  let after: Uint8Array;
  if (ours.text === undefined) {
    if (!clean) say(name, "A binary file cannot show conflicts. It has our side of each.");
    after = seal(printDocument(merged.ours, true), new Uint8Array());
  } else {
    const text = printDocument(merged.ours, clean && !ours.text.trim().includes("\n"));
    const marked = clean ? text : withMarkers(text, printDocument(merged.theirs, false));
    after = encodeLike(bytes.ours, marked);
  }
  replaceAll([{ file: files.ours, before: bytes.ours, after }], "RF809");
  return clean ? ExitCode.ok : ExitCode.stale;
}

export function run(files: Three<string>, name: string): ExitCode {
  try {
    return merge(files, name);
  } catch (error) {
    return reportStop(error);
  }
}
