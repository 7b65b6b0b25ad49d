import { html } from "lit/html.js";
import {
  describeShape,
  Invalid,
  mayBeOf,
  memberOfData,
  memo,
  tagIfNeeded,
  untagged,
  type Data,
  type Member,
} from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { initialValue } from "../store/initial-values.js";
import type { Lens } from "../store/lenses.js";
import { nodeOf, type NodeOf } from "../store/nodes.js";
import type { Parts, View } from "../view/view.js";
import { emptiesOf, select } from "./select.js";

/** By handle, the member that was picked last. A value does not always show it, as an empty list does not. */
const picks = new WeakMap<View, Map<string, Member>>();

/** A union: a drop-down for its member, and then the usual widget of that member. */
export function oneOfWidget({ oneOf, inline }: NodeOf<"oneOf">, view: View, handle: Handle): Parts {
  const { store } = view;
  const { registry } = store.schema;
  const picked = memo(picks, view, () => new Map());
  const keyOf = (data: Data | undefined): Member | undefined => {
    if (data === undefined || data instanceof Invalid) return undefined;
    const last = picked.get(handle.id);
    const isLast = last && oneOf.members.includes(last) && mayBeOf(registry, oneOf, last, data);
    return isLast ? last : memberOfData(registry, oneOf, data);
  };
  const picker = select<Member>(view, handle, {
    keys: oneOf.members,
    label: ({ shape }) => describeShape(shape, 0),
    keyOf,
    describe: (data) => (data instanceof Invalid ? "Cannot be saved" : "Unknown"),
    pick(member) {
      const data = initialValue(nodeOf(member.shape, inline), store, handle.hints);
      picked.set(handle.id, member);
      return tagIfNeeded(registry, oneOf, member, data);
    },
  });
  const members = new Set(handle.values.map(keyOf));
  const [member] = members;
  // One template, so that the drop-down keeps the focus.
  const withPicker = (parts: Parts): Parts => ({
    ...parts,
    control: html`<span class="kind">${picker}</span>${parts.control}`,
  });
  if (!member || members.size > 1) return withPicker({});

  const node = nodeOf(member.shape, inline);
  const lens: Lens = {
    id: `|${member.tag}`,
    get: (whole) => (keyOf(whole) === member ? untagged(whole!) : undefined),
    set: (_, part) => tagIfNeeded(registry, oneOf, member, part),
  };
  const isSettled = node.shape === "choice" && node.options.length === 1;
  const label = `${handle.label} value`;
  const parts = isSettled ? {} : view.widget(handle.part(node, { lens, label }));
  // A type that only contains itself has nothing to pick.
  return oneOf.members.length + emptiesOf(handle).length === 1 ? parts : withPicker(parts);
}
