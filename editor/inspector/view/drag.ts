import type { Handle } from "../store/handle.js";
import { pasteInto, pasteEdit, type TypedValue } from "../store/transfer.js";
import type { ItemRow, View } from "./view.js";

const DRAG_TYPE = "application/x-reflectory";

interface Drag {
  value: TypedValue | undefined;
  from?: Handle;
  item?: ItemRow | undefined;
  /** What the level editor's own panels accept. */
  payload?: object;
}

/**
 * The current drag, shared by the page's panels. `DataTransfer` cannot carry an object, and hides
 * its data until the drop, which is too late to show a refusal.
 */
let dragged: Drag | undefined;

/** The row that the drag is over. A cancelled drag may never fire `dragleave` on it. */
let hovered: HTMLElement | undefined;

function endDrag(): void {
  delete hovered?.dataset.drop;
  dragged = hovered = undefined;
}

export function beginDrag(event: DragEvent, drag: Drag): void {
  dragged = drag;
  event.dataTransfer?.setData(DRAG_TYPE, "");
  if (event.dataTransfer) event.dataTransfer.effectAllowed = "all";
  event.target?.addEventListener("dragend", endDrag, { once: true });
}

/** The drag that an event belongs to, unless it came from outside the page's panels. */
export function currentDrag(event: DragEvent): Drag | undefined {
  return event.dataTransfer?.types.includes(DRAG_TYPE) ? dragged : undefined;
}

/** The listeners that make a row accept drops. An item dropped within its own list is moved. */
export function dropListeners(
  handle: Handle,
  item: ItemRow | undefined,
): Record<"over" | "leave" | "drop", (event: DragEvent) => void> {
  const moves = (): boolean => {
    const { from, item: source } = dragged!;
    return from?.store === handle.store && source?.move !== undefined && source.list === item?.list;
  };
  const verdict = (): string => {
    const { value, from, item: source } = dragged!;
    if (from?.store === handle.store && from.id === handle.id) return "self";
    if (moves()) return source!.index < item!.index ? "after" : "before";
    return value && typeof pasteEdit(value, handle) !== "string" ? "fits" : "refused";
  };
  return {
    over(event) {
      if (!currentDrag(event)) return;
      if (hovered !== event.currentTarget) delete hovered?.dataset.drop;
      hovered = event.currentTarget as HTMLElement;
      const { dataset } = hovered;
      dataset.drop ??= verdict();
      // Without `preventDefault`, a text box would accept the drop by itself.
      event.preventDefault();
      const refused = dataset.drop === "refused" || dataset.drop === "self";
      event.dataTransfer!.dropEffect = refused ? "none" : dataset.drop === "fits" ? "copy" : "move";
    },
    leave(event) {
      const row = event.currentTarget as HTMLElement;
      if (!row.contains(event.relatedTarget as Node | null)) delete row.dataset.drop;
    },
    drop(event) {
      if (!currentDrag(event)) return;
      event.preventDefault();
      if (moves()) item!.move?.(item!.index, dragged!.item!.ids);
      else if (verdict() === "fits") pasteInto(dragged!.value!, handle);
      endDrag();
    },
  };
}

/**
 * Follows a pointer from `down` as one gesture of `handle`. `move` is first called once the pointer
 * has moved a few pixels, so that a click stays a click.
 */
export function trackPointer(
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
