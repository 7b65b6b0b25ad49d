import { html, type TemplateResult } from "lit";
import type { Handle } from "../store/handle.js";
import { domId, each, type View } from "./view.js";

/** Longer lists scroll, and only their visible items exist in the page. */
export const LONG_LIST = 40;

const HEIGHT = 336;
const MARGIN = 120;

/** The scroll position of a long list, and the heights of those items that are not the usual. */
export class Viewport {
  top = 0;
  usual = 26;
  readonly heights = new Map<number, number>();

  constructor(readonly elementId: string) {}

  offsetOf(index: number): number {
    let offset = index * this.usual;
    for (const [other, height] of this.heights) if (other < index) offset += height - this.usual;
    return offset;
  }

  indexAt(offset: number, count: number): number {
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.offsetOf(middle + 1) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Learns from the page, and says whether that changes the layout. */
  measure(root: ShadowRoot): boolean {
    const element = root.getElementById(this.elementId);
    const items = [...(element?.querySelectorAll<HTMLElement>(":scope > * > .item") ?? [])];
    const heights = items.map((item) => item.offsetHeight);
    // A list that was folded away comes back scrolled to its start.
    const before = [this.top, this.usual, ...this.heights].join();
    this.top = element?.scrollTop ?? 0;
    if (heights[0]) {
      if (!heights.includes(this.usual)) this.usual = Math.min(...heights);
      items.forEach((item, at) => {
        if (heights[at] === this.usual) this.heights.delete(Number(item.dataset.index));
        else this.heights.set(Number(item.dataset.index), heights[at]!);
      });
    }
    return before !== [this.top, this.usual, ...this.heights].join();
  }
}

/** Scrolls a list to an item, so that it exists and can take the focus. */
export function reveal(view: View, handle: Handle, index: number): void {
  const viewport = view.viewports.get(handle.id);
  const element = viewport && view.root.getElementById(viewport.elementId);
  if (!element) return;
  const [start, end] = [viewport.offsetOf(index), viewport.offsetOf(index + 1)];
  element.scrollTop = Math.min(start, Math.max(element.scrollTop, end - element.clientHeight));
  viewport.top = element.scrollTop;
  view.render();
}

export function items(
  view: View,
  handle: Handle,
  count: number,
  item: (index: number) => unknown,
): TemplateResult {
  const long = count > LONG_LIST;
  const viewport = view.viewports.get(handle.id) ?? new Viewport(domId(handle, "items"));
  if (long) view.viewports.set(handle.id, viewport);
  else view.viewports.delete(handle.id);
  const first = long ? Math.min(count - 1, viewport.indexAt(viewport.top - MARGIN, count)) : 0;
  const end = long
    ? Math.min(count, viewport.indexAt(viewport.top + HEIGHT + MARGIN, count) + 1)
    : count;
  const scroll = (event: Event): void => {
    viewport.top = (event.currentTarget as HTMLElement).scrollTop;
    view.render();
  };
  const extent = long
    ? `height:${viewport.offsetOf(count)}px;padding-top:${viewport.offsetOf(first)}px`
    : "";
  const indexes = Array.from({ length: end - first }, (_, at) => first + at);
  // `.style`, not an attribute, which a page's content security policy may forbid.
  return html`<div id=${viewport.elementId} class=${long ? "viewport" : "items"} @scroll=${scroll}>
    <div .style=${extent}>
      ${each(
        indexes,
        (index) => index,
        (index) => html`<div class="item" data-index=${index}>${item(index)}</div>`,
      )}
    </div>
  </div>`;
}
