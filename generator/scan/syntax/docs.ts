import { ts } from "@ts-morph/common";
import type { Named } from "../../check/sites.js";
import { splitLines } from "../../text.js";
import { report, type Scanner } from "../scanner.js";
import { commentsOf, isDocComment, tagOriginOf, type Comment } from "./comments.js";
import type { Marking } from "./markers.js";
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

/** Reads a declaration's doc comments, without the comment markers in them. */
export function docOf(scanner: Scanner, node: ts.Declaration): Doc {
  if (ts.isJSDocPropertyTag(node)) {
    const text = ts.getTextOfJSDocComment(node.comment)?.replace(/^-\s*/, "").trim();
    return { text: text || undefined, was: [] };
  }
  const doc: Doc = { text: undefined, was: [] };
  for (const comment of commentsOf(node).filter(isDocComment)) {
    const text = withoutMarkers(comment, scanner.commentMarkings.get(node) ?? []);
    const was = formerNames(scanner, node.getSourceFile(), comment.pos, text);
    if (!comment.isAmbiguous) {
      doc.text = proseOf(text) || doc.text;
      doc.was.push(...was);
    }
    for (const { site } of comment.isAmbiguous ? was : []) {
      const message = "This `@was` could belong to the member before it or to the one after";
      const remedy = "Put the comment on a line of its own, above the member that was renamed.";
      report(scanner, "misplacedWas", site, { message, remedy });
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
    report(scanner, "misplacedWas", site, { message, remedy });
  }
  return text;
}

/** The comment's text with spaces in place of the markers, so that positions stay as they are. */
function withoutMarkers({ pos, end, text }: Comment, markings: Marking[]): string {
  return markings.reduce((rest, { node }) => {
    const { offset } = tagOriginOf(node)!;
    if (offset < pos || offset >= end) return rest;
    const start = offset - pos;
    return rest.slice(0, start) + " ".repeat(node.end) + rest.slice(start + node.end);
  }, text);
}

function formerNames(scanner: Scanner, file: ts.SourceFile, start: number, text: string): Named[] {
  return [...text.matchAll(WAS_TAG)].flatMap((tag) => {
    const site = siteBetween(file, start + tag.index, start + tag.index + tag[0].trimEnd().length);
    if (!tag[1]) {
      const [message, remedy] = ["This `@was` gives no name", "Write the former name after it."];
      report(scanner, "misplacedWas", site, { message, remedy });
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
    const tag = isCode
      ? -1
      : line.search(/^\s*@\w|\s@(?:(?:was|deprecated|default|see|internal)\b|type\s*\{)/);
    lines.push((tag < 0 ? line : line.slice(0, tag)).trimEnd());
    if (tag >= 0) break;
  }
  const link = /\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g;
  return lines
    .join("\n")
    .replace(link, (_, target: string, label: string) => label.trim() || target)
    .trim();
}
