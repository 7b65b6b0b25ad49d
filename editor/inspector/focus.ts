/** The focused element, looking into shadow roots. */
export function focusedIn({ activeElement: active }: Document | ShadowRoot): HTMLElement | null {
  return (active?.shadowRoot && focusedIn(active.shadowRoot)) ?? (active as HTMLElement | null);
}
