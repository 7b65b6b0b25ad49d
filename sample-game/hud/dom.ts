/** Strings among the children become text, never markup: they come from the content. */
export function box(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** A part of the HUD that is built anew only when what it shows has changed. */
export class Panel {
  readonly element: HTMLElement;
  #shown: string | undefined;

  constructor(className: string) {
    this.element = box("div", className);
  }

  /** Without a `state` it fades away. */
  show<State>(
    state: State | false | null | undefined,
    build: (state: State) => (Node | string)[],
  ): void {
    const shown = state ? JSON.stringify(state) : "";
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.element.classList.toggle("gone", !state);
    if (state) this.element.replaceChildren(...build(state));
  }
}
