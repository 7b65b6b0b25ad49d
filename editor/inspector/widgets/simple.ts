import { html, nothing, type TemplateResult } from "lit/html.js";
import { live } from "lit/directives/live.js";
import { isUndefined } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { describedBy, domId, isInvalid, type Parts, type View } from "../view/view.js";
import { isDirty, MIXED, boxText, textBox } from "./text-box.js";

/** `checked` is `undefined` where the targets differ. */
export function checkbox(
  handle: Handle,
  checked: boolean | undefined,
  change: (checked: boolean) => void,
  label?: string,
): TemplateResult {
  const changed = (event: Event): void => change((event.target as HTMLInputElement).checked);
  return html`<input
    type="checkbox"
    id=${domId(handle, label && "has")}
    .checked=${live(checked ?? false)}
    .indeterminate=${live(checked === undefined)}
    aria-label=${label ?? handle.label}
    aria-describedby=${describedBy(handle)}
    ?disabled=${handle.disabled}
    @change=${changed}
  />`;
}

export function booleanWidget(handle: Handle): Parts {
  const checked = typeof handle.value === "boolean" ? handle.value : undefined;
  const box = checkbox(handle, checked, (next) => handle.edit(() => next));
  return {
    control: html`${box}${handle.mixed ? html`<span class="summary">${MIXED}</span>` : nothing}`,
  };
}

export function stringWidget(view: View, handle: Handle): Parts {
  const { value, values, hints } = handle;
  // A one-line box would drop the line breaks of a text that has them.
  const breaks = values.some((each) => typeof each === "string" && /[\r\n]/.test(each));
  // A focused box keeps its kind, since a swap with a textarea would lose the focus and the typing.
  const active = view.root.activeElement;
  const focused = active?.id === domId(handle) && (isDirty(active) || !breaks) ? active : undefined;
  return {
    control: textBox(view, handle, {
      text: typeof value === "string" ? value.replace(/\r\n?/g, "\n") : "",
      placeholder: isUndefined(value) ? "Not set" : undefined,
      multiline: focused
        ? focused.localName === "textarea"
        : breaks || hints.widget === "multiline" || hints.widget === "textarea",
      parse: (text) => text,
    }),
  };
}

/** A date in the user's time zone, as `datetime-local` shows it: without trailing zero parts. */
function localTime(date: Date): string {
  if (Number.isNaN(date.getTime())) return "";
  // Not by `getTimezoneOffset`, which drops the seconds that the zones of early years have.
  const shifted = new Date(0);
  shifted.setUTCFullYear(date.getFullYear(), date.getMonth(), date.getDate());
  shifted.setUTCHours(date.getHours(), date.getMinutes());
  shifted.setUTCSeconds(date.getSeconds(), date.getMilliseconds());
  return (shifted.toJSON() ?? "").replace(/(:00\.000|\.000|0*)Z$/, "");
}

export function dateWidget(view: View, handle: Handle): Parts {
  const text = typeof handle.value === "string" ? localTime(new Date(handle.value)) : "";
  // Every typed digit makes a date, so all typing until Enter or blur is one gesture.
  const input = (event: Event): void => {
    const date = new Date((event.target as HTMLInputElement).value);
    if (!Number.isNaN(date.getTime())) handle.preview(date.toISOString());
  };
  const finish = (event: Event): void => {
    if (event instanceof KeyboardEvent && event.key !== "Enter") return;
    handle.commit();
    if (text && !(event.target as HTMLInputElement).value)
      handle.setError("That is not a whole date and time");
  };
  // While part of the date is blank the control has no value, and a render must not refill it.
  const element = view.root.getElementById(domId(handle)) as HTMLInputElement | null;
  const blank = element && element === view.root.activeElement && !element.value;
  const control = html`<input
    type="datetime-local"
    id=${domId(handle)}
    step="any"
    max="9999-12-31T23:59"
    ${boxText(blank ? "" : text)}
    aria-label=${handle.label}
    aria-describedby=${describedBy(handle)}
    aria-invalid=${isInvalid(handle)}
    ?disabled=${handle.disabled}
    @input=${input}
    @blur=${finish}
    @keydown=${finish}
  />`;
  return {
    control: html`${control}${handle.mixed ? html`<span class="summary">${MIXED}</span>` : nothing}`,
  };
}
