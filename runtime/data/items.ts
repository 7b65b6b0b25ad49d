// What a live collection holds, whatever its kind.
import { isPlain } from "./data.js";
import { hasEmptySlots } from "./sparse.js";

/** `sideEffectSupport` sets it, to a function that gives the items of a value type with `fill`. */
export const containers: { itemsOf?: (value: unknown) => unknown[] | undefined } = {};

/** The items of a list, a set or a value type with `fill`, or the entries of a map. */
export function itemsOf(live: unknown): unknown[] {
  if (Array.isArray(live)) return live;
  // MobX's collections have these tags too.
  const tag = (live as Set<unknown> | undefined)?.[Symbol.toStringTag];
  if (tag === "Set" || tag === "Map") return [...(live as Set<unknown>)];
  return containers.itemsOf?.(live) ?? [];
}

/** Like `itemsOf`, but it takes a plain object too, and skips a list's empty slots. */
export function contentsOf(live: unknown): unknown[] {
  return isPlain(live) || hasEmptySlots(live) ? Object.values(live) : itemsOf(live);
}
