// Lays a save game over content that may have been patched since.
import type { Problem, Registry } from "../../runtime/index.js";
import { addTo, problemAt, type Data, type Row } from "../../runtime/internal.js";
import { overSupplied } from "../content/profiles.js";
import {
  disowned,
  isInline,
  localId,
  localIdsIn,
  ownedIn,
  underTodaysNames,
} from "../content/references.js";
import { playFaults } from "../play/faults.js";
import { CREATED_PREFIX } from "./ids.js";

export interface Patched {
  rows: Map<string, Row>;
  /** The ids of the rows that have saved state. */
  saved: Set<string>;
  warnings: Problem[];
}

/** `items` plus the new authored items, each inserted after the item that precedes it in `authored`. */
function withAdditions(items: Data[], authored: Data[], isNew: (id: string) => boolean): Data[] {
  const following = new Map<string | undefined, Data[]>();
  const present = new Set(items.map(localId));
  let after: string | undefined;
  for (const item of authored) {
    const id = localId(item);
    if (id === undefined) continue;
    if (present.has(id)) after = id;
    else if (isNew(id)) addTo(following, after, item);
  }
  if (following.size === 0) return items;
  const next = (item: Data): Data[] => following.get(localId(item) ?? "") ?? [];
  return [...(following.get(undefined) ?? []), ...items.flatMap((item) => [item, ...next(item)])];
}

/**
 * Merges saved state with `supplied`, the current rows of the scene and of each spawn. Saved state
 * wins. An object that a content patch added comes as authored, and one that it removed is left
 * out.
 */
export function patch(
  registry: Registry,
  state: readonly Row[],
  supplied: ReadonlyMap<string, Row>,
  destroyed: ReadonlySet<string>,
): Patched {
  const classOf = ({ $type }: Row): unknown => registry.find($type) ?? $type;
  const warnings: Problem[] = [];
  const removed = new Set<string>();
  /** The ids that removed objects owned. The patch may have moved those objects elsewhere. */
  const orphans = new Set<string>();
  const surviving = state.filter((row) => {
    const today = supplied.get(row.$id);
    if (row.$id.startsWith(CREATED_PREFIX) || (today && classOf(today) === classOf(row)))
      return true;
    warnings.push(problemAt(row, playFaults.removedObject));
    if (!today) removed.add(row.$id);
    for (const id of ownedIn(registry, row)) orphans.add(id);
    return false;
  });
  const saved = new Set(surviving.map(({ $id }) => $id));
  const known = new Set(state.map(({ $id }) => $id));
  const isNew = (id: string): boolean => !destroyed.has(id) && (!known.has(id) || orphans.has(id));

  const isRemoved = (id: string): boolean => removed.has(id);
  const rows = new Map(supplied);
  for (const row of surviving) {
    const binding = registry.find(row.$type);
    const today = supplied.get(row.$id);
    const authored = today && underTodaysNames(binding, today);
    const whole = { ...overSupplied(registry, row, today) };
    for (const [name, value] of authored ? Object.entries(whole) : []) {
      const original = authored![name];
      if (original === value || original === undefined) continue;
      const inline = isInline(registry, row.$type, name);
      if (Array.isArray(value)) {
        if (inline && Array.isArray(original)) whole[name] = withAdditions(value, original, isNew);
      } else if (inline && value === null && localIdsIn(original).some(isNew))
        whole[name] = original;
      else if (removed.size > 0 && removed.has(localId(value) ?? "")) whole[name] = original;
    }
    rows.set(row.$id, removed.size > 0 ? disowned(registry, whole, isRemoved) : whole);
  }

  // If a patch moved a saved object into a new owner, the owner in the save wins.
  const placed = new Set(surviving.flatMap((row) => ownedIn(registry, row)));
  const isTaken = (id: string): boolean => placed.has(id) || destroyed.has(id);
  for (const [id, row] of supplied) {
    if (!saved.has(id)) rows.set(id, disowned(registry, row, isTaken));
  }
  return { rows, saved, warnings };
}
