// Merges the order of a list's items, which are given by their keys.
import { addTo } from "../../runtime/internal.js";
import { mapThree, otherThan, SIDES, sideToTake, type Side, type Three } from "./three.js";

/** `skeleton` with the items that only `other` has, each after the nearest one before it there. */
export function interleave(skeleton: string[], other: string[]): string[] {
  const present = new Set(skeleton);
  const following = new Map<string | undefined, string[]>();
  let after: string | undefined;
  for (const key of other) {
    if (present.has(key)) after = key;
    else addTo(following, after, key);
  }
  // Where both added at one place, the skeleton's own additions come first.
  const shared = new Set(other);
  const merged: string[] = [];
  let pending = following.get(undefined) ?? [];
  for (const key of skeleton) {
    if (shared.has(key)) {
      for (const each of pending) merged.push(each);
      pending = following.get(key) ?? [];
    }
    merged.push(key);
  }
  return merged.concat(pending);
}

/** The keys of both sides, and whether each side gave those that all have another order. */
export function mergeOrder(keys: Three<string[]>, prefer: Side): [keys: string[], clash: boolean] {
  const sets = Object.values(keys).map((all) => new Set(all));
  const side = sideToTake(
    mapThree(keys, (all) => all.filter((key) => sets.every((set) => set.has(key)))),
  );
  const first = side ?? prefer;
  return [interleave(keys[first], keys[otherThan(first)]), !side];
}

export function haveOneLength({ base, ours, theirs }: Three<unknown[]>): boolean {
  return ours.length === base.length && theirs.length === base.length;
}

/** The keys as a tuple's, place by place. There is no result if it would differ from a list's in its items. */
export function mergePlaces(keys: Three<string[]>): string[] | undefined {
  if (!haveOneLength(keys)) return undefined;
  const { base, ours, theirs } = mapThree(keys, (all) => new Set(all));
  const merged = new Set<string>();
  for (const at of keys.base.keys()) {
    const side = sideToTake(mapThree(keys, (all) => all[at]));
    const key = side && keys[side][at]!;
    if (!key || merged.has(key) || (base.has(key) && !(ours.has(key) && theirs.has(key))))
      return undefined;
    merged.add(key);
  }
  const added = SIDES.flatMap((side) => keys[side]).filter((key) => !base.has(key));
  return added.every((key) => merged.has(key)) ? [...merged] : undefined;
}
