import { html } from "lit/html.js";
import { hasFlag, namesOfMask, readMask, withFlag, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import type { NodeOf } from "../store/nodes.js";
import { withState } from "../view/element.js";
import { describedBy, domId, type Parts, type View } from "../view/view.js";
import { MIXED } from "./text-box.js";

/** With more members than this, the checkboxes start folded away. */
const MOST_OPEN = 16;

/** A mask: its names beside the label, and under them a checkbox for each member. */
export function flagsWidget({ choice }: NodeOf<"flags">, view: View, handle: Handle): Parts {
  const members = ([...choice.options] as [string, number][]).filter(([, value]) => value !== 0);
  const maskOf = (data: Data | undefined): number => readMask(data, choice)?.mask ?? 0;
  const namesOf = (mask: number): string[] => namesOfMask(mask, choice.options);
  const isMember = (name: string): boolean => choice.options.has(name);

  const box = (
    label: string,
    test: (mask: number) => boolean,
    set: (mask: number, isSet: boolean) => Data,
  ): unknown => {
    const states = new Set(handle.values.map((data) => test(maskOf(data))));
    const changed = ({ target }: Event): unknown => {
      const { checked } = target as HTMLInputElement;
      return handle.edit((old) => set(maskOf(old), checked));
    };
    return html`<label title=${label}
      ><input
        type="checkbox"
        ${withState({ checked: !states.has(false), indeterminate: states.size > 1 })}
        aria-describedby=${describedBy(handle)}
        ?disabled=${handle.disabled}
        @change=${changed}
      /><span>${label}</span></label
    >`;
  };
  const hasOthers = (mask: number): boolean => !namesOf(mask).every(isMember);
  const dropOthers = (mask: number): Data => {
    // This checkbox is about to go, and the focus with it.
    view.root.getElementById(domId(handle, "grip"))?.focus();
    return namesOf(mask).filter(isMember);
  };
  const body = (): unknown =>
    html`<div class="flags">
      ${members.map(([name, value]) =>
        box(
          name,
          (mask) => hasFlag(mask, value),
          (mask, isSet) => namesOf(withFlag(mask, value, isSet)),
        ),
      )}${handle.values.map(maskOf).some(hasOthers) ? box("Other bits", hasOthers, dropOthers) : undefined}
    </div>`;

  const flags = readMask(handle.value, choice);
  const names = flags && [...namesOf(flags.mask), ...flags.unknown];
  const summary = handle.mixed ? MIXED : names ? names.join(", ") || "None" : "Cannot be saved";
  return {
    control: html`<span class="summary" title=${summary}>${summary}</span>`,
    mark: flags?.unknown.length ? "Unknown" : undefined,
    body,
    closed: members.length > MOST_OPEN,
  };
}
