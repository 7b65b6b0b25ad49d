import { html, nothing, render } from "lit";
import {
  contextMenuAt,
  menuButton,
  navigateMenu,
  type MenuItem,
} from "../../inspector/internal.js";
import { popup, type Anchor } from "./popup.js";

/** A menu's items in groups, with a line between the groups. */
export type MenuItems = readonly (readonly MenuItem[])[];

export function openMenu(anchor: Anchor, groups: MenuItems): void {
  const menu = popup("menu", anchor, (element, close) => {
    const group = (items: readonly MenuItem[], index: number): unknown =>
      html`${index > 0 ? html`<hr />` : nothing}${items.map((item) => menuButton(item, close))}`;
    element.role = "menu";
    element.tabIndex = -1;
    element.onkeydown = (event) => navigateMenu(event, close);
    render(groups.filter((items) => items.length > 0).map(group), element);
  });
  menu.focus();
}

/** Opens a menu at the pointer. Call it from a `contextmenu` listener. */
export function contextMenu(event: MouseEvent, items: () => MenuItems): void {
  event.stopPropagation();
  contextMenuAt(event, () => openMenu(event, items()));
}
