import { html, render } from "lit";
import { inWords, type ClassBinding } from "../../../runtime/internal.js";
import { popup, type Anchor } from "../../inspector/internal.js";
import type { Editor } from "../store/editor.js";

export interface Option {
  label: string;
  /** Shown beside the label, and searched too. */
  detail?: string;
  tooltip?: string | undefined;
  pick(): unknown;
}

/** Returns a test for whether a text contains every word of `query`. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

/** A list to choose from, with a search box. */
export function openPicker(anchor: Anchor, title: string, all: readonly Option[], none = ""): void {
  const picker = popup("picker", anchor, (element, close) => {
    let [shown, current] = [all, 0];
    const choose = (option: Option | undefined): void => {
      if (!option) return;
      close();
      option.pick();
    };
    const search = (event: Event): void => {
      const matches = matcher((event.target as HTMLInputElement).value);
      const named = all.filter(({ label }) => matches(label));
      const rest = all.filter((o) => !named.includes(o) && matches(`${o.label} ${o.detail ?? ""}`));
      [shown, current] = [[...named, ...rest], 0];
      draw();
    };
    const key = (event: KeyboardEvent): void => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Enter") choose(shown[current]);
      else if (event.key === "Escape") close();
      else if (step) current = Math.max(0, Math.min(current + step, shown.length - 1));
      else return;
      event.preventDefault();
      draw();
      element.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
    };
    const entry = (option: Option, index: number): unknown =>
      html`<div
        role="option"
        id="option-${index}"
        aria-label=${option.label}
        aria-selected=${index === current}
        title=${option.tooltip ?? ""}
        @click=${() => choose(option)}
      >
        <span>${option.label}</span><small>${option.detail}</small>
      </div>`;
    const draw = (): unknown =>
      render(
        html`<input
            type="text"
            role="combobox"
            aria-label=${title}
            aria-expanded="true"
            aria-controls="options"
            aria-activedescendant="option-${current}"
            placeholder="${title}…"
            @input=${search}
            @keydown=${key}
          />
          <div id="options" role="listbox" aria-label=${title}>${shown.map(entry)}</div>
          <p class="empty" ?hidden=${shown.length > 0}>
            ${all.length > 0 ? "Nothing matches." : none}
          </p>`,
        element,
      );
    draw();
  });
  picker.querySelector("input")!.focus();
}

/** The classes that can be made for a field of these types. */
export function classesFor({ schema }: Editor, types: string[]): ClassBinding[] {
  return schema.concrete(types, false).map((id) => schema.registry.find(id)!);
}

export function pickClass(
  { schema }: Editor,
  anchor: Anchor,
  title: string,
  classes: readonly ClassBinding[],
  pick: (binding: ClassBinding) => unknown,
  wanted = "class of this kind",
): void {
  const options = classes.map((binding) => ({
    label: schema.label(binding.id),
    detail: inWords(binding.kind),
    tooltip: schema.tooltip(binding.id),
    pick: () => pick(binding),
  }));
  options.sort((a, b) => a.label.localeCompare(b.label));
  openPicker(anchor, title, options, `The project's code has no ${wanted} yet.`);
}
