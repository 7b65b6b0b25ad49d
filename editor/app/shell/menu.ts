import { html, nothing, render } from "lit";
import { popup, type Anchor } from "./popup.js";

export interface MenuItem {
  label: string;
  keys?: string | undefined;
  /** Absent while the item does not apply. */
  run: (() => unknown) | undefined | false;
}

/** `null` is a line between groups. */
export type MenuItems = readonly (MenuItem | null)[];

export function openMenu(anchor: Anchor, items: MenuItems): void {
  const menu = popup("menu", anchor, (element, close) => {
    const entry = (item: MenuItem | null): unknown => {
      if (!item) return html`<hr />`;
      const { label, keys, run } = item;
      const click = (): void => {
        close();
        if (run) run();
      };
      return html`<button type="button" role="menuitem" ?disabled=${!run} @click=${click}>
        ${label}${keys ? html`<kbd aria-hidden="true">${keys}</kbd>` : nothing}
      </button>`;
    };
    element.role = "menu";
    element.tabIndex = -1;
    element.onkeydown = (event) => {
      const enabled = [...element.querySelectorAll<HTMLElement>("button:enabled")];
      const at = enabled.indexOf(event.target as HTMLElement);
      const up = Math.max(at, 0) - 1;
      const next = { ArrowDown: at + 1, ArrowUp: up, Home: 0, End: -1 }[event.key];
      if (next !== undefined) enabled.at(next % enabled.length)?.focus();
      else if (event.key === "Escape" || event.key === "Tab") close();
      else return;
      event.preventDefault();
    };
    render(items.map(entry), element);
  });
  menu.focus();
}

/** For a `contextmenu` listener. */
export function contextMenu(event: MouseEvent, items: () => MenuItems): void {
  event.preventDefault();
  event.stopPropagation();
  const open = (): void => openMenu(event, items());
  // Where the menu opens on press, the release would dismiss it.
  if (event.buttons === 0) open();
  else addEventListener("pointerup", () => setTimeout(open), { once: true });
}
