import { html, type TemplateResult } from "lit/html.js";
import type { Id } from "../store/entries.js";
import type { Handle } from "../store/handle.js";
import { domId, each, type View } from "./view.js";

/** Longer lists scroll, and only their visible items exist in the page. */
export const LONG_LIST = 40;

const HEIGHT = 336;
const MARGIN = 120;

/** The scroll position of a long list, and the item heights that differ from the default. */
export class VirtualList {
  top = 0;
  defaultHeight = 26;
  readonly heights = new Map<number, number>();
  /** The entry that had the focus last, and its index, while its row is in the page. */
  anchor: [Id, number] | undefined;
  /** Whether the element has yet to be scrolled to `top`. */
  isMoved = false;

  constructor(readonly elementId: string) {}

  offsetOf(index: number): number {
    let offset = index * this.defaultHeight;
    for (const [other, height] of this.heights)
      if (other < index) offset += height - this.defaultHeight;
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

  /** Reads the scroll position and item heights from the DOM. Returns whether any changed. */
  measure(root: ShadowRoot): boolean {
    const element = root.getElementById(this.elementId);
    const items = [...(element?.querySelectorAll<HTMLElement>(":scope > * > .item") ?? [])];
    const heights = items.map((item) => item.offsetHeight);
    // A list that was folded away comes back scrolled to its start.
    const before = [this.top, this.defaultHeight, ...this.heights].join();
    if (this.isMoved) element?.scrollTo(0, this.top);
    this.isMoved = false;
    this.top = element?.scrollTop ?? 0;
    if (heights[0]) {
      if (!heights.includes(this.defaultHeight)) this.defaultHeight = Math.min(...heights);
      items.forEach((item, at) => {
        if (heights[at] === this.defaultHeight) this.heights.delete(Number(item.dataset.index));
        else this.heights.set(Number(item.dataset.index), heights[at]!);
      });
    }
    return before !== [this.top, this.defaultHeight, ...this.heights].join();
  }
}

/** Scrolls a list to an item, so that it exists and can take the focus. */
export function reveal(view: View, handle: Handle, index: number): void {
  const virtualList = view.virtualLists.get(handle.id);
  const element = virtualList && view.root.getElementById(virtualList.elementId);
  if (!element) return;
  const [start, end] = [virtualList.offsetOf(index), virtualList.offsetOf(index + 1)];
  element.scrollTop = Math.min(start, Math.max(element.scrollTop, end - element.clientHeight));
  virtualList.top = element.scrollTop;
  view.render();
}

export function items(
  view: View,
  handle: Handle,
  ids: Id[],
  entryAt: (index: number) => Handle,
  item: (index: number, entry: Handle) => unknown,
): TemplateResult {
  const count = ids.length;
  const long = count > LONG_LIST;
  const virtualList = view.virtualLists.get(handle.id) ?? new VirtualList(domId(handle, "items"));
  if (long) view.virtualLists.set(handle.id, virtualList);
  else view.virtualLists.delete(handle.id);
  const [id, was] = virtualList.anchor ?? [];
  const now = ids.indexOf(id!);
  if (long && now >= 0 && now !== was) {
    // The list scrolls with that entry, so that its row stays in the page.
    virtualList.top += virtualList.offsetOf(now) - virtualList.offsetOf(was!);
    virtualList.isMoved = true;
  }
  const indexAt = (offset: number): number => virtualList.indexAt(virtualList.top + offset, count);
  const first = long ? Math.min(count - 1, indexAt(-MARGIN)) : 0;
  const end = long ? Math.min(count, indexAt(HEIGHT + MARGIN) + 1) : count;
  virtualList.anchor = now >= first && now < end ? [id!, now] : undefined;
  const scroll = (event: Event): void => {
    virtualList.top = (event.currentTarget as HTMLElement).scrollTop;
    view.render();
  };
  const extent = long
    ? `height:${virtualList.offsetOf(count)}px;padding-top:${virtualList.offsetOf(first)}px`
    : "";
  const rows = Array.from(
    { length: end - first },
    (_, at) => [first + at, entryAt(first + at)] as const,
  );
  // `.style`, not an attribute, which a page's content security policy may forbid.
  return html`<div
    id=${virtualList.elementId}
    class=${long ? "viewport" : "items"}
    @scroll=${scroll}
  >
    <div .style=${extent}>
      ${each(
        rows,
        ([, entry]) => entry.id,
        ([index, entry]) =>
          html`<div
            class="item"
            data-index=${index}
            @focusin=${() => (virtualList.anchor = [ids[index]!, index])}
          >
            ${item(index, entry)}
          </div>`,
      )}
    </div>
  </div>`;
}
