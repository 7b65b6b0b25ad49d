import type { Handle, Override } from "./handle.js";
import type { Changes } from "./history.js";

/** The level editor's hooks into a store whose targets are the live objects of documents. */
export interface Host {
  /** Receives each finished step, in place of the store's own history. */
  record(changes: Changes): void;
  /** The override of a value within a prefab instance, and `undefined` for any other value. */
  overrideOf(handle: Handle): Override | undefined;
  /** Asks for the class of a new item of an `inline` list. `add` calls `make` for each target. */
  create(types: string[], add: (make: () => object) => void): void;
}
