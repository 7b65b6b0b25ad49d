import { isPlain } from "../../../runtime/internal.js";
import type { Handle } from "./handle.js";
import { memberLens } from "./lenses.js";
import { rowsWithin, signature, withoutOptional, type Node, type Row } from "./nodes.js";

/** A button has no value, so any node will do. */
const NO_VALUE: Node = { shape: "boolean" };

function rowsAt(handle: Handle, index: number): Row[] {
  const { schema } = handle.store;
  const node = withoutOptional(handle.node);
  const value = handle.values[index];
  if (node.shape === "struct" || node.shape === "inline") {
    const type = schema.typeOf(value);
    return type ? schema.rows(type) : [];
  }
  if (!isPlain(value) || value.$undefined) return [];
  return "codec" in node || node.shape === "union" ? rowsWithin(node, value) : [];
}

/** The fields, properties and buttons that the values of all targets have in common. */
export function members(handle: Handle): [Row, Handle][] {
  const lists = handle.values.map((_, index) => rowsAt(handle, index));
  const [first = []] = lists;
  const common: [Row, Handle][] = [];
  for (const row of first) {
    const alike = (other: Row): boolean =>
      other.key === row.key && signature(other.node) === signature(row.node);
    const found = new Map(
      [...new Set(lists)].map((list) => [list, list === first ? row : list.find(alike)]),
    );
    if ([...found.values()].includes(undefined)) continue;
    const rows = lists.map((list) => found.get(list)!);
    const lens = memberLens(row.name, row.options.absent);
    const { label, options: hints } = row;
    common.push([row, handle.part(row.node ?? NO_VALUE, { label, lens, rows, hints })]);
  }
  return common;
}
