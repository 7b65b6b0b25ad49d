import { html, type TemplateResult } from "lit/html.js";
import { inWords } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import {
  DEGREES,
  itemLens,
  lastItemLens,
  memberLens,
  restLens,
  type Lens,
} from "../store/lenses.js";
import { NUMBER, rowsOf, type Node, type NodeOf } from "../store/nodes.js";
import { row } from "../view/row.js";
import { domId, type Parts, type View } from "../view/view.js";
import { numberBox, scrub } from "./number.js";

type Component = [name: string, lens: Lens, node: Node];

/** The components of a value that is stored as a short tuple, list or object of numbers. */
export function componentsOf({ node, values }: Handle, names = "xyzw"): Component[] | undefined {
  let parts: Component[] = [];
  if (node.shape === "tuple" && node.rest === undefined) {
    parts = node.items.map((item, at) => [node.labels?.[at] ?? names[at]!, itemLens(at), item]);
  } else if (node.shape === "object") {
    parts = rowsOf(node.codec).map((each) => [each.key, memberLens(each.name), each.node!]);
  } else if (node.shape === "list" && Array.isArray(values[0]) && values[0].length <= 4) {
    parts = values[0].map((_, at) => [names[at]!, itemLens(at), node.of]);
  }
  const short = parts.length >= 2 && parts.length <= 4;
  const plain = parts.every(([name, , part]) => name?.length === 1 && part.shape === "number");
  return short && plain ? parts : undefined;
}

/** Each number has its own handle, so editing x leaves every target's y and z as they are. */
function axes(view: View, handle: Handle, components: Component[], unit = ""): TemplateResult {
  return html`<span class="axes"
    >${components.map(([name, lens, node]) => {
      const axis = handle.part(node, { lens, label: `${handle.label} ${name}` });
      return html`<span class="axis"
        ><label
          for=${domId(axis)}
          class="scrub ${name}"
          aria-hidden="true"
          @pointerdown=${scrub(view, axis)}
          >${name.toUpperCase()}</label
        >${numberBox(view, axis, unit)}</span
      >`;
    })}</span
  >`;
}

export function vectorWidget(view: View, handle: Handle, most = 4): Parts | undefined {
  const components = componentsOf(handle)?.slice(0, most);
  if (!components) return undefined;
  const { unit } = handle.hints;
  const suffix = unit && html`<span class="suffix">${unit}</span>`;
  return { control: html`${axes(view, handle, components)}${suffix}` };
}

export function rotationWidget(view: View, handle: Handle): Parts | undefined {
  if (handle.node.shape === "object" || componentsOf(handle)?.length !== 4) return undefined;
  const node: Node = { shape: "tuple", items: [NUMBER, NUMBER, NUMBER], required: 3 };
  const hints = { step: handle.hints.step ?? 1, unit: "°" };
  const degrees = handle.part(node, { lens: DEGREES, hints });
  return { control: axes(view, degrees, componentsOf(degrees)!, "°") };
}

export function tupleWidget(
  { items, required, labels, rest = Infinity }: NodeOf<"tuple">,
  view: View,
  handle: Handle,
): Parts {
  const body = (): unknown =>
    items.map((node, index) => {
      const after = items.length - 1 - index;
      const place =
        index < rest ? index : index === rest ? "rest" : `last${after ? ` but ${after}` : ""}`;
      const label = labels?.[index] ? inWords(labels[index]) : `${handle.label} ${place}`;
      if (index === rest) {
        const list: Node = { shape: "list", container: "array", of: node };
        return row(view, handle.part(list, { lens: restLens(index, after), label, item: true }));
      }
      const lens = index > rest ? lastItemLens(after) : itemLens(index, index >= required);
      return row(view, handle.part(node, { lens, label, item: true }));
    });
  return vectorWidget(view, handle) ?? { body };
}
