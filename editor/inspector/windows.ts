// The contract of a project's own windows in the level editor. It has types alone.
import type { Entity } from "../../world/index.js";

/** What a window may see and do. Entities are for reading: `set` is what changes a document. */
export interface EditorContext {
  /** The name of the open scene or prefab. */
  readonly document: string | undefined;
  /** All of its entities, each before its children. */
  readonly entities: readonly Entity[];
  readonly selection: readonly Entity[];
  select(entities: readonly Entity[]): void;
  /** Gives a field of entities or components a value, in its saved form, as one step of undo. */
  set(objects: readonly object[], field: string, value: unknown): void;
}

export interface EditorWindow {
  title: string;
  /** `update` is called at once, and after each change to the documents or the selection. */
  mount(element: HTMLElement, editor: EditorContext): { update?(): void; destroy?(): void } | void;
}
