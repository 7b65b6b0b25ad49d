import { html } from "lit/html.js";
import {
  Invalid,
  isUndefined,
  UNDEFINED,
  untypedKindOf,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { initialValue } from "../store/initial-values.js";
import { IDENTITY } from "../store/lenses.js";
import { nodeOfKind, type NodeOf } from "../store/nodes.js";
import type { Parts, View } from "../view/view.js";
import { select } from "./select.js";

const LABELS = {
  null: "None",
  undefined: "Not set",
  flag: "Switch",
  number: "Number",
  bigint: "Big integer",
  string: "Text",
  list: "List",
  record: "Object",
  struct: "Struct",
  reference: "Reference",
  class: "Class",
};

type Kind = keyof typeof LABELS;

function kindOf(data: Data | undefined): Kind | undefined {
  if (data === undefined || data instanceof Invalid) return undefined;
  const kind = data === null ? "null" : isUndefined(data) ? "undefined" : untypedKindOf(data);
  return kind === "sparse" ? "list" : kind;
}

/** A drop-down of all marked classes. */
function classWidget(view: View, handle: Handle): Parts {
  const { schema } = view.store;
  const idOf = (data: Data): string => (data as DataObject).$class as string;
  const control = select<string>(view, handle, {
    keys: [...schema.registry.classes()].map(({ id }) => id),
    label: (id) => schema.label(id),
    keyOf: idOf,
    describe: (data) => `Unknown class ${idOf(data)}`,
    pick: ($class) => ({ $class }),
  });
  return { control };
}

/** Data without a schema: a drop-down for its kind, and then the usual widget of that kind. */
export function untypedWidget(node: NodeOf<"untyped">, view: View, handle: Handle): Parts {
  const { store } = view;
  const kinds = new Set(handle.values.map(kindOf));
  const lacking = {
    struct: !store.schema.concrete([], true)[0],
    reference: !(node.inline ? store.schema.concrete([], false) : store.catalog.objects([]))[0],
  } as Record<Kind, boolean>;
  const chooser = handle.part(node, {
    label: `Kind of ${handle.label}`,
    lens: { ...IDENTITY, id: "?" },
  });
  const picker = select<Kind>(view, chooser, {
    keys: (Object.keys(LABELS) as Kind[]).filter((each) => kinds.has(each) || !lacking[each]),
    label: (each) => LABELS[each],
    keyOf: kindOf,
    describe: () => "Cannot be saved",
    pick(each) {
      if (each === "null" || each === "undefined") return each === "null" ? null : UNDEFINED;
      if (each === "class") return { $class: [...store.schema.registry.classes()][0]!.id };
      return initialValue(nodeOfKind(each, node), store, handle.hints);
    },
  });
  const [kind] = kinds;
  if (kinds.size > 1 || !kind || kind === "null" || kind === "undefined")
    return { control: picker };
  const inner = handle.part(nodeOfKind(kind, node));
  const parts = kind === "class" ? classWidget(view, inner) : view.widget(inner);
  return { ...parts, control: html`<span class="kind">${picker}</span>${parts.control}` };
}
