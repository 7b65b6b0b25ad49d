import { ts } from "#compiler";
import type { Named } from "../../check/sites.js";
import { diagnose } from "../../diagnostics/codes.js";
import { splitLines } from "../../text.js";
import type { Scanner } from "../scanner.js";
import { siteBetween } from "./site.js";

export interface Doc {
  /** The prose before the first tag. */
  text: string | undefined;
  was: Named[];
}

const NAME = String.raw`"[^"\r\n]*"|'[^'\r\n]*'|\x60[^\x60\r\n]*\x60|[^\s,*]+`;
const WAS_TAG = new RegExp(
  String.raw`(?<=[\s*])@was(?![\w-])[ \t]*((?:${NAME})(?:[ \t]*,[ \t]*(?:${NAME}))*)?`,
  "g",
);

/**
 * Reads a declaration's doc comments from the text, since the compiler attaches none that shares a
 * line with the token before it.
 */
export function docOf(scanner: Scanner, node: ts.Declaration): Doc {
  const file = node.getSourceFile();
  const doc: Doc = { text: undefined, was: [] };
  const later = [...((node as ts.HasModifiers).modifiers ?? []), ts.getNameOfDeclaration(node)];
  for (const start of new Set([node, ...later].flatMap((part) => part?.pos ?? []))) {
    const sameLine = start === 0 ? [] : (ts.getTrailingCommentRanges(file.text, start) ?? []);
    for (const comment of [...sameLine, ...(ts.getLeadingCommentRanges(file.text, start) ?? [])]) {
      const text = file.text.slice(comment.pos, comment.end);
      if (!text.startsWith("/**")) continue;
      const was = formerNames(scanner, file, comment.pos, text);
      if (start === node.pos && sameLine.includes(comment) && endsSiblingsLine(node, comment)) {
        for (const { site } of was) {
          const message = "This `@was` could belong to the member before it or to the one after";
          const remedy = "Put the comment on a line of its own, above the member that was renamed.";
          scanner.diagnostics.push(diagnose("misplacedWas", { message, remedy, site }));
        }
        continue;
      }
      doc.text = proseOf(text) || doc.text;
      doc.was.push(...was);
    }
  }
  return doc;
}

/** The doc of a class or a field, whose former names go in its marker's options. */
export function markedDocOf(scanner: Scanner, node: ts.Declaration): string | undefined {
  const { text, was } = docOf(scanner, node);
  for (const { name, site } of was) {
    const message = "A `@was` tag has no effect on a class or its members";
    const remedy = `Write it as an option of the marker: \`{ was: ${JSON.stringify(name)} }\`.`;
    scanner.diagnostics.push(diagnose("misplacedWas", { message, remedy, site }));
  }
  return text;
}

function endsSiblingsLine(node: ts.Node, comment: ts.CommentRange): boolean {
  const { text } = node.getSourceFile();
  const isFirst = "{(".includes(text.charAt(node.pos - 1));
  return !isFirst && /[\r\n]/.test(text.slice(comment.end, node.getStart()));
}

function formerNames(scanner: Scanner, file: ts.SourceFile, start: number, text: string): Named[] {
  return [...text.matchAll(WAS_TAG)].flatMap((tag) => {
    const site = siteBetween(file, start + tag.index, start + tag.index + tag[0].trimEnd().length);
    if (!tag[1]) {
      const [message, remedy] = ["This `@was` gives no name", "Write the former name after it."];
      scanner.diagnostics.push(diagnose("misplacedWas", { message, remedy, site }));
    }
    const names = tag[1]?.match(new RegExp(NAME, "g")) ?? [];
    return names.map((name) => ({ name: name.replace(/^(["'`])(.*)\1$|\.$/, "$2"), site }));
  });
}

function proseOf(comment: string): string {
  const lines: string[] = [];
  let isCode = false;
  for (const [index, written] of splitLines(comment.slice(3, -2).replace(/\*+$/, "")).entries()) {
    const line = index === 0 ? written : written.replace(/^\s*(?:\* ?)?/, "");
    if (line.trimStart().startsWith("```")) isCode = !isCode;
    const tag = isCode ? -1 : line.search(/^\s*@\w|\s@(?:was|deprecated|default|see|internal)\b/);
    lines.push((tag < 0 ? line : line.slice(0, tag)).trimEnd());
    if (tag >= 0) break;
  }
  const link = /\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g;
  return lines
    .join("\n")
    .replace(link, (_, target: string, label: string) => label.trim() || target)
    .trim();
}
