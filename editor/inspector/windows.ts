// Types for a project's own windows in the level editor.
import type { Entity } from "../../world/index.js";

/** A window's access to the editor. Entities are read-only: change a document through `set`. */
export interface EditorContext {
  /** The name of the open scene or prefab. */
  readonly document: string | undefined;
  /** The document's entities, each before its children. */
  readonly entities: readonly Entity[];
  readonly selection: readonly Entity[];
  select(entities: readonly Entity[]): void;
  /** Sets a field of entities or components, as one undo step. `value` is in its saved form. */
  set(objects: readonly object[], field: string, value: unknown): void;
}

/**
 * A window of your own in the level editor. Export it in `windows` from the module that the
 * configuration names as `editor`.
 */
export interface EditorWindow {
  title: string;
  /**
   * Fills the window. The `update` that it returns is called at once, and after each change to the
   * documents or the selection.
   */
  mount(element: HTMLElement, editor: EditorContext): { update?(): void; destroy?(): void } | void;
}
