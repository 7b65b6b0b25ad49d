import type { TemplateResult } from "lit/html.js";
import type { Id } from "../store/entries.js";
import type { Handle } from "../store/handle.js";
import type { Store } from "../store/store.js";
import type { CustomWidget, CustomWidgets } from "../widgets/custom.js";
import type { ChangeList } from "./changes.js";
import { keyed } from "./keyed.js";
import type { MenuItem } from "./menu.js";
import type { VirtualList } from "./virtual-list.js";

/** A widget's output, which its row lays out. */
export interface Parts {
  /** Shown beside the label. */
  control?: unknown;
  /** Shown under the row, and called only while the fold is open. */
  body?: (() => unknown) | undefined;
  /** The fold starts closed. */
  closed?: boolean;
  /** Makes the label a handle for scrubbing. */
  scrub?: ((event: PointerEvent) => void) | undefined;
  /** A short badge, such as "Missing". */
  mark?: string | undefined;
}

/** What a list adds to the row of one of its items. */
export interface ItemRow {
  /** Replaces the label. */
  head?: TemplateResult;
  actions: MenuItem[];
  /** Moves the item, or the one of its list that has these ids, to an index. */
  move?: (to: number, ids?: Id[]) => void;
  remove: () => void;
  /** Focuses the item nearest to an index, scrolling to it if need be. */
  focusItem: (to: number) => void;
  index: number;
  /** The item's id in each target. */
  ids: Id[];
  /** The id of the list's handle. */
  list: string;
  closed: boolean;
}

/** The panel's display state. The edited data is in the store. */
export interface View {
  readonly store: Store;
  readonly root: ShadowRoot;
  readonly custom: Readonly<Record<string, CustomWidget>>;
  readonly mounted: CustomWidgets;
  /** The level editor has none, since its edits go to its documents. */
  readonly changes?: ChangeList | undefined;
  /** By id, the folds that the user has opened or closed. */
  readonly folds: Map<string, boolean>;
  readonly virtualLists: Map<string, VirtualList>;
  /** The filter as it was typed. */
  filter: string;
  /** The filter's words. Empty while the contents of a matching row are rendered. */
  words: string[];
  /** How many folds enclose what is being rendered. */
  depth: number;
  /** How many more fields this render may build. Below zero, it counts the fields left out. */
  rowBudget: number;
  /** What widgets have to say, such as why text was refused. The row that is being rendered takes it. */
  readonly rowProblems: string[];
  /** Ends the drag that is in progress, without an edit. */
  abortDrag: (() => void) | undefined;
  /** The widget for a handle. Rows and widgets hold each other, so they meet here and not by import. */
  widget(handle: Handle): Parts;
  /** Shows the objects that a reference leads to. Going back focuses the button `buttonId`. */
  follow(objects: object[], buttonId: string): void;
  /** Renders synchronously. */
  render(): void;
}

/**
 * A keyed list whose items are made eagerly: later, the view's `depth` and `words` would have changed,
 * and no `try` around the call would apply.
 */
export function each<Item>(
  items: readonly Item[],
  key: (item: Item) => unknown,
  make: (item: Item) => unknown,
): unknown {
  return keyed(items.map((item) => [key(item), make(item)]));
}

/** A valid element id for a part of a handle's row. Ids are private to each panel's shadow root. */
export function domId(handle: Handle, part = ""): string {
  return `f${handle.id.replace(/[\s%]/g, (space) => `%${space.charCodeAt(0)}`)}%${part}`;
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
