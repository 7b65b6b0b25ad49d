import path from "node:path";
import type { ts } from "ts-morph";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { memo } from "../collections.js";
import { messageOf, siteOf, siteOfDiagnostic } from "../syntax/site.js";
import type { Compilation } from "./host.js";

export interface SyntaxErrors {
  diagnostics: Diagnostic[];
  /** The broken files and all that import them. Whatever else is found there may be an echo. */
  doubtful: Set<string>;
}

/** Only a file's first error is reported, as the parser is guessing from there on. */
export function findSyntaxErrors(own: ts.SourceFile[], compilation: Compilation): SyntaxErrors {
  const diagnostics: Diagnostic[] = [];
  const doubtful = new Set<string>();
  for (const file of own) {
    const [error] = compilation.program.getSyntacticDiagnostics(file);
    if (!error) continue;
    doubtful.add(path.resolve(file.fileName));
    diagnostics.push(
      diagnose("syntaxError", {
        message: `Syntax error: ${messageOf(error)}`,
        remedy: "Correct the syntax. A file that does not parse could hide fields from the scan.",
        site: siteOfDiagnostic(error),
        related: notesOn(file, error),
      }),
    );
  }
  if (doubtful.size === 0) return { diagnostics, doubtful };

  const importers = new Map<string, string[]>();
  for (const [importer, imports] of compilation.imports) {
    for (const { target } of imports) {
      if (target) memo(importers, path.resolve(target), () => []).push(path.resolve(importer));
    }
  }
  for (const file of doubtful) importers.get(file)?.forEach((importer) => doubtful.add(importer));
  return { diagnostics, doubtful };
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
