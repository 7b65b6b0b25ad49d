import { html } from "lit/html.js";
import { isSparse, sameData, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { initialValue } from "../store/initial-values.js";
import { othersLens } from "../store/lenses.js";
import { byNode, isTrigger, type NodeOf, type NodeTable } from "../store/nodes.js";
import { fields } from "../view/fields.js";
import type { Parts, View } from "../view/view.js";
import { collection, listKind, mapWidget } from "./collections.js";
import { colorWidget } from "./color.js";
import { curveWidget } from "./curve.js";
import { flagsWidget } from "./flags.js";
import { numberWidget } from "./number.js";
import { oneOfWidget } from "./one-of.js";
import {
  assetWidget,
  choiceWidget,
  instanceWidget,
  referenceWidget,
  triggerWidget,
  unionWidget,
} from "./pickers.js";
import { emptyLabel } from "./select.js";
import { booleanWidget, checkbox, dateWidget, stringWidget } from "./simple.js";
import { sparseWidget } from "./sparse.js";
import { MIXED } from "./text-box.js";
import { untypedWidget } from "./untyped.js";
import { rotationWidget, tupleWidget, vectorWidget } from "./vectors.js";

/** Widgets by `widget` hint. Each returns `undefined` for a shape that it cannot show. */
const HINTED = new Map<string | undefined, (view: View, handle: Handle) => Parts | undefined>([
  ["coordinate", (view, handle) => vectorWidget(view, handle, 3)],
  ["rotation", rotationWidget],
  ["color", colorWidget],
  ["curve", curveWidget],
]);

/** The shapes whose drop-down includes "None", so that an optional one needs no checkbox. */
const PICKERS = ["choice", "reference", "struct", "inline", "union", "oneOf"];

function customFor({ custom }: View, name: string | undefined): View["custom"][string] | undefined {
  return name !== undefined && Object.hasOwn(custom, name) ? custom[name] : undefined;
}

function optionalWidget({ empties, of }: NodeOf<"optional">, view: View, handle: Handle): Parts {
  const inner = handle.part(of);
  const { hints, store } = handle;
  const isEmpty = (data?: Data): boolean => empties.some((empty) => sameData(empty, data));
  const given = new Set(handle.values.map((data) => !isEmpty(data)));
  const picked =
    PICKERS.includes(of.shape) || (of.shape === "asset" && store.catalog.assets(of.assetType));
  const typed =
    hints.required &&
    empties.length === 1 &&
    ["number", "string", "boolean", "date", "asset"].includes(of.shape);
  if ((picked || typed) && !customFor(view, hints.widget)) return widget(view, inner);

  const flip = (on: boolean): unknown =>
    handle.edit((old) => {
      if (!on) return empties[0]!;
      return isEmpty(old) ? initialValue(of, store, hints) : old;
    });
  const checked = given.size > 1 ? undefined : given.has(true);
  const box = checkbox(handle, checked, flip, `Has ${handle.label}`);
  const absent = given.size > 1 ? MIXED : emptyLabel(handle, handle.values[0]!, empties);
  const parts = given.has(false)
    ? { control: html`<span class="summary">${absent}</span>` }
    : widget(view, inner);
  // An engine's container can be neither made nor put back, so it has no checkbox.
  const isContainer = of.shape === "value" && store.schema.registry.value(of.type).type().fill;
  return isContainer ? parts : { ...parts, control: html`${box}${parts.control}` };
}

function valueWidget({ type }: NodeOf<"value">, view: View, handle: Handle): Parts {
  const { schema } = view.store;
  const stored = handle.part(schema.stored(type));
  const names = [handle.hints.widget, type, schema.hint(type)];
  for (const name of names) {
    const custom = customFor(view, name);
    const parts = custom
      ? { control: view.mounted.show(custom, stored, view.rowProblems) }
      : HINTED.get(name)?.(view, stored);
    if (parts) return parts;
  }
  return vectorWidget(view, stored) ?? widget(view, stored);
}

/** The properties come first, and then the other keys as a record's. */
function indexedWidget({ codec, key, of }: NodeOf<"indexed">, view: View, handle: Handle): Parts {
  const record: NodeOf<"map"> = { shape: "map", container: "record", key, of };
  const others = mapWidget(record, view, handle.part(record, { lens: othersLens(codec) }));
  return { ...others, body: () => html`${fields(view, handle)}${others.body?.()}` };
}

const WIDGETS: NodeTable<Parts, [view: View, handle: Handle]> = {
  boolean: (_, __, handle) => booleanWidget(handle),
  string: (_, ...rest) => stringWidget(...rest),
  number: (_, ...rest) => numberWidget(...rest),
  date: (_, ...rest) => dateWidget(...rest),
  asset: assetWidget,
  choice: ({ options }, ...rest) => choiceWidget(options, ...rest),
  flags: flagsWidget,
  optional: optionalWidget,
  list: (node, view, handle) =>
    handle.values.some(isSparse)
      ? sparseWidget(node, view, handle)
      : collection(view, handle, listKind(node, view, handle)),
  tuple: tupleWidget,
  map: mapWidget,
  object: (_, view, handle) => ({ body: () => fields(view, handle) }),
  union: unionWidget,
  oneOf: oneOfWidget,
  indexed: indexedWidget,
  struct: (node, view, handle) =>
    isTrigger(node) ? triggerWidget(view, handle) : instanceWidget(node, view, handle),
  reference: referenceWidget,
  inline: instanceWidget,
  value: valueWidget,
  untyped: untypedWidget,
};

/**
 * The widget for a handle. A custom widget wins over a built-in one, and a field's hint over its
 * type's. The hint of an optional field or a collection applies to the contents.
 */
export function widget(view: View, handle: Handle): Parts {
  const { node, hints } = handle;
  if (!["optional", "list", "map", "value", "oneOf"].includes(node.shape)) {
    const byClass = node.shape === "struct" && node.types.length === 1 ? node.types[0] : undefined;
    const custom = customFor(view, hints.widget) ?? customFor(view, byClass);
    const parts = custom
      ? { control: view.mounted.show(custom, handle, view.rowProblems) }
      : HINTED.get(hints.widget)?.(view, handle);
    if (parts) return parts;
  }
  return byNode(WIDGETS, node, view, handle);
}
