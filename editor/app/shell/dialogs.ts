import { html, render } from "lit";
import { deleteDocument, nameFault } from "../../../world/internal.js";
import { freeName } from "../store/documents.js";
import type { Editor } from "../store/editor.js";

/**
 * Shows a modal dialog, and returns the label of the button that was pressed, or "" for Escape. The
 * first button is the one that Enter presses, so it must be harmless.
 */
export function ask(title: string, body: unknown, buttons: readonly string[]): Promise<string> {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "dialog raised";
  dialog.ariaLabel = title;
  const button = (label: string, index: number): unknown =>
    html`<button
      class=${index === 0 ? "button primary" : "button"}
      value=${label}
      ?formnovalidate=${index > 0}
    >
      ${label}
    </button>`;
  render(
    html`<form method="dialog">
      <h2>${title}</h2>
      ${body}
      <footer>${buttons.map(button)}</footer>
    </form>`,
    dialog,
  );
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) => {
    const end = (answer: string): void => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    dialog.onsubmit = (event) => {
      event.preventDefault();
      end((event.submitter as HTMLButtonElement).value);
    };
    dialog.onclose = () => end("");
  });
}

export function bulletList(intro: string, items: readonly string[]): unknown {
  const more = items.length > 8 ? [`and ${items.length - 8} more`] : [];
  return html`<p>${intro}</p>
    <ul>
      ${[...items.slice(0, 8), ...more].map((item) => html`<li>${item}</li>`)}
    </ul>`;
}

/** Asks to confirm a removal, and lists the documents that use the removed thing. */
export async function confirmRemoval(
  verb: string,
  name: string,
  users: readonly string[],
): Promise<boolean> {
  const body =
    users.length > 0
      ? bulletList("These documents use it, and will have problems without it:", users)
      : html`<p>No other document uses it.</p>`;
  return (await ask(`${verb} ${name}?`, body, ["Cancel", verb])) === verb;
}

/** Asks for an unused document name, and calls `use` with it unless it is still `current`. */
export async function askName(
  editor: Editor,
  [title, verb]: [title: string, verb: string],
  suggestion: string | { current: string },
  use: (name: string) => unknown,
): Promise<void> {
  const current = typeof suggestion === "string" ? undefined : suggestion.current;
  let name = current ?? freeName(editor, suggestion as string);
  const others = deleteDocument(editor.documents, current ?? "");
  const check = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    name = input.value.trim();
    const fault = name === current ? "" : String(nameFault(others, name) ?? "");
    input.setCustomValidity(fault);
    input.form!.querySelector(".fault")!.textContent = fault;
  };
  const body = html`<label class="field"
      >Name<input
        type="text"
        spellcheck="false"
        .value=${name}
        @input=${check}
        @invalid=${(event: Event) => event.preventDefault()}
    /></label>
    <p class="fault" role="alert"></p>`;
  if ((await ask(title, body, [verb, "Cancel"])) === verb && name !== current) await use(name);
}
