import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { isUndefined, sameData, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { describedBy, domId, isInvalid, type View } from "../view/view.js";
import { MIXED } from "./text-box.js";

/** More options than this are made only while their control has the focus. */
const MANY = 100;

export interface Picker<Key> {
  /** What the control can be set to. */
  keys: readonly Key[];
  label(key: Key): string;
  /** Which of them a target's value is. Something that is none of them is shown by `describe`. */
  keyOf(data: Data): Key | undefined;
  describe(data: Data): string;
  /** A target's new value. It is asked once for each target that has another key. */
  pick(key: Key, old: Data): Data;
}

/** The `null` and `undefined` that the handle's place also takes. */
export function emptiesOf({ parent, id }: Handle): Data[] {
  return parent?.id === id && parent.node.shape === "optional" ? parent.node.empties : [];
}

export function emptyLabel(handle: Handle, empty: Data, empties: Data[]): string {
  return isUndefined(empty) && (handle.hints.required || empties.length > 1) ? "Not set" : "None";
}

/** Whether the control with this id has the focus, or is short enough to list all its options without it. */
export function listsAll(view: View, id: string, count: number): boolean {
  return count <= MANY || view.root.activeElement?.id === id;
}

/** A native drop-down. Its options have the place's empty values first. */
export function select<Key>(view: View, handle: Handle, picker: Picker<Key>): TemplateResult {
  const empties = emptiesOf(handle);
  const { keys } = picker;
  const indexOf = (data: Data | undefined): number => {
    const empty = empties.findIndex((each) => sameData(each, data));
    if (empty >= 0 || data === undefined) return empty;
    const at = keys.indexOf(picker.keyOf(data)!);
    return at < 0 ? -1 : empties.length + at;
  };
  const { values } = handle;
  const indexes = new Set(values.map(indexOf));
  const mixed = indexes.size > 1 || (indexes.has(-1) && handle.mixed);
  const current = mixed ? -1 : [...indexes][0]!;
  const change = (event: Event): void => {
    const index = Number((event.target as HTMLSelectElement).selectedOptions[0]!.dataset.index);
    handle.edit((old) => {
      if (indexOf(old) === index) return old;
      return index < empties.length
        ? empties[index]!
        : picker.pick(keys[index - empties.length]!, old);
    });
  };

  const id = domId(handle);
  const all = Array.from(
    { length: listsAll(view, id, keys.length) ? empties.length + keys.length : 0 },
    (_, index) => index,
  );
  const listed = all.length > 0 ? all : [current].filter((index) => index >= 0);
  const option = (index: number): TemplateResult => {
    const label =
      index < empties.length
        ? emptyLabel(handle, empties[index]!, empties)
        : picker.label(keys[index - empties.length]!);
    return html`<option data-index=${index} .selected=${live(index === current)}>${label}</option>`;
  };
  const other =
    current < 0 && (mixed ? MIXED : values[0] === undefined ? "" : picker.describe(values[0]));
  return html`<select
    id=${id}
    class=${mixed ? "mixed" : nothing}
    aria-label=${handle.label}
    aria-describedby=${describedBy(handle)}
    aria-invalid=${isInvalid(handle)}
    ?disabled=${handle.disabled}
    @focus=${() => keys.length > MANY && view.render()}
    @change=${change}
  >
    ${
      other === false ? nothing : html`<option disabled .selected=${live(true)}>${other}</option>`
    }${listed.map(option)}
  </select>`;
}
