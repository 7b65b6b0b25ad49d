import fs from "node:fs";
import path from "node:path";
import type { Diagnostic, Site } from "../../generator/index.js";
import { count, CVARS, findCvar, readLock, siteAt, type Hit } from "../../generator/internal.js";
import type { Problem } from "../../runtime/index.js";
import {
  decodeText,
  coreFaults,
  describePath,
  hasFault,
  segmentsOf,
} from "../../runtime/internal.js";
import type { Finding } from "../content/problems.js";
import type { CountedChange, Workspace } from "./workspace.js";

export function filesOf(hits: readonly Hit[]): string[] {
  return [...new Set(hits.map(({ file }) => file))];
}

export function listFirst(items: readonly string[], most: number): string {
  const more = items.length > most ? ` and ${items.length - most} more` : "";
  return items.slice(0, most).join(", ") + more;
}

/** The change in one line, such as "`Turret.hp` is gone: 37 values in 4 files". */
export function withCost({ message, kind, reach, hits }: CountedChange): string {
  if (hits.length === 0) return message;
  const what = count(hits.length, reach!.field === undefined ? "object" : "value");
  return `${message}: ${what} in ${count(filesOf(hits).length, "file")}${kind === "limit" ? " out of range" : ""}`;
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * The field's declaration, or else its class's. The model has no positions, and a search of the text
 * is good enough for pointing: one that fails only leaves a diagnostic without its frame.
 */
function locate(
  { project, sound: { model }, scripts }: Workspace,
  change: CountedChange,
): Site | undefined {
  const cvar = change.type === CVARS ? findCvar(model, change.field) : undefined;
  const field = cvar?.key ?? change.field;
  const owner = cvar
    ? { name: cvar.owner, export: cvar.export }
    : [...model.classes, ...model.handWritten].find(({ id }) => id === change.type);
  if (!owner) return undefined;
  const file = path.resolve(project.root, owner.export.file);
  if (file === project.python) return scripts?.siteOf(owner.name, field);
  const text = decodeText(fs.readFileSync(file));
  const start = text.search(new RegExp(`(?<=\\bclass\\s+)${escapeRegExp(owner.name)}(?![\\w$])`));
  if (start < 0) return undefined;
  const body = text.slice(start).split(/\bclass\s+[\w$]+\s*(?:[{<]|extends|implements)/)[0]!;
  const { step } = change;
  const key =
    step && new RegExp(`(\\bmigrations\\b[^]*?(?:^|[{,])\\s*)${step}\\s*[(:]`, "m").exec(body);
  if (key) return siteAt(file, text, start + key.index + key[1]!.length, String(step).length);
  const declaration = `(?<=(?:@[\\w$.]+|\\)|\\b(?:private|protected|public|readonly|override|accessor|get|static))\\s+|\\*/\\s*(?:this\\.)?)`;
  const offset =
    field === undefined
      ? -1
      : body.search(new RegExp(`${declaration}${escapeRegExp(field)}\\s*[?!:=(;]`));
  return offset < 0
    ? siteAt(file, text, start, owner.name.length)
    : siteAt(file, text, start + offset, field!.length);
}

/** A diagnostic for each change that breaks or warns. */
export function diagnoseChanges(
  workspace: Workspace,
  changes: readonly CountedChange[],
): Diagnostic[] {
  const notable = changes.filter(({ verdict }) => verdict === "breaking" || verdict === "warning");
  return notable.map((change): Diagnostic => {
    const breaks = change.verdict === "breaking";
    const site = locate(workspace, change);
    const none =
      breaks && change.reach ? "No content file has such a value, but players' saves may.\n" : "";
    const where =
      change.hits.length > 0 ? `Saved in ${listFirst(filesOf(change.hits), 10)}.\n` : none;
    return {
      code: breaks ? "RF801" : "RF802",
      severity: breaks ? "error" : "warning",
      message: withCost(change),
      remedy: where + change.remedy?.join("\n"),
      ...(site && { site }),
    };
  });
}

/** The changes since the lock that lose data. Without a lock, none can be seen. */
export async function diagnoseBreaks(workspace: Workspace): Promise<Diagnostic[]> {
  const lock = readLock(workspace.project);
  const changes = lock ? await workspace.changesSince(lock) : [];
  const breaks = changes.filter(({ verdict }) => verdict === "breaking");
  return diagnoseChanges(workspace, breaks);
}

/** A file's finding without what only repeats a change: a value that it puts out of range, breaks or removes. */
export function withoutExplained(changes: readonly CountedChange[], finding: Finding): Finding {
  const explained = new Set<Problem>();
  for (const { kind, verdict, field, reach, hits } of changes) {
    if (kind !== "limit" && verdict !== "breaking") continue;
    const fault = kind === "limit" ? coreFaults.outOfRange : coreFaults.wrongType;
    const here = hits.filter(({ file }) => file === finding.source.name);
    const objects = new Set(here.map(({ object }) => object));
    for (const problem of objects.size > 0 ? finding.problems : []) {
      const [start, ...keys] = segmentsOf(problem);
      const named = keys.some((key) => key === field || key === reach?.field);
      const fits = hasFault(problem, fault);
      if (objects.has(describePath([start])) && named && fits) explained.add(problem);
      // A data file refuses the key of a removed field, which is no fault of the file.
      const isGone = kind === "removed" && hasFault(problem, coreFaults.unknownField);
      if (isGone && [start, ...keys].at(-1) === reach?.field) explained.add(problem);
    }
  }
  return { ...finding, problems: finding.problems.filter((problem) => !explained.has(problem)) };
}
