import type { DataObject } from "../../../runtime/data/data.js";

/** By object, the fields that a step changed, as they were and as they became. */
export type Changes = Map<object, { before: DataObject; after: DataObject }>;

/** One gesture, across the whole selection. */
export interface Step {
  changes: Changes;
  /** Calls the `onChange` of the fields that were edited. */
  notify: () => void;
}

const LIMIT = 500;

export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];

  push(step: Step): void {
    this.done.push(step);
    if (this.done.length > LIMIT) this.done.shift();
    this.undone.length = 0;
  }
}
