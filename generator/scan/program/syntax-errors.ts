import type { ts } from "@ts-morph/common";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { memo, reachableFrom } from "../collections.js";
import type { SourceState } from "../incremental/state.js";
import { messageOf, siteOf, siteOfDiagnostic } from "../syntax/site.js";

/** Only a file's first error is reported, as the parser is guessing from there on. */
export function syntaxErrorIn(program: ts.Program, file: ts.SourceFile): Diagnostic | undefined {
  const [error] = program.getSyntacticDiagnostics(file);
  return (
    error &&
    diagnose("syntaxError", {
      message: `Syntax error: ${messageOf(error)}`,
      remedy: "Correct the syntax. A file that does not parse could hide fields from the scan.",
      site: siteOfDiagnostic(error),
      related: notesOn(file, error),
    })
  );
}

/** The broken files and all that import them. Whatever else is found there may be an echo. */
export function findBrokenFiles(sources: SourceState[]): Set<string> {
  const broken = new Set(sources.filter(({ syntaxError }) => syntaxError).map(({ file }) => file));
  if (broken.size === 0) return broken;
  const importers = new Map<string, string[]>();
  for (const { file, imports } of sources) {
    for (const { target } of imports) if (target) memo(importers, target, () => []).push(file);
  }
  return reachableFrom(broken, (file) => importers.get(file));
}

function notesOn(file: ts.SourceFile, error: ts.Diagnostic): Diagnostic["related"] {
  const notes = (error.relatedInformation ?? []).flatMap((note) => {
    const site = siteOfDiagnostic(note);
    return site ? [{ site, label: messageOf(note) }] : [];
  });
  // An error at the end of the file says little about where a brace was left open.
  const unfinished = file.statements.at(-1)?.getFirstToken();
  const isAtEnd = (error.start ?? 0) >= file.text.trimEnd().length;
  if (notes.length > 0 || !isAtEnd || !unfinished) return notes;
  return [{ site: siteOf(unfinished), label: "this statement is never finished" }];
}
