// Adds to a list in JSON or in code, in the layout that the list has. No comment moves.
import { diffLines } from "diff";
import jsonc from "jsonc-parser";
import type { List, Span } from "../../generator/scan/internal.js";

export interface Edit extends Span {
  text: string;
}

/** What follows an item or a bracket on its line and belongs to it: a comma, and comments. */
const TRAILING = /^(?:\s*,|[ \t]*(?:\/\/.*|\/\*[^]*?\*\/))*/;

export function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** Of edits at one place, the earlier one's text comes first. */
export function applyEdits(text: string, edits: Edit[]): string {
  return edits
    .toSorted((a, b) => a.start - b.start)
    .reduceRight((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text);
}

/** An edited text with LF, in which each line that `old` has ends as it did, and others as its first. */
export function withLineEndsOf(old: string, text: string): string {
  const lines = old.split(/(?<=\n)/);
  const lineEnd = /\r?\n/.exec(old)?.[0] ?? "\n";
  return diffLines(old.replaceAll("\r\n", "\n"), text)
    .map(({ value, count, added, removed }) => {
      if (added) return value.replaceAll("\n", lineEnd);
      const kept = lines.splice(0, count).join("");
      return removed ? "" : kept;
    })
    .join("");
}

export function afterTrailing(text: string, at: number): number {
  return at + TRAILING.exec(text.slice(at))![0].length;
}

/** The text's shallowest indentation outside comments. Its first may be deep in a template literal. */
export function indentUnit(text: string): string {
  const indents = text.match(/^[ \t]+(?=[^\s*/])/gm) ?? [];
  return indents.toSorted((a, b) => a.length - b.length)[0] ?? "  ";
}

function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", at - 1) + 1))![0];
}

/** `item` on a line of its own, as deep as the line at `like`. */
function onLine(text: string, like: number, item: string, deeper = ""): string {
  return `\n${item}`.replaceAll("\n", `\n${indentAt(text, like)}${deeper}`);
}

function isMultiline(text: string, { start, end, items }: List): boolean {
  return text.slice(start, items.at(-1)?.start ?? end).includes("\n");
}

export function prepend(text: string, list: List, item: string): Edit {
  const [first] = list.items;
  const opening = afterTrailing(text, list.start + 1);
  if (!text.slice(opening, first?.start ?? list.end).includes("\n")) {
    if (first) return insert(first.start, `${item}, `);
    const isBlank = text.slice(list.start + 1, list.end - 1).trim() === "";
    const padded = text[list.start] === "{" ? ` ${item} ` : item;
    return { start: list.start + 1, end: isBlank ? list.end - 1 : list.start + 1, text: padded };
  }
  if (first) return insert(opening, `${onLine(text, first.start, item)},`);
  return insert(opening, onLine(text, list.start, item, indentUnit(text)));
}

function append(text: string, list: List, item: string): Edit[] {
  const last = list.items.at(-1);
  if (!last) {
    if (text.slice(list.start, list.end) !== "{}") return [prepend(text, list, item)];
    const line = onLine(text, list.start, item, indentUnit(text));
    return [insert(list.start + 1, line + onLine(text, list.start, ""))];
  }
  if (!isMultiline(text, list)) return [insert(last.end, `, ${item.replace(/\n\s*/g, " ")}`)];
  const at = afterTrailing(text, last.end);
  const line = onLine(text, last.start, item);
  const hasComma = jsonc.stripComments(text.slice(last.end, at)).includes(",");
  return hasComma ? [insert(at, `${line},`)] : [insert(last.end, ","), insert(at, line)];
}

/** JSON with lists of strings on one line, as formatters have them. */
export function printJson(value: unknown, indent: string): string {
  return JSON.stringify(value, null, indent).replace(
    /\[\n(?:\s*"(?:[^"\\]|\\.)*",?\n)+\s*\]/g,
    (list) => list.replace(/,\n\s*/g, ", ").replace(/\n\s*/g, ""),
  );
}

/**
 * Sets the value at `keys`. An array is added to one that is there.
 * `undefined` if a value of another kind stands in the way.
 */
export function addToJson(text: string, keys: string[], value: unknown): string | undefined {
  const spanOf = ({ offset, length }: jsonc.Node): Span => ({
    start: offset,
    end: offset + length,
  });
  const listOf = (node: jsonc.Node): List => ({
    ...spanOf(node),
    items: node.children!.map(spanOf),
  });
  const print = (each: unknown): string => printJson(each, indentUnit(text));
  let node = jsonc.parseTree(text, [], { allowTrailingComma: true })!;
  for (const [depth, key] of keys.entries()) {
    if (node.type !== "object") return undefined;
    const inner = jsonc.findNodeAtLocation(node, [key]);
    if (!inner) {
      const nested = keys.slice(depth + 1).reduceRight((all, each) => ({ [each]: all }), value);
      return applyEdits(text, append(text, listOf(node), `${print(key)}: ${print(nested)}`));
    }
    node = inner;
  }
  if (!Array.isArray(value)) return applyEdits(text, [{ ...spanOf(node), text: print(value) }]);
  if (node.type !== "array") return undefined;
  const [first, ...rest] = value;
  const added = applyEdits(text, append(text, listOf(node), print(first)));
  return rest.length > 0 ? addToJson(added, keys, rest) : added;
}

/** Code that is written with double quotes and semicolons, in the style of `sample`. */
export function inStyleOf(sample: string, code: string): string {
  const statement = /(?:\bfrom\s*|\brequire\(|^import\s*)(["']).*?\1\)?(;?)/m.exec(sample);
  const bare = jsonc.stripComments(sample);
  const quote = statement?.[1] ?? /["']/.exec(bare)?.[0] ?? '"';
  const hasSemicolons = statement
    ? statement[2] === ";"
    : bare.trim() === "" || /;\s*$/m.test(bare);
  const quoted = code.includes("'") ? code : code.replaceAll('"', quote);
  return hasSemicolons ? quoted : quoted.replace(/;$/gm, "");
}
