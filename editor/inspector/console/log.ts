type Level = "info" | "warning" | "error" | "typed";

const MAX_LINES = 1000;
const MAX_LINE_LENGTH = 10_000;

/** The console's output. Adding to it measures nothing, so a game may do so on every frame. */
export class Log {
  readonly element: HTMLElement;
  readonly #lines: HTMLElement;
  #last: { text: string; level: Level; line: HTMLElement; count: number } | undefined;

  constructor(private readonly document: Document) {
    const properties = { className: "log", role: "log", ariaLabel: "Output", tabIndex: 0 };
    this.element = Object.assign(document.createElement("div"), properties);
    this.#lines = this.element.appendChild(document.createElement("div"));
  }

  add(text: string, level: Level): void {
    const last = this.#last;
    if (last?.text === text && last.level === level && level !== "typed" && text.trim()) {
      last.line.dataset.count = String(++last.count);
      return;
    }
    const line = this.#lines.appendChild(this.document.createElement("div"));
    line.className = `line ${level}`;
    line.textContent = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
    this.#last = { text, level, line, count: 1 };
    if (this.#lines.childElementCount > MAX_LINES) this.#lines.firstElementChild!.remove();
  }

  clear(): void {
    this.#lines.replaceChildren();
    this.#last = undefined;
  }

  page(up: boolean): void {
    this.element.scrollTop += this.element.clientHeight * (up ? -0.9 : 0.9);
  }

  /** The log is laid out with `column-reverse`, so a `scrollTop` of 0 is its end. */
  showEnd(): void {
    this.element.scrollTop = 0;
  }
}
