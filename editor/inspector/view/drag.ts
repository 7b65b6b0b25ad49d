import type { Handle } from "../store/handle.js";
import { deliver, delivery, type Parcel } from "../store/transfer.js";
import type { ItemRow, View } from "./view.js";

const TYPE = "application/x-reflectory";

/**
 * What is being dragged, in any panel of the page. A browser hides a drag's data until the drop,
 * which would be too late to refuse it, and could not carry an object anyway.
 */
let dragged: { parcel: Parcel | undefined; from?: Handle; item?: ItemRow | undefined } | undefined;

/** The row that the drag is over. A drag that is cancelled may never say that it left. */
let hovered: HTMLElement | undefined;

function endDrag(): void {
  delete hovered?.dataset.drop;
  dragged = hovered = undefined;
}

export function beginDrag(event: DragEvent, load: NonNullable<typeof dragged>): void {
  dragged = load;
  event.dataTransfer?.setData(TYPE, "");
  if (event.dataTransfer) event.dataTransfer.effectAllowed = "all";
  event.target?.addEventListener("dragend", endDrag, { once: true });
}

/** The listeners that make a row take drops. An item dropped on another of its list is moved. */
export function dropListeners(
  handle: Handle,
  item: ItemRow | undefined,
): Record<"over" | "leave" | "drop", (event: DragEvent) => void> {
  const ours = (event: DragEvent): boolean =>
    Boolean(dragged && event.dataTransfer?.types.includes(TYPE));
  const moves = (): boolean =>
    Boolean(
      item &&
      dragged!.from?.store === handle.store &&
      dragged!.item?.list === item.list &&
      dragged!.item.move,
    );
  const verdict = (): string => {
    const { parcel, from, item: source } = dragged!;
    if (from?.store === handle.store && from.id === handle.id) return "self";
    if (moves()) return source!.index < item!.index ? "after" : "before";
    return parcel && typeof delivery(parcel, handle) !== "string" ? "fits" : "refused";
  };
  return {
    over(event) {
      if (!ours(event)) return;
      if (hovered !== event.currentTarget) delete hovered?.dataset.drop;
      hovered = event.currentTarget as HTMLElement;
      const { dataset } = hovered;
      dataset.drop ??= verdict();
      // Without the first, a text box would take the drop by itself.
      event.preventDefault();
      const refused = dataset.drop === "refused" || dataset.drop === "self";
      event.dataTransfer!.dropEffect = refused ? "none" : dataset.drop === "fits" ? "copy" : "move";
    },
    leave(event) {
      const row = event.currentTarget as HTMLElement;
      if (!row.contains(event.relatedTarget as Node | null)) delete row.dataset.drop;
    },
    drop(event) {
      if (!ours(event)) return;
      event.preventDefault();
      if (moves()) dragged!.item!.move!(item!.index);
      else if (verdict() === "fits") deliver(dragged!.parcel!, handle);
      endDrag();
    },
  };
}

/**
 * Follows a pointer from `down` as one gesture of `handle`. `move` is first called once the pointer
 * has left where it started, so that a click stays a click.
 */
export function track(
  view: View,
  handle: Handle,
  down: PointerEvent,
  move: (event: PointerEvent) => void,
): void {
  if (down.button !== 0 || handle.disabled) return;
  const element = down.currentTarget as HTMLElement;
  const listeners = new AbortController();
  const { signal } = listeners;
  let state: "pressed" | "moving" | "aborted" = "pressed";
  const end = (event: Event): void => {
    listeners.abort();
    view.abortDrag = undefined;
    if (event.type === "pointercancel") handle.cancel();
    else if (state === "moving") handle.commit();
    if (state === "pressed") return;
    // The click that ends a drag must not activate the label that it began on.
    const swallow = (click: Event): void => click.preventDefault();
    element.addEventListener("click", swallow);
    setTimeout(() => element.removeEventListener("click", swallow));
  };
  const follow = (event: PointerEvent): void => {
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (state === "pressed" && distance >= 3) {
      state = "moving";
      // So that the shortcuts for undo reach the panel.
      if (!view.root.activeElement)
        view.root.querySelector<HTMLElement>(".panel")!.focus({ preventScroll: true });
    }
    if (state === "moving") move(event);
  };
  view.store.finish();
  view.abortDrag = () => (state = "aborted");
  element.setPointerCapture(down.pointerId);
  const page = element.ownerDocument;
  page.addEventListener("pointermove", follow, { signal });
  page.addEventListener("pointerup", end, { signal });
  page.addEventListener("pointercancel", end, { signal });
}
