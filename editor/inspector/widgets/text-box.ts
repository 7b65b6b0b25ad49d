import { html, nothing, type TemplateResult } from "lit/html.js";
import { reason, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { withElement } from "../view/element.js";
import { describedBy, domId, isInvalid, type View } from "../view/view.js";

export const MIXED = "Mixed";

/** Typing that is not the value yet. */
interface Draft {
  /** It has been tried since the last key. */
  isTried?: boolean;
  /** Why it was refused, with the objects and the value's text at that time. */
  refusal?: [message: string, targets: readonly object[], text: string];
}

const drafts = new WeakMap<object, Draft>();

/** Whether a box holds typing that has not been applied. */
export function isDirty(element: Element | null): boolean {
  return drafts.has(element!);
}

export interface TextBox {
  text: string;
  /** Shown instead while the box has the focus. */
  exactText?: string;
  /** Throws an error that says why the text is refused. */
  parse(text: string): Data;
  placeholder?: string | undefined;
  multiline?: boolean;
  /** Makes the box a date control, whose value follows the typing while that is a date. */
  isDate?: boolean;
  /** Makes the box a spin button: the up and down keys call this with a number of steps. */
  step?: (count: number) => void;
  now?: number | undefined;
}

function isShown(handle: Handle | undefined): boolean {
  return !handle || (handle.visible && isShown(handle.parent));
}

/**
 * Typing is applied on Enter or on leaving the box, and Escape drops it. Text that is refused stays
 * to be mended, until the value changes in another way.
 */
export function textBox(view: View, handle: Handle, box: TextBox): TemplateResult {
  const { root, store } = view;
  const { text, exactText = text, isDate, step } = box;
  const id = domId(handle);
  /** The box of the last render, and then of this one. */
  let element = root.getElementById(id) as HTMLInputElement;
  const [problem, targets, refusedAt] = drafts.get(element)?.refusal ?? [];
  const isRefused =
    targets === handle.targets && (refusedAt === text || root.activeElement === element);
  if (isRefused) view.rowProblems.push(problem!);
  else if (problem) drafts.delete(element);

  /** Sets the text, unless the user has typed another, and keeps the selection. */
  const show = (shown: HTMLInputElement): void => {
    element = shown;
    const isFocused = root.activeElement === element;
    const { selectionStart: start, selectionEnd: end, value } = element;
    const next = isFocused ? exactText : text;
    if (isDirty(element) || value === next) return;
    element.value = next;
    if (isFocused && start !== null)
      element.setSelectionRange(start, start === 0 && end === value.length ? next.length : end);
  };
  const apply = (): void => {
    const draft = drafts.get(element);
    if (!draft || draft.isTried) return;
    draft.isTried = true;
    let message: string | undefined;
    try {
      // A box that `showIf` or `enableIf` takes away loses the focus with half of its text.
      if (isShown(handle) && !handle.disabled) {
        const data = box.parse(element.value);
        if (!handle.edit(() => data)) message = store.errors.get(handle.rowId);
      }
    } catch (error) {
      message = reason(error);
    }
    if (message) {
      draft.refusal = [message, handle.targets, text];
      store.errors.delete(handle.rowId);
    } else drafts.delete(element);
    view.render();
  };
  const input = (): void => {
    // Firefox sends one more `input` from a date control that has lost the focus.
    if (isDate && root.activeElement !== element && isDirty(element)) return;
    drafts.set(element, {});
    if (isDate) {
      try {
        if (handle.preview(box.parse(element.value))) drafts.delete(element);
      } catch {
        handle.cancel();
      }
    }
    if (isRefused) view.render();
  };
  // The focus decides between the two texts.
  const focus = (): unknown => exactText !== text && view.render();
  const leave = (): void => {
    // A date control tells of no input until its value changes, and half a date has none.
    if (element.validity.badInput && !isDirty(element)) input();
    apply();
    if (step || isDate) handle.commit();
    focus();
  };
  const down = (event: KeyboardEvent): void => {
    const { key } = event;
    const count =
      step && !event.altKey && { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[key];
    if (event.isComposing) return;
    if (key === "Escape") {
      // With nothing to drop, the key is left to a dialog around the panel.
      if (!drafts.delete(element) && !store.errors.delete(handle.rowId)) return;
    } else if (key === "Enter" && (!box.multiline || event.ctrlKey || event.metaKey)) {
      if (isRefused) drafts.set(element, {});
      leave();
    } else if (count) {
      apply();
      drafts.delete(element);
      step(event.shiftKey ? count * 10 : count);
    } else return;
    event.preventDefault();
    if (key === "Escape") view.render();
  };
  // A key that is held down is one gesture.
  const up = (): unknown => step && !view.abortDrag && handle.commit();
  const placeholder = handle.mixed ? MIXED : (box.placeholder ?? nothing);
  const invalid = isRefused || isInvalid(handle);
  const { min, max } = handle.hints;
  return box.multiline
    ? html`<textarea
        id=${id}
        rows="3"
        ${withElement(show)}
        placeholder=${placeholder}
        aria-label=${handle.label}
        aria-describedby=${describedBy(handle)}
        aria-invalid=${invalid}
        ?disabled=${handle.disabled}
        @input=${input}
        @change=${apply}
        @blur=${apply}
        @keydown=${down}
      ></textarea>`
    : html`<input
        id=${id}
        type=${isDate ? "datetime-local" : "text"}
        step=${isDate ? "any" : nothing}
        max=${isDate ? "9999-12-31T23:59" : nothing}
        autocomplete="off"
        spellcheck="false"
        ${withElement(show)}
        title=${exactText}
        placeholder=${placeholder}
        role=${step ? "spinbutton" : nothing}
        aria-valuenow=${box.now ?? nothing}
        aria-valuemin=${(step && min) ?? nothing}
        aria-valuemax=${(step && max) ?? nothing}
        aria-label=${handle.label}
        aria-describedby=${describedBy(handle)}
        aria-invalid=${invalid}
        ?disabled=${handle.disabled}
        @input=${input}
        @change=${isDate ? nothing : apply}
        @focus=${focus}
        @blur=${leave}
        @keydown=${down}
        @keyup=${up}
      />`;
}

/** Adds a text's outline to those that a box has room for. All digits are equally wide. */
function makeRoom({ dataset }: HTMLElement, text: string): void {
  const [sizes, outline] = [dataset.sizes ?? "", text.replace(/\d/g, "0")];
  if (!sizes.includes(outline)) dataset.sizes = `${sizes}\n${outline}`;
}

/**
 * A text box that is wide enough for its text and its unit, since a cut number reads as another.
 * It grows and never shrinks, so that rows stay in place while a game changes their values.
 */
export function fittedBox(view: View, handle: Handle, box: TextBox, unit?: string): TemplateResult {
  const fit = (span: HTMLElement): void => {
    // Without its last decimals an exact number is still near its value. Without its exponent it is not.
    const needsExact = box.text.includes("e") && span.contains(view.root.activeElement);
    makeRoom(span, (needsExact && box.exactText) || box.text);
  };
  const input = ({ currentTarget, target }: Event): void =>
    makeRoom(currentTarget as HTMLElement, (target as HTMLInputElement).value);
  return html`<span class="number" ${withElement(fit)} @input=${input}
    >${textBox(view, handle, box)}${unit ? html`<span class="unit">${unit}</span>` : nothing}</span
  >`;
}
