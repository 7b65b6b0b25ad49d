import { html, nothing, type TemplateResult } from "lit/html.js";
import { isUndefined, type Data } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import type { NodeOf, NumberType } from "../store/nodes.js";
import {
  addSteps,
  clamp,
  formatNumber,
  isWhole,
  numberData,
  numberOf,
  parseNumber,
  sliderRange,
  stepOf,
} from "../store/numbers.js";
import { trackPointer } from "../view/drag.js";
import { withState } from "../view/element.js";
import type { Parts, View } from "../view/view.js";
import { fittedBox, type TextBox } from "./text-box.js";

function typeOf(handle: Handle): NumberType {
  return (handle.node as NodeOf<"number">).type;
}

function stepped(handle: Handle, old: Data | undefined, count: number, fine = false): Data {
  const [type, { hints }] = [typeOf(handle), handle];
  const step = stepOf(hints, type);
  const size = fine && !isWhole(type) && !hints.step ? Number((step / 10).toPrecision(1)) : step;
  return numberData(clamp(addSteps(numberOf(old) ?? 0, count, size), hints, type), type);
}

/** Dragging sideways changes each target's own value. Shift is ten times faster, and Alt finer. */
export function scrub(view: View, handle: Handle): (down: PointerEvent) => void {
  return (down) => {
    const pixels = isWhole(typeOf(handle)) || handle.hints.step ? 4 : 2;
    let [last, travelled] = [down.clientX, 0];
    trackPointer(view, handle, down, ({ clientX, shiftKey }) => {
      travelled += (clientX - last) * (shiftKey ? 10 : 1);
      last = clientX;
      handle.preview((start) =>
        stepped(handle, start, Math.trunc(travelled / pixels), down.altKey),
      );
    });
  };
}

export function numberBox(view: View, handle: Handle, unit = handle.hints.unit): TemplateResult {
  const type = typeOf(handle);
  const value = numberOf(handle.value);
  const box: TextBox = {
    text: value === undefined ? "" : formatNumber(value),
    exactText: value === undefined ? "" : formatNumber(value, true),
    now: Number.isFinite(Number(value)) ? Number(value) : undefined,
    placeholder: isUndefined(handle.value) ? "Not set" : undefined,
    parse: (text) => numberData(parseNumber(text, type, handle.hints.unit), type),
    step(count) {
      view.store.preview(handle, (_, index) => stepped(handle, handle.values[index], count));
    },
  };
  return fittedBox(view, handle, box, unit);
}

function slider(view: View, handle: Handle, [from, to]: [number, number]): TemplateResult {
  const type = typeOf(handle);
  const step = stepOf(handle.hints, type);
  const start = isWhole(type) ? Math.ceil(from) : from;
  const value = Number(numberOf(handle.value) ?? start);
  const share = Math.max(0, Math.min(1, (value - start) / (to - start) || 0));
  const input = (event: Event): void => {
    const range = event.currentTarget as HTMLInputElement;
    // After Escape, the browser goes on dragging the thumb until the button is let go.
    if (range.dataset.aborted) view.render();
    else handle.preview(numberData(range.valueAsNumber, type));
  };
  const down = (event: PointerEvent): void => {
    const { dataset, ownerDocument: page } = event.currentTarget as HTMLElement;
    const listeners = new AbortController();
    view.store.finish();
    view.abortDrag = () => (dataset.aborted = "true");
    const end = (): void => {
      listeners.abort();
      view.abortDrag = undefined;
      handle.commit();
      setTimeout(() => delete dataset.aborted);
    };
    for (const name of ["pointerup", "pointercancel"]) {
      page.addEventListener(name, end, { signal: listeners.signal });
    }
  };
  // A key that is held down changes the value many times, and is one gesture.
  const key = ({ currentTarget, type: name }: Event): void => {
    const { dataset } = currentTarget as HTMLElement;
    if (name === "keydown") dataset.held = "true";
    else if (dataset.held) {
      delete dataset.held;
      if (!view.abortDrag) handle.commit();
    }
  };
  const change = ({ currentTarget }: Event): unknown =>
    (currentTarget as HTMLElement).dataset.held || handle.commit();
  return html`<input
    type="range"
    min=${start}
    max=${to}
    step=${step}
    ${withState({ value: String(value) })}
    .style=${`--share:${share}`}
    aria-label="${handle.label} slider"
    ?disabled=${handle.disabled}
    @pointerdown=${down}
    @input=${input}
    @change=${change}
    @keydown=${key}
    @keyup=${key}
    @blur=${key}
  />`;
}

export function numberWidget(view: View, handle: Handle): Parts {
  const range = sliderRange(handle.hints);
  return {
    control: html`${range ? slider(view, handle, range) : nothing}${numberBox(view, handle)}`,
    scrub: scrub(view, handle),
  };
}
