import type { TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Handle } from "../store/handle.js";
import type { Store } from "../store/store.js";
import type { CustomWidget } from "../widgets/custom.js";
import type { Menu, MenuItem } from "./menu.js";
import type { Viewport } from "./viewport.js";

/** What a widget gives to the row that lays it out. */
export interface Parts {
  /** Beside the label. */
  control?: unknown;
  /** Under the row, behind a fold. It is made only while the fold is open. */
  body?: (() => unknown) | undefined;
  /** The fold starts closed. */
  closed?: boolean;
  /** Makes the label a handle for scrubbing. */
  scrub?: ((event: PointerEvent) => void) | undefined;
  /** A short, plain mark, such as "Missing". */
  mark?: string | undefined;
}

/** What a list adds to the row of one of its items. */
export interface ItemRow {
  /** In the label's place. */
  head?: TemplateResult;
  actions: MenuItem[];
  move?: (to: number) => void;
  remove: () => void;
  /** Sends the focus to the item nearest to an index, which may be far out of view. */
  visit: (to: number) => void;
  index: number;
  /** The id of the list's handle. */
  list: string;
  closed: boolean;
}

/** All of the panel's state that is not the store's. */
export interface View {
  readonly store: Store;
  readonly root: ShadowRoot;
  readonly menu: Menu;
  readonly custom: Readonly<Record<string, CustomWidget>>;
  /** By id, the folds that the user has opened or closed. */
  readonly folds: Map<string, boolean>;
  readonly viewports: Map<string, Viewport>;
  /** The filter's words. Within a row that matches them, there are none. */
  words: string[];
  /** How many folds enclose what is being rendered. */
  depth: number;
  /** How many more fields this render may build. Below zero, it counts those that were left out. */
  room: number;
  /** Ends the drag that is in progress, without an edit. */
  abortDrag: (() => void) | undefined;
  /** Renders now. */
  render(): void;
}

/**
 * A keyed list that is made now. `repeat` alone would make it later, when the view's `depth` and
 * `words` are no longer this place's, and outside any `try` around the call.
 */
export function each<Item>(
  items: readonly Item[],
  key: (item: Item) => unknown,
  make: (item: Item) => unknown,
): unknown {
  const made = items.map(make);
  return repeat(items, key, (_, index) => made[index]);
}

const ids = new Map<string, string>();

/** A valid element id for a part of a handle's row. Ids are private to each panel's shadow root. */
export function domId(handle: Handle, part = ""): string {
  if (!ids.has(handle.id)) ids.set(handle.id, `f${ids.size}`);
  return part ? `${ids.get(handle.id)}-${part}` : ids.get(handle.id)!;
}

function rowHandle(handle: Handle): Handle {
  let at = handle;
  while (at.parent?.rowId === handle.rowId) at = at.parent;
  return at;
}

/** The ids of the tooltip and the problems that describe a control. */
export function describedBy(handle: Handle): string {
  return domId(rowHandle(handle), "notes");
}

export function isInvalid(handle: Handle): "true" | "false" {
  return rowHandle(handle).problems.length > 0 ? "true" : "false";
}
