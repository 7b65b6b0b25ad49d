import type { Handle, Override } from "./handle.js";
import type { Changes } from "./history.js";

/** What the level editor puts behind a store, whose objects then stand for those of documents. */
export interface Host {
  /** Takes each finished step, in place of the store's own history. */
  record(changes: Changes): void;
  /** For a value within an instance of a prefab. */
  overrideOf(handle: Handle): (Override & { apply(): void }) | undefined;
  /** Asks which class a new item of an `inline` list is to have. `add` wants one object for each target. */
  create(types: string[], add: (make: () => object) => void): void;
}
