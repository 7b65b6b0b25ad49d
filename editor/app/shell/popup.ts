/** Below an element, or at a pointer. */
export type Anchor = Element | MouseEvent;

export function focusedElement(): HTMLElement | undefined {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active instanceof HTMLElement ? active : undefined;
}

/**
 * Shows a popover that `fill` gives its content, within the window. It leaves the page when it is
 * closed or dismissed, and the focus goes back to where it was.
 */
export function popup(
  className: string,
  anchor: Anchor,
  fill: (element: HTMLElement, close: () => void) => void,
): HTMLElement {
  const opener = focusedElement();
  const element = document.body.appendChild(document.createElement("div"));
  element.className = `popup ${className}`;
  element.popover = "auto";
  const close = (): void => {
    const hadFocus = element.contains(document.activeElement);
    element.remove();
    if (hadFocus) opener?.focus({ preventScroll: true });
  };
  element.addEventListener("toggle", () => element.matches(":popover-open") || close());
  fill(element, close);
  element.showPopover();
  const { left, top, bottom } =
    anchor instanceof Element
      ? anchor.getBoundingClientRect()
      : new DOMRect(anchor.clientX, anchor.clientY);
  const { offsetWidth: width, offsetHeight: height } = element;
  element.style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
  element.style.top = `${bottom + height < innerHeight ? bottom + 2 : Math.max(4, top - height - 2)}px`;
  return element;
}
