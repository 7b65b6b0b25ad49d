// Which rows the panel's filter lets through.
import { tupleItem, untagged, type Data } from "../../../runtime/internal.js";
import type { Handle } from "./handle.js";
import { IDENTITY } from "./lenses.js";
import { members } from "./members.js";
import { nodeOf, withoutOptional, type Node, type Row } from "./nodes.js";

/** How many levels down the filter looks, and unfolds. An object may own itself. */
export const FILTER_DEPTH = 8;

/** What a value holds other than its members: its items, or itself as a value type or a union stores it. */
function contentsOf({ node: outer, values: [value], store: { schema } }: Handle): [Node, Data][] {
  const node = withoutOptional(outer);
  if (node.shape === "value") return [[schema.stored(node.type), value!]];
  if (node.shape === "oneOf") {
    const member = node.oneOf.memberOfData(schema.registry, value!);
    return member ? [[nodeOf(member.shape, node.inline), untagged(value!)]] : [];
  }
  if (!("of" in node || "items" in node)) return [];
  return Object.values(value as Data[]).map((item, at, { length }) =>
    "items" in node
      ? [tupleItem(node.items, node.rest, at, length)!, item]
      : [node.of, node.shape === "map" && node.container === "map" ? (item as Data[])[1]! : item],
  );
}

function holdsMatch(handle: Handle, words: string[], depth: number): boolean {
  const mayHoldRows = (data: Data | undefined): unknown => data && typeof data === "object";
  if (depth > FILTER_DEPTH || !mayHoldRows(handle.values[0])) return false;
  return (
    members(handle).some((member) => matches(member, words, depth + 1)) ||
    contentsOf(handle).some(
      ([node, data]) =>
        node &&
        mayHoldRows(data) &&
        holdsMatch(handle.part(node, { lens: { ...IDENTITY, get: () => data } }), words, depth + 1),
    )
  );
}

/** Whether a row is visible, and the words are in its own names or in those of a row within it. */
export function matches([row, handle]: [Row, Handle], words: string[], depth = 0): boolean {
  return handle.visible && (matchesItself(row, words) || holdsMatch(handle, words, depth));
}

export function matchesItself({ key, label, options }: Row, words: string[]): boolean {
  const text = `${key} ${label} ${options.group ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word));
}
