import { html, nothing, render } from "lit/html.js";
import type { Cvars } from "../../../runtime/cvars/index.js";
import { commonPrefix, complete, type Candidate, type Completion } from "./completion.js";
import type { History } from "./history.js";

const MAX_SHOWN = 8;

/** The line that is typed, and the completions under it. */
export class Prompt {
  readonly element: HTMLElement;
  readonly #input: HTMLInputElement;
  #completion: Completion | undefined;
  /** The index of the candidate that Tab has reached, or -1. */
  #chosen = -1;

  constructor(
    page: Document,
    private readonly cvars: Cvars,
    private readonly history: History,
    private readonly run: (line: string) => void,
  ) {
    this.element = page.createElement("div");
    this.element.className = "prompt";
    this.#render();
    this.#input = this.element.querySelector("input")!;
  }

  focus(): void {
    this.#input.focus({ preventScroll: true });
  }

  /** Returns whether the key was handled. */
  press(event: KeyboardEvent): boolean {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const input = this.#input;
    if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) this.#moved();
    if (ctrlKey || metaKey || altKey) return false;
    if ((input.getRootNode() as ShadowRoot).activeElement !== input) {
      if (key.length === 1) this.focus();
      return false;
    }
    if (key === "Tab") return this.#tab(shiftKey);
    if (key === "Enter") this.#enter([input.value]);
    else if (key === "ArrowUp" || key === "ArrowDown") {
      input.value = this.history.step(input.value, key === "ArrowUp");
    } else if (key !== "Escape") return false;
    this.#offer(undefined);
    return true;
  }

  #enter(lines: string[]): void {
    this.#input.value = "";
    for (const line of lines.filter((each) => each.trim())) {
      this.history.add(line);
      this.run(line);
    }
  }

  /** Completes the common prefix, then cycles through candidates. With none, Tab moves the focus. */
  #tab(isBack: boolean): boolean {
    if (this.#chosen < 0) {
      if (isBack) return false;
      this.#suggest();
    }
    if (!this.#completion) return false;
    const { start, candidates } = this.#completion;
    const common = commonPrefix(candidates);
    if (candidates.length === 1) {
      this.#accept(candidates[0]!);
    } else if (this.#chosen < 0 && start + common.length > this.#input.selectionStart!) {
      this.#put(common);
      this.#suggest();
    } else {
      this.#chosen = (this.#chosen + (isBack ? candidates.length - 1 : 1)) % candidates.length;
      this.#put(candidates[this.#chosen]!.text);
      this.#render();
    }
    return true;
  }

  #accept({ text }: Candidate): void {
    // A space after a `~` string would be part of it.
    this.#put(text.startsWith("~") ? text : `${text} `);
    this.#suggest();
  }

  #put(text: string): void {
    this.#input.setRangeText(text, this.#completion!.start, this.#input.selectionStart!, "end");
  }

  readonly #suggest = (): void => {
    const typed = this.#input.value.slice(0, this.#input.selectionStart!);
    const completion = typed.trim() ? complete(this.cvars, typed) : undefined;
    this.#offer(completion?.candidates.length ? completion : undefined);
  };

  #offer(completion: Completion | undefined): void {
    [this.#completion, this.#chosen] = [completion, -1];
    this.#render();
  }

  /** Hides the candidates when the caret moves, since they are for the word at the caret. */
  readonly #moved = (): void => this.#offer(undefined);

  /** A text box would join the lines of a pasted config file, so each is run instead. */
  readonly #paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.#input;
    this.#enter(
      (value.slice(0, selectionStart!) + text + value.slice(selectionEnd!)).split(/[\r\n]/),
    );
    this.#offer(undefined);
  };

  #render(): void {
    const candidates = this.#completion?.candidates ?? [];
    const first = Math.max(0, this.#chosen + 1 - MAX_SHOWN);
    const more = candidates.length - first - MAX_SHOWN;
    const options = candidates.slice(first, first + MAX_SHOWN).map((candidate, index) => {
      const isChosen = first + index === this.#chosen;
      return html`<div
        role="option"
        id=${isChosen ? "chosen" : nothing}
        aria-selected=${isChosen}
        @click=${() => this.#accept(candidate)}
      >
        <span>${candidate.text}</span><span class="value">${candidate.value}</span
        ><span class="help">${candidate.help}</span>
      </div>`;
    });
    const template = html`<input
        type="text"
        role="combobox"
        aria-label="Command"
        aria-autocomplete="list"
        aria-controls="candidates"
        aria-expanded=${options.length > 0}
        aria-activedescendant=${this.#chosen < 0 ? nothing : "chosen"}
        placeholder="Type a cvar, or help"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        enterkeyhint="send"
        @input=${this.#suggest}
        @paste=${this.#paste}
        @pointerdown=${this.#moved}
        @blur=${this.#moved}
      />
      <div class="candidates" ?hidden=${options.length === 0} @mousedown=${keepFocus}>
        <div role="listbox" id="candidates" aria-label="Completions">${options}</div>
        ${more > 0 ? html`<div class="more">and ${more} more</div>` : nothing}
      </div>`;
    render(template, this.element);
  }
}

function keepFocus(event: Event): void {
  event.preventDefault();
}
