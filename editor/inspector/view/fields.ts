import { html, nothing, type TemplateResult } from "lit/html.js";
import { memo } from "../../../runtime/internal.js";
import { matches, matchesItself } from "../store/filter.js";
import type { Handle } from "../store/handle.js";
import { members } from "../store/members.js";
import type { Row } from "../store/nodes.js";
import { icon } from "./icons.js";
import { isOpen, notes, row, toggle } from "./row.js";
import { describedBy, each, type View } from "./view.js";

type Member = [Row, Handle];

function member(view: View, [own, handle]: Member): unknown {
  if (view.rowBudget-- <= 0) return nothing;
  if (own.press) {
    return html`<div class="row action">
      <button
        aria-describedby=${describedBy(handle)}
        ?disabled=${handle.disabled}
        @click=${() => handle.press()}
      >
        ${handle.label}</button
      >${notes(handle, handle.problems)}
    </div>`;
  }
  const { words } = view;
  if (matchesItself(own, words)) view.words = [];
  const shown = row(view, handle);
  view.words = words;
  return shown;
}

function group(view: View, id: string, name: string, all: Member[]): TemplateResult {
  const keyOf = ([{ key }]: Member): string => key;
  const open = view.words.length > 0 || isOpen({ ...view, depth: 0 }, id);
  return html`<div class="group" role="group" aria-label=${name}>
    <button class="title" aria-expanded=${open} @click=${() => toggle(view, id, open)}>
      ${icon("fold")}${name}</button
    >${open ? each(all, keyOf, (one) => member(view, one)) : undefined}
  </div>`;
}

/**
 * The rows of an object that are visible and pass the filter, if any. A group is placed where its
 * first field would be, even a hidden one: a group that moved would lose the focus and the typing.
 */
export function fields(view: View, handle: Handle): unknown {
  const sections = new Map<string, Member[]>();
  for (const one of members(handle)) {
    const { key, options } = one[0];
    const section = memo(
      sections,
      options.group ? `group ${options.group}` : `field ${key}`,
      () => [],
    );
    if (matches(one, view.words)) section.push(one);
  }
  const shown = [...sections].filter(([, all]) => all[0]);
  if (!shown[0]) return undefined;
  return each(
    shown,
    ([section]) => section,
    ([section, all]) => {
      const name = all[0]![0].options.group;
      return name ? group(view, `${handle.id} ${section}`, name, all) : member(view, all[0]!);
    },
  );
}
