import type { Registry } from "../../runtime/index.js";
import type { Widgets } from "../../runtime/internal.js";
import type { AssetEntry, CatalogOptions } from "./store/catalog.js";
import { Schema } from "./store/schema.js";
import { ROOT, Store } from "./store/store.js";
import { assetValue, objectValue } from "./store/transfer.js";
import { beginDrag } from "./view/drag.js";
import { Panel } from "./view/panel.js";
import type { CustomWidget } from "./widgets/custom.js";

export type Theme = "light" | "dark" | "auto";

export interface InspectorOptions extends CatalogOptions {
  /** From `generated/index.js`. */
  registry: Registry;
  /** From `generated/editor/index.js`. */
  widgets: Widgets;
  /** The objects to edit together. */
  targets: readonly object[];
  /** What `create` and `afterLoad` get when the user adds, pastes or duplicates an object. */
  context?: unknown;
  /** Defaults to `"auto"`, which follows the system. */
  theme?: Theme | undefined;
  /** Your own widgets, by a field's `widget` hint or by the id of a value type or struct. */
  // oxlint-disable-next-line no-explicit-any -- each widget states its own value's type
  customWidgets?: Readonly<Record<string, CustomWidget<any>>> | undefined;
  /** Called with the objects that an edit, an undo or a redo changed, once the gesture has ended. */
  onEdit?: ((objects: object[]) => void) | undefined;
}

export interface Inspector {
  /** Shows other objects. The history is kept, and the way back along followed references is not. */
  setTargets(targets: readonly object[]): void;
  setTheme(theme: Theme): void;
  /** Shows the game's changes now, without waiting for the next poll. */
  refresh(): void;
  /** `undo` and `redo` return whether there was a step to take. */
  undo(): boolean;
  redo(): boolean;
  /** Removes the panel and stops watching the objects. */
  destroy(): void;
}

/**
 * Adds a live panel for marked objects to `element`.
 * @throws {ReflectError} if a target's class is not in the registry.
 */
export function mountInspector(
  element: Element | ShadowRoot,
  options: InspectorOptions,
): Inspector {
  const { registry, widgets, targets, theme = "auto", customWidgets = {}, onEdit } = options;
  const store = new Store(new Schema(registry, widgets, options.context), options);
  store.select(targets);
  const host = element.ownerDocument.createElement("reflectory-inspector");
  host.dataset.theme = theme;
  element.append(host);
  const panel = new Panel(host, store, customWidgets);
  store.listener = (edited) => {
    panel.render();
    if (edited && onEdit) store.guard(ROOT, () => onEdit(edited), "onEdit");
  };
  panel.render();
  return {
    setTargets: (next) => panel.select(next),
    setTheme: (next) => void (host.dataset.theme = next),
    refresh: () => store.refresh(),
    undo: () => store.undo(),
    redo: () => store.redo(),
    destroy: () => panel.destroy(),
  };
}

/** Lets an object or an asset be dropped on fields. Call it in your own `dragstart` listener. */
export function startDrag(
  event: DragEvent,
  load: { object: object } | { asset: AssetEntry },
): void {
  beginDrag(event, {
    value: "object" in load ? objectValue(load.object) : assetValue(load.asset),
  });
}
