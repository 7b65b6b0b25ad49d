import { focusedIn } from "../focus.js";

/** Where a popup opens: below an element, or at the pointer. */
export type Anchor = Element | MouseEvent;

/**
 * Shows a popover within the window, with the content that `fill` renders. When it is closed or
 * dismissed it is removed, and the focus goes back to where it was.
 */
export function popup(
  className: string,
  anchor: Anchor,
  fill: (element: HTMLElement, close: () => void) => void,
  parent: Element = document.body,
): HTMLElement {
  const page = parent.ownerDocument;
  const opener = focusedIn(page);
  const element = parent.appendChild(page.createElement("div"));
  element.className = `popup raised ${className}`;
  element.popover = "auto";
  const close = (): void => {
    const hadFocus = element.contains(focusedIn(page));
    element.remove();
    if (hadFocus) opener?.focus({ preventScroll: true });
  };
  element.addEventListener("toggle", () => element.matches(":popover-open") || close());
  fill(element, close);
  element.showPopover();
  const { left, top, bottom } =
    "clientX" in anchor ? new DOMRect(anchor.x, anchor.y) : anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = element;
  element.style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
  element.style.top = `${bottom + height < innerHeight ? bottom + 2 : Math.max(4, top - height - 2)}px`;
  return element;
}
