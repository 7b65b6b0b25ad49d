import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { popup, type Anchor } from "./popup.js";

export interface MenuItem {
  label: string;
  keys?: string | undefined;
  /** Falsy while the item is disabled. */
  run: (() => unknown) | undefined | false;
}

/** A menu's items in groups, with a line between the groups. */
export type MenuItems = readonly (readonly MenuItem[])[];

function menuButton({ label, keys, run }: MenuItem, close: () => void): TemplateResult {
  const click = (): void => {
    close();
    if (run) run();
  };
  return html`<button role="menuitem" ?disabled=${!run} @click=${click}>
    ${label}${keys ? html`<kbd aria-hidden="true">${keys}</kbd>` : nothing}
  </button>`;
}

/** Handles a menu's `keydown`: arrows, Home and End move the focus, and Escape and Tab close it. */
function navigateMenu(event: KeyboardEvent, close: () => void): void {
  const items = [...(event.currentTarget as Element).querySelectorAll("button:enabled")];
  const at = items.indexOf(event.target as Element);
  const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
  if (next !== undefined) (items.at(next % items.length) as HTMLElement | undefined)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") close();
  else return;
  event.preventDefault();
}

export function openMenu(anchor: Anchor, groups: MenuItems, parent?: Element): HTMLElement {
  const fill = (element: HTMLElement, close: () => void): void => {
    const group = (items: readonly MenuItem[], index: number): unknown =>
      html`${index > 0 ? html`<hr />` : nothing}${items.map((item) => menuButton(item, close))}`;
    element.role = "menu";
    element.tabIndex = -1;
    element.onkeydown = (event) => navigateMenu(event, close);
    render(groups.filter((items) => items.length > 0).map(group), element);
  };
  const menu = popup("menu", anchor, fill, parent);
  menu.focus();
  return menu;
}

/** Makes a `contextmenu` listener. Where that fires on press, `open` waits for the release, which would dismiss it. */
export function onContextMenu(open: (at: MouseEvent) => unknown): (event: MouseEvent) => void {
  return (event) => {
    event.preventDefault();
    if (event.buttons === 0) open(event);
    else addEventListener("pointerup", () => setTimeout(open, 0, event), { once: true });
  };
}
