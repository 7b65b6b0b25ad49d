// Edits of a source file's text, which leave its comments and its layout alone.
import { ts } from "@ts-morph/common";

export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function replacement(node: ts.Node, text: string): Edit {
  return { start: node.getStart(), end: node.end, text };
}

/** Edits may touch each other. Insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let [result, done] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, Math.max(done, edit.start)) + edit.text;
    done = Math.max(done, edit.end);
  }
  return result + text.slice(done);
}

export function lineEndOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
}

/** The end of the comments that follow `at` on its line. */
export function afterComments(text: string, at: number): number {
  return ts.getTrailingCommentRanges(text, at)?.at(-1)?.end ?? at;
}

/** The line break and the indentation before a node that starts its line. */
function breakBefore(node: ts.Node): string | undefined {
  const before = node.getSourceFile().text.slice(node.pos, node.getStart());
  return /(?:\r\n|\n|\r)[ \t]*$/.exec(before)?.[0];
}

/** Where the comma after an item is. */
function commaAfter(items: ts.NodeArray<ts.Node>, index: number): number | undefined {
  const next = items[index + 1];
  if (next) return next.pos - 1;
  return items.hasTrailingComma ? items.end - 1 : undefined;
}

/** Puts new items before the one at `index` of a list with commas, each on a line if the others are. */
export function insertItems(items: ts.NodeArray<ts.Node>, index: number, texts: string[]): Edit[] {
  if (texts.length === 0) return [];
  const [previous, next] = [items[index - 1], items[index]];
  const neighbour = next ?? previous;
  if (!neighbour) return [insertion(items.pos, texts.join(", "))];
  const lineBreak = breakBefore(neighbour);
  if (!lineBreak) {
    const list = texts.join(", ");
    return [next ? insertion(next.getStart(), `${list}, `) : insertion(previous!.end, `, ${list}`)];
  }
  const { text } = neighbour.getSourceFile();
  const lines = texts.map((each) => lineBreak + each).join(",");
  if (next || items.hasTrailingComma)
    return [insertion(afterComments(text, next?.pos ?? items.end), `${lines},`)];
  return [insertion(previous!.end, ","), insertion(afterComments(text, previous!.end), lines)];
}

/** Takes items out of a list with commas. The comments around them stay. */
export function removeItems(items: ts.NodeArray<ts.Node>, removed: readonly ts.Node[]): Edit[] {
  const cut = (start: number, end: number): Edit => ({ start, end, text: "" });
  const lastKept = items.findLastIndex((item) => !removed.includes(item));
  const edits = items.flatMap((item, index) => {
    if (!removed.includes(item)) return [];
    const { text } = item.getSourceFile();
    const [start, comma] = [item.getStart(), commaAfter(items, index)];
    const end = comma === undefined ? item.end : comma + 1;
    const [after = ""] = /^[ \t]*/.exec(text.slice(end))!;
    const [before = ""] = /[ \t]*$/.exec(text.slice(item.pos, start))!;
    const lineBreak = breakBefore(item);
    const isAlone = lineBreak && /[\r\n]/.test(text[end + after.length]!);
    const leading = isAlone ? lineBreak : !lineBreak && index > lastKept ? before : "";
    const trailing = isAlone || lineBreak || index < lastKept ? after : "";
    return [cut(start - leading.length, item.end), cut(comma ?? end, end + trailing.length)];
  });
  const comma = lastKept >= 0 && !items.hasTrailingComma && commaAfter(items, lastKept);
  return comma ? [...edits, cut(comma, comma + 1)] : edits;
}
