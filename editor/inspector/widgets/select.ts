import { html, nothing, type TemplateResult } from "lit/html.js";
import { isUndefined, sameData, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { withState } from "../view/element.js";
import { describedBy, domId, isInvalid, type View } from "../view/view.js";
import { MIXED } from "./text-box.js";

/** A longer list of options is rendered only while its control has the focus. */
const MAX_OPTIONS = 100;

export interface Picker<Key> {
  keys: readonly Key[];
  label(key: Key): string;
  /** The key of a target's value. A value that matches none of `keys` is labelled by `describe`. */
  keyOf(data: Data): Key | undefined;
  describe(data: Data): string;
  /** Makes a target's new value. Called once for each target whose current key differs. */
  pick(key: Key, old: Data): Data;
  /** Picking the former key brings the whole value back, so a pick by the keyboard needs no Enter. */
  isReversible?: boolean;
}

/** The empty values, `null` or `undefined`, that the handle's field also accepts. */
export function emptiesOf({ parent, id }: Handle): Data[] {
  return parent?.id === id && parent.node.shape === "optional" ? parent.node.empties : [];
}

export function emptyLabel(handle: Handle, empty: Data, empties: Data[]): string {
  const { required, unstated } = handle.hints;
  return isUndefined(empty) && (required || unstated || empties.length > 1) ? "Not set" : "None";
}

/** Whether a drop-down renders all of its options now: it has few of them, or it has the focus. */
export function showsAllOptions(view: View, id: string, count: number): boolean {
  return count <= MAX_OPTIONS || view.root.activeElement?.id === id;
}

/** A native drop-down. The field's empty values come first among its options. */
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
  const count = showsAllOptions(view, id, keys.length) ? empties.length + keys.length : 0;
  const listed = count > 0 ? [...Array(count).keys()] : [current].filter((index) => index >= 0);
  const active = view.root.activeElement as HTMLElement | null;
  const selected = (isSelected: boolean): unknown =>
    withState(active?.id === id && active.dataset.pending ? {} : { selected: isSelected });
  const labelAt = (index: number): string =>
    index < empties.length
      ? emptyLabel(handle, empties[index]!, empties)
      : picker.label(keys[index - empties.length]!);
  const option = (index: number): TemplateResult =>
    html`<option data-index=${index} ${selected(index === current)}>${labelAt(index)}</option>`;
  const other =
    current < 0 && (mixed ? MIXED : values[0] === undefined ? "" : picker.describe(values[0]));
  return html`<select
    id=${id}
    class="${mixed ? "mixed" : ""} ${picker.isReversible && current >= 0 ? "" : "confirm"}"
    title=${current < 0 ? other : labelAt(current)}
    aria-label=${handle.label}
    aria-describedby=${describedBy(handle)}
    aria-invalid=${isInvalid(handle)}
    ?disabled=${handle.disabled}
    @focus=${() => keys.length > MAX_OPTIONS && view.render()}
    @change=${change}
  >
    ${
      other === false ? nothing : html`<option disabled ${selected(true)}>${other}</option>`
    }${listed.map(option)}
  </select>`;
}
