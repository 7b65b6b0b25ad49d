import { html, nothing, type TemplateResult } from "lit";
import type { View } from "./view.js";

export interface MenuItem {
  label: string;
  keys?: string | undefined;
  /** Falsy while the item is disabled. */
  run: (() => unknown) | undefined | false;
}

export function menuButton({ label, keys, run }: MenuItem, close: () => void): TemplateResult {
  const click = (): void => {
    close();
    if (run) run();
  };
  return html`<button type="button" role="menuitem" ?disabled=${!run} @click=${click}>
    ${label}${keys ? html`<kbd aria-hidden="true">${keys}</kbd>` : nothing}
  </button>`;
}

/** Handles a menu's `keydown`: arrows, Home and End move the focus, and Escape and Tab close it. */
export function navigateMenu(event: KeyboardEvent, close: () => void): void {
  const items = [...(event.currentTarget as Element).querySelectorAll("button:enabled")];
  const at = items.indexOf(event.target as Element);
  const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
  if (next !== undefined) (items.at(next % items.length) as HTMLElement | undefined)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") close();
  else return;
  event.preventDefault();
}

/** Handles `contextmenu`. Where that fires on press, `open` waits, or the release would dismiss it. */
export function contextMenuAt(event: MouseEvent, open: () => void): void {
  event.preventDefault();
  if (event.buttons === 0) open();
  else addEventListener("pointerup", () => setTimeout(open), { once: true });
}

/** The panel's one menu, which any row can open. */
export class Menu {
  #items: MenuItem[] = [];
  #opener: HTMLElement | undefined;

  open(view: View, opener: HTMLElement, items: MenuItem[], at?: MouseEvent): void {
    this.#items = items;
    this.#opener = opener;
    view.render();
    const menu = view.root.querySelector<HTMLElement>(".menu")!;
    menu.showPopover();
    const anchor = opener.getBoundingClientRect();
    const [x, y] = at ? [at.clientX, at.clientY] : [anchor.left, anchor.bottom];
    menu.style.left = `${Math.max(0, Math.min(x, innerWidth - menu.offsetWidth))}px`;
    menu.style.top = `${Math.max(0, Math.min(y, innerHeight - menu.offsetHeight))}px`;
    menu.querySelector<HTMLElement>("button:enabled")?.focus();
  }

  /** Closes the menu without returning the focus to the button that opened it. */
  hide(view: View): void {
    view.root.querySelector<HTMLElement>(".menu:popover-open")?.hidePopover();
  }

  template(view: View): TemplateResult {
    const close = (): void => {
      this.hide(view);
      this.#opener?.focus();
    };
    const key = (event: KeyboardEvent): void => navigateMenu(event, close);
    return html`<div class="menu" popover role="menu" aria-label="Actions" @keydown=${key}>
      ${this.#items.map((item) => menuButton(item, close))}
    </div>`;
  }
}
