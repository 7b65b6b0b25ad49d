import { Invalid, Link } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { deliver, delivery, type Parcel } from "../store/transfer.js";
import type { MenuItem } from "./menu.js";

/** Shared by the page's panels. The system's clipboard could not hold a reference. */
let clipboard: Parcel | undefined;

/** A handle's value, for copying or dragging. A mixed or invalid one is none. */
export function parcelOf({ node, value }: Handle): Parcel | undefined {
  return value === undefined || value instanceof Invalid ? undefined : { node, data: value };
}

export function copy(handle: Handle): void {
  clipboard = parcelOf(handle) ?? clipboard;
  const { catalog, schema } = handle.store;
  const named = (_: string, part: unknown): unknown =>
    part instanceof Link ? schema.typeOf(part) && catalog.nameOf(part.target) : part;
  const { value } = handle;
  if (value === undefined) return;
  // For pasting into other programs. A page that is not allowed to loses nothing else.
  navigator.clipboard
    ?.writeText(typeof value === "string" ? value : JSON.stringify(value, named))
    .catch(() => {});
}

export function paste(handle: Handle): void {
  if (clipboard) deliver(clipboard, handle);
}

/** What every row's menu offers. */
export function valueActions(handle: Handle): MenuItem[] {
  const fits = clipboard && typeof delivery(clipboard, handle) !== "string";
  const resets = handle.overridden && !handle.disabled;
  const { inherited } = handle;
  const apply = { label: "Apply to prefab", run: resets ? inherited?.apply : undefined };
  return [
    { label: "Copy", keys: "Ctrl+C", run: parcelOf(handle) && (() => copy(handle)) },
    { label: "Paste", keys: "Ctrl+V", run: fits ? () => paste(handle) : undefined },
    ...(inherited ? [apply] : []),
    {
      label: inherited ? "Revert to prefab" : "Reset to default",
      run: resets ? () => handle.reset() : undefined,
    },
  ];
}
