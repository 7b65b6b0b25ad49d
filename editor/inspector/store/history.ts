import { isPlain, type Data, type DataObject } from "../../../runtime/internal.js";
import { identical, structOf } from "./reading.js";

/** By object, the old and new values of the fields that a step changed. */
export type Changes = Map<object, { before: DataObject; after: DataObject }>;

/** One gesture, across the whole selection. */
export interface Step {
  changes: Changes;
  /** Calls the `onChange` of the fields that were edited. */
  notify: () => void;
  /** The objects that were selected. */
  targets: readonly object[];
}

function structureOf(data: Data | undefined): string | undefined {
  if (Array.isArray(data)) return `[${data.length}`;
  return isPlain(data) ? JSON.stringify([data.$type, ...Object.keys(data)]) : undefined;
}

/**
 * Applies the change from `from` to `to` onto `now`, so that undoing x keeps a y that the game has
 * set since. If several parts changed, as in a rotation or a reordering, `to` replaces the whole.
 */
export function rebase(now: Data | undefined, from: Data, to: Data): Data {
  const shape = structureOf(to);
  if (!shape || structureOf(from) !== shape || structureOf(now) !== shape) return to;
  if (structOf(now) !== structOf(to)) return structOf(from) === structOf(to) ? now! : to;
  const [current, old, next] = [now, from, to] as [DataObject, DataObject, DataObject];
  const [name, ...others] = Object.keys(next).filter((key) => !identical(old[key], next[key]));
  if (name === undefined) return current;
  if (others.length > 0) return to;
  const part = rebase(current[name], old[name]!, next[name]!);
  return Array.isArray(now) ? now.with(Number(name), part) : { ...current, [name]: part };
}
