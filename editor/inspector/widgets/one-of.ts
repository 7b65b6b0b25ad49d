import { html } from "lit/html.js";
import {
  Invalid,
  memo,
  untagged,
  type Data,
  type Member,
  type OneOf,
} from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { initialValue } from "../store/initial-values.js";
import type { Lens } from "../store/lenses.js";
import { nodeOf, type NodeOf } from "../store/nodes.js";
import { row } from "../view/row.js";
import type { Parts, View } from "../view/view.js";
import { emptiesOf, select } from "./select.js";

/** By handle, the member that was picked last. A value does not always show it, as an empty list does not. */
const picks = new WeakMap<View, Map<string, Member>>();

/** The shapes whose controls need a whole row. */
const WIDE = ["value", "tuple", "date"];

/** A member's type, or just its kind where the type is too long to spell, as in JSON's `list` and `object`. */
function labelOf(oneOf: OneOf, member: Member): string {
  const [{ shape, tag }, text] = [member, oneOf.describe(member)];
  return text.includes("…") && shape[0] !== "indexed" ? tag : text;
}

/** A union: a drop-down for its member, and then the usual widget of that member. */
export function oneOfWidget({ oneOf, inline }: NodeOf<"oneOf">, view: View, handle: Handle): Parts {
  const { store } = view;
  const { registry } = store.schema;
  const picked = memo(picks, view, () => new Map());
  const keyOf = (data: Data | undefined): Member | undefined => {
    if (data === undefined || data instanceof Invalid) return undefined;
    const last = picked.get(handle.id);
    const isLast = last && oneOf.members.includes(last) && oneOf.mayBeOf(registry, last, data);
    return isLast ? last : oneOf.memberOfData(registry, data);
  };
  const picker = select<Member>(view, handle, {
    keys: oneOf.members,
    label: (member) => labelOf(oneOf, member),
    keyOf,
    describe: (data) => (data instanceof Invalid ? "Cannot be saved" : "Unknown"),
    pick(member) {
      const data = initialValue(nodeOf(member.shape, inline), store, handle.hints);
      picked.set(handle.id, member);
      return oneOf.tagIfNeeded(registry, member, data);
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
    set: (_, part) => oneOf.tagIfNeeded(registry, member, part),
  };
  const isSettled = node.shape === "choice" && node.options.length === 1;
  const label = `${handle.label} value`;
  if (WIDE.includes(node.shape)) {
    return withPicker({ body: () => row(view, handle.part(node, { lens, label, item: true })) });
  }
  const parts = isSettled ? {} : view.widget(handle.part(node, { lens, label }));
  // A type that only contains itself has nothing to pick.
  return oneOf.members.length + emptiesOf(handle).length === 1 ? parts : withPicker(parts);
}
