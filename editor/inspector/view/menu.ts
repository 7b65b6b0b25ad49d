import { html, nothing, type TemplateResult } from "lit";
import type { View } from "./view.js";

export interface MenuItem {
  label: string;
  keys?: string;
  /** Absent while the item does not apply. */
  run: (() => unknown) | undefined;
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

  /** Leaves the focus alone, unlike closing it by hand. */
  hide(view: View): void {
    view.root.querySelector<HTMLElement>(".menu:popover-open")?.hidePopover();
  }

  #close(menu: HTMLElement): void {
    menu.hidePopover();
    this.#opener?.focus();
  }

  readonly #key = (event: KeyboardEvent): void => {
    const menu = event.currentTarget as HTMLElement;
    const items = [...menu.querySelectorAll<HTMLElement>("button:enabled")];
    const at = items.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") this.#close(menu);
    else return;
    event.preventDefault();
  };

  template(): TemplateResult {
    const item = ({ label, keys, run }: MenuItem): TemplateResult => {
      const click = (event: Event): void => {
        this.#close((event.currentTarget as HTMLElement).parentElement!);
        run!();
      };
      return html`<button type="button" role="menuitem" ?disabled=${!run} @click=${click}>
        ${label}${keys ? html`<kbd aria-hidden="true">${keys}</kbd>` : nothing}
      </button>`;
    };
    return html`<div class="menu" popover role="menu" aria-label="Actions" @keydown=${this.#key}>
      ${this.#items.map(item)}
    </div>`;
  }
}
