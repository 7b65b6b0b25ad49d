import { html, nothing, type TemplateResult } from "lit/html.js";
import { isUndefined } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { withState } from "../view/element.js";
import { describedBy, domId, type Parts, type View } from "../view/view.js";
import { isDirty, MIXED, textBox } from "./text-box.js";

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
    ${withState({ checked: checked ?? false, indeterminate: checked === undefined })}
    aria-label=${label ?? handle.label}
    aria-describedby=${describedBy(handle)}
    ?disabled=${handle.disabled}
    @change=${changed}
  />`;
}

/** For a control that has no placeholder to say it. */
function withMixed(handle: Handle, control: TemplateResult): Parts {
  return {
    control: html`${control}${handle.mixed ? html`<span class="summary">${MIXED}</span>` : nothing}`,
  };
}

export function booleanWidget(handle: Handle): Parts {
  const checked = typeof handle.value === "boolean" ? handle.value : undefined;
  return withMixed(
    handle,
    checkbox(handle, checked, (next) => handle.edit(() => next)),
  );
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
  const box = textBox(view, handle, {
    text: typeof handle.value === "string" ? localTime(new Date(handle.value)) : "",
    isDate: true,
    parse(text) {
      const date = new Date(text);
      // The hour that the clocks skip in spring would become the next one.
      if (text && localTime(date).startsWith(text.slice(0, 16))) return date.toISOString();
      throw new Error("That is not a whole date and time");
    },
  });
  return withMixed(handle, box);
}
