import { html, noChange, nothing, type ElementPart, type TemplateResult } from "lit/html.js";
import { Directive, directive } from "lit/directive.js";
import { reason, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { describedBy, domId, isInvalid, type View } from "../view/view.js";

type Box = HTMLInputElement | HTMLTextAreaElement;

export const MIXED = "Mixed";

/** The boxes that hold typing which has not been applied yet. */
const dirty = new WeakSet<Element>();

export function isDirty(element: Element): boolean {
  return dirty.has(element);
}

class BoxText extends Directive {
  render(_text: string, _whole?: string): unknown {
    return noChange;
  }

  override update(part: ElementPart, [short, whole = short]: [string, string?]): unknown {
    const box = part.element as Box;
    const focused = (box.getRootNode() as ShadowRoot).activeElement === box;
    const text = focused ? whole : short;
    if (dirty.has(box) || box.value === text) return noChange;
    const { selectionStart: start, selectionEnd: end } = box;
    const all = start === 0 && end === box.value.length;
    box.value = text;
    if (focused && start !== null) box.setSelectionRange(start, all ? text.length : end);
    return noChange;
  }
}

/** Sets a box's text, unless the user is typing in it, and keeps its selection. */
export const boxText = directive(BoxText);

export interface TextBox {
  text: string;
  /** Shown instead while the box has the focus. */
  exactText?: string;
  /** Throws an error that says why the text is refused. */
  parse(text: string): Data;
  placeholder?: string | undefined;
  multiline?: boolean;
  /** Makes the box a spin button: the up and down keys call this with a number of steps. */
  step?: (count: number) => void;
  now?: number | undefined;
}

/** Typing is applied on Enter or on leaving the box, and Escape drops it. */
export function textBox(view: View, handle: Handle, box: TextBox): TemplateResult {
  const apply = ({ currentTarget }: Event): void => {
    const element = currentTarget as Box;
    if (dirty.delete(element)) {
      try {
        const data = box.parse(element.value);
        handle.edit(() => data);
      } catch (error) {
        handle.setError(reason(error));
      }
    }
  };
  const leave = (event: Event): void => {
    apply(event);
    if (box.step) handle.commit();
  };
  const down = (event: KeyboardEvent): void => {
    const count =
      box.step &&
      !event.altKey &&
      { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[event.key];
    const enters = event.key === "Enter" && (!box.multiline || event.ctrlKey || event.metaKey);
    if (event.isComposing) return;
    if (event.key === "Escape") {
      dirty.delete(event.currentTarget as Box);
      view.store.errors.delete(handle.rowId);
      view.render();
    } else if (enters || count) {
      event.preventDefault();
      apply(event);
      if (count) box.step!(event.shiftKey ? count * 10 : count);
    }
  };
  // A key that is held down is one gesture.
  const up = (): unknown => box.step && !view.abortDrag && handle.commit();
  const input = (event: Event): unknown => dirty.add(event.currentTarget as Box);
  const focus = (): unknown => box.exactText !== box.text && box.exactText && view.render();
  const placeholder = handle.mixed ? MIXED : (box.placeholder ?? nothing);
  const { min, max } = handle.hints;
  return box.multiline
    ? html`<textarea
        id=${domId(handle)}
        rows="3"
        ${boxText(box.text)}
        placeholder=${placeholder}
        aria-label=${handle.label}
        aria-describedby=${describedBy(handle)}
        aria-invalid=${isInvalid(handle)}
        ?disabled=${handle.disabled}
        @input=${input}
        @change=${apply}
        @blur=${apply}
        @keydown=${down}
      ></textarea>`
    : html`<input
        id=${domId(handle)}
        type="text"
        autocomplete="off"
        spellcheck="false"
        ${boxText(box.text, box.exactText)}
        placeholder=${placeholder}
        role=${box.step ? "spinbutton" : nothing}
        aria-valuenow=${box.now ?? nothing}
        aria-valuemin=${(box.step && min) ?? nothing}
        aria-valuemax=${(box.step && max) ?? nothing}
        aria-label=${handle.label}
        aria-describedby=${describedBy(handle)}
        aria-invalid=${isInvalid(handle)}
        ?disabled=${handle.disabled}
        @input=${input}
        @change=${apply}
        @focus=${focus}
        @blur=${leave}
        @keydown=${down}
        @keyup=${up}
      />`;
}
