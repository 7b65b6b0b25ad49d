import { isPlain, type Data, type DataObject } from "../../../runtime/internal.js";
import { identical } from "./reading.js";

/** By object, the fields that a step changed, as they were and as they became. */
export type Changes = Map<object, { before: DataObject; after: DataObject }>;

/** One gesture, across the whole selection. */
export interface Step {
  changes: Changes;
  /** Calls the `onChange` of the fields that were edited. */
  notify: () => void;
}

function layout(data: Data | undefined): string | undefined {
  if (Array.isArray(data)) return `[${data.length}`;
  return isPlain(data) ? JSON.stringify([data.$type, ...Object.keys(data)]) : undefined;
}

/**
 * `now` with the change of `from` into `to`, so that undoing x keeps the y that the game has set
 * since. Several parts that changed together, as in a rotation or a reordering, make one whole.
 */
export function rebase(now: Data | undefined, from: Data, to: Data): Data {
  const shape = layout(to);
  if (!shape || layout(from) !== shape || layout(now) !== shape) return to;
  const [held, old, next] = [now, from, to] as [DataObject, DataObject, DataObject];
  const [name, ...others] = Object.keys(next).filter((key) => !identical(old[key], next[key]));
  if (name === undefined) return held;
  if (others.length > 0) return to;
  const part = rebase(held[name], old[name]!, next[name]!);
  return Array.isArray(now) ? now.with(Number(name), part) : { ...held, [name]: part };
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
