import { html } from "lit/html.js";
import { isSparse } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { memberLens, SLOTS } from "../store/lenses.js";
import type { Node, NodeOf } from "../store/nodes.js";
import type { Parts, View } from "../view/view.js";
import { mapWidget } from "./collections.js";
import { MIXED } from "./text-box.js";

const INDEX: Node = { shape: "number", type: "int" };

/** A list with empty slots: its length, and a row with the index of each item. */
export function sparseWidget({ of }: NodeOf<"list">, view: View, handle: Handle): Parts {
  if (!handle.values.every(isSparse))
    return { control: html`<span class="summary">${MIXED}</span>` };
  const record: NodeOf<"map"> = { shape: "map", container: "record", key: INDEX, of };
  const items = mapWidget(record, view, handle.part(record, { lens: SLOTS }));
  const label = `Length of ${handle.label}`;
  const length = view.widget(handle.part(INDEX, { lens: memberLens("$length"), label, hints: {} }));
  const control = html`${items.control}<span class="summary">Length</span>${length.control}`;
  return { ...items, control };
}
