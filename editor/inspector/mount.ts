import type { CvarStore } from "../../runtime/cvars/index.js";
import type { Registry } from "../../runtime/index.js";
import type { Widgets } from "../../runtime/internal.js";
import type { AssetEntry, CatalogOptions } from "./store/catalog.js";
import { Edits, type Change } from "./store/edits.js";
import { Schema } from "./store/schema.js";
import { ROOT, Store } from "./store/store.js";
import { StoredEdits } from "./store/stored-edits.js";
import { assetValue, objectValue } from "./store/transfer.js";
import { ChangeList } from "./view/changes.js";
import { beginDrag } from "./view/drag.js";
import { Panel } from "./view/panel.js";
import type { CustomWidget } from "./widgets/custom.js";

/** A panel's colours. `"auto"` follows the system. */
export type Theme = "light" | "dark" | "auto";

/** The options of `mountInspector`. */
export interface InspectorOptions extends CatalogOptions {
  /** The registry from `generated/index.js`. */
  registry: Registry;
  /** The widgets from `generated/editor/index.js`. */
  widgets: Widgets;
  /** The objects to edit together. */
  targets: readonly object[];
  /** What `create` and `afterLoad` get when the user adds, pastes or duplicates an object. */
  context?: unknown;
  /** Shows the panel over the page, in the window's top right corner, instead of in the page's flow. */
  floating?: boolean | undefined;
  /** Defaults to `"auto"`, which follows the system. */
  theme?: Theme | undefined;
  /** Your own widgets, by a field's `widget` hint or by the id of a value type or struct. */
  // oxlint-disable-next-line no-explicit-any -- each widget states its own value's type
  customWidgets?: Readonly<Record<string, CustomWidget<any>>> | undefined;
  /**
   * Called with the objects that an edit, an undo, a redo or stored edits changed, and the keys of the
   * changed fields, once the gesture has ended.
   */
  onEdit?: ((objects: object[], fields: string[]) => void) | undefined;
  /** Where edits are stored so that they survive a reload, such as `localStore("tuning")`. */
  persist?: CvarStore | undefined;
}

/** A mounted inspector, as `mountInspector` returns it. */
export interface Inspector {
  /**
   * Shows other objects. The undo history is kept, and the trail of followed references is cleared.
   */
  setTargets(targets: readonly object[]): void;
  setTheme(theme: Theme): void;
  /** Shows the game's changes now, without waiting for the next poll. */
  refresh(): void;
  /** What the user has edited, as JSON data that `reflectory keep` reads. */
  changes(): Change[];
  /** Undoes the last edit. Returns whether there was one. */
  undo(): boolean;
  /** Repeats the last edit that was undone. Returns whether there was one. */
  redo(): boolean;
  /** Removes the panel and stops watching the objects. */
  destroy(): void;
}

/**
 * Adds a panel to `element` that shows and edits the marked fields of live objects.
 * @throws {ReflectError} if a target's class is not in the registry.
 * @example
 * ```ts
 * const options = { registry, widgets, targets: [turret], floating: true };
 * const inspector = mountInspector(document.body, options);
 * inspector.setTargets([hero]);
 * ```
 */
export function mountInspector(
  element: Element | ShadowRoot,
  options: InspectorOptions,
): Inspector {
  return mountPanel(element, options, Edits);
}

/** The settings panel passes its own kind of `Edits`. */
export function mountPanel(
  element: Element | ShadowRoot,
  options: InspectorOptions,
  EditsClass: typeof Edits,
): Inspector {
  const { registry, widgets, theme = "auto", customWidgets = {}, onEdit, persist } = options;
  let { targets } = options;
  const store = new Store(new Schema(registry, widgets, options.context), options);
  const edits = new EditsClass(store);
  const stored = persist && new StoredEdits(edits, persist);
  const list = new ChangeList(edits, stored);
  const tell = (objects: Iterable<object>, fields: string[]): void =>
    store.guard(ROOT, () => onEdit?.([...new Set(objects)], [...new Set(fields)]), "onEdit");
  const restore = (): void => {
    const applied = stored!.restore([...(options.objects?.() ?? []), ...targets]);
    if (applied.length === 0) return;
    const objects = applied.map(({ object }) => object);
    const fields = applied.map(({ field }) => field.key);
    // Not at once, since `onEdit` may use the inspector that is still being mounted.
    queueMicrotask(() => tell(objects, fields));
  };
  if (stored) store.onRefresh = () => store.guard(ROOT, restore);
  store.select(targets);
  const host = element.ownerDocument.createElement("reflectory-inspector");
  host.dataset.theme = theme;
  if (options.floating) host.dataset.place = "over";
  element.append(host);
  const panel = new Panel(host, store, customWidgets, list);
  store.listener = (step, isUndone) => {
    if (!step) return panel.render();
    const fields = edits.follow(step, isUndone);
    list.show();
    tell(step.changes.keys(), fields);
  };
  panel.render();
  return {
    setTargets(next): void {
      // An open gesture is stored while its objects can still be reached.
      panel.abortDrag?.();
      store.finish();
      panel.select((targets = [...next]));
    },
    setTheme: (next) => void (host.dataset.theme = next),
    refresh: () => store.refresh(),
    changes: () => edits.changes(),
    undo: () => store.undo(),
    redo: () => store.redo(),
    destroy: () => panel.destroy(),
  };
}

/**
 * Lets the user drop an object or an asset on the inspector's fields. Call it in your own
 * `dragstart` listener.
 * @example
 * ```ts
 * const icon = document.createElement("div");
 * icon.draggable = true;
 * icon.addEventListener("dragstart", (event) => startDrag(event, { object: enemy }));
 * ```
 */
export function startDrag(
  event: DragEvent,
  load: { object: object } | { asset: AssetEntry },
): void {
  beginDrag(event, {
    value: "object" in load ? objectValue(load.object) : assetValue(load.asset),
  });
}
