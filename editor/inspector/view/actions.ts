import { Invalid, Link } from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { pasteInto, pasteEdit, type TypedValue } from "../store/transfer.js";
import type { MenuItem } from "./menu.js";

/** Shared by the page's panels. The system's clipboard could not hold a reference. */
let clipboard: TypedValue | undefined;

/** A handle's value for copying or dragging, or `undefined` if it is mixed or invalid. */
export function typedValueOf({ node, value }: Handle): TypedValue | undefined {
  return value === undefined || value instanceof Invalid ? undefined : { node, data: value };
}

export function copy(handle: Handle): void {
  clipboard = typedValueOf(handle) ?? clipboard;
  const { catalog, schema } = handle.store;
  const named = (_: string, part: unknown): unknown =>
    part instanceof Link ? schema.typeOf(part) && catalog.nameOf(part.target) : part;
  const { value } = handle;
  if (value === undefined) return;
  // For pasting into other programs. Without permission, pasting within the page still works.
  navigator.clipboard
    ?.writeText(typeof value === "string" ? value : JSON.stringify(value, named))
    .catch(() => {});
}

export function paste(handle: Handle): void {
  if (clipboard) pasteInto(clipboard, handle);
}

/** The menu items that every row has. */
export function valueActions(handle: Handle): MenuItem[] {
  const fits = clipboard && typeof pasteEdit(clipboard, handle) !== "string";
  const resets = handle.overridden && !handle.disabled;
  const { prefabOverride } = handle;
  const apply = { label: "Apply to prefab", run: resets && prefabOverride?.apply };
  return [
    { label: "Copy", keys: "Ctrl+C", run: typedValueOf(handle) && (() => copy(handle)) },
    { label: "Paste", keys: "Ctrl+V", run: fits && (() => paste(handle)) },
    ...(prefabOverride ? [apply] : []),
    {
      label: prefabOverride ? "Revert to prefab" : "Reset to default",
      run: resets && (() => handle.reset()),
    },
  ];
}
