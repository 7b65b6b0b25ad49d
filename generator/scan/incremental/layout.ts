import { ts } from "@ts-morph/common";
import { QueryKind, type Disk } from "../../cache/disk.js";
import { isInstalled } from "../program/host.js";
import { queryOf, type Files } from "../program/files.js";
import type { Layout, ScanState, SourceState } from "./state.js";
import { summarize } from "./summary.js";

/** The sources as they are now, if nothing but their text has changed, and none of their imports. */
export function refreshSources(
  { layout, sources }: ScanState,
  disk: Disk,
  files: Files,
): SourceState[] | undefined {
  if (layout.answers.some(([query, answer]) => disk.answer(query) !== answer)) return undefined;
  const refreshed: SourceState[] = [];
  for (const source of sources) {
    const hash = disk.answer(queryOf(QueryKind.content, source.file));
    if (hash === source.hash) {
      refreshed.push(source);
      continue;
    }
    const text = files.readFile(source.file);
    if (text === undefined) return undefined;
    const summary = summarize(ts.createSourceFile(source.file, text, ts.ScriptTarget.Latest, true));
    if (summary.requests !== source.summary.requests) return undefined;
    refreshed.push({ ...source, hash, summary });
  }
  return refreshed;
}

/** Whether two layouts differ only in the project's own files and in how those import each other. */
export function haveSameDependencies(before: Layout, after: Layout, disk: Disk): boolean {
  const outline = ({ project, settings, foreign, packageImports }: Layout): string => {
    const { options, references } = settings;
    return JSON.stringify([project, options, references, foreign.toSorted(), packageImports]);
  };
  return (
    outline(before) === outline(after) &&
    before.answers.every(([query, answer]) => {
      const matters =
        query[0] === QueryKind.content || query.endsWith("package.json") || isInstalled(query);
      return !matters || disk.answer(query) === answer;
    })
  );
}
