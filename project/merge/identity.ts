// A merge knows an object by its id. These find the counted ids that name two objects: a graph that is
// saved without having been loaded is counted from 1, and a binary save takes the very next ids.
import {
  addTo,
  problemAt,
  sameData,
  type Data,
  type DocumentData,
  type Row,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { headOf, localId, localIdsIn, rowsOf } from "../../world/internal.js";
import { mergeFaults } from "./faults.js";
import { mapThree, SIDES, type Three } from "./three.js";

function isCounted({ $id }: Row): boolean {
  return /^\d+$/.test($id);
}

/** For each id, the fields that refer to it, as JSON of the row's id and the field's name. */
export function holdersIn({ root, objects }: DocumentData): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const row of [{ $id: "", root }, ...objects]) {
    for (const [name, value] of Object.entries(row)) {
      if (typeof value !== "object") continue;
      for (const id of new Set(localIdsIn(value).map(headOf)))
        addTo(holders, id, JSON.stringify([row.$id, name]));
    }
  }
  return holders;
}

/** The counted ids that both sides gave to new objects, unless both made the very same addition. */
export function findTwins(
  three: Three<DocumentData>,
  holders: Three<Map<string, string[]>>,
): Row[] {
  const { base, theirs } = mapThree(three, rowsOf);
  const twins = three.ours.objects.filter(
    (row) => isCounted(row) && theirs.has(row.$id) && !base.has(row.$id),
  );
  const isSame = (row: Row): boolean =>
    sameData(row, theirs.get(row.$id)) &&
    sameData(holders.ours.get(row.$id)?.toSorted(), holders.theirs.get(row.$id)?.toSorted());
  return twins.every(isSame) ? [] : twins;
}

/** How many fields two rows have in common, or -1 if their classes differ. */
function likeness(one: Row, other: Row | undefined): number {
  if (one.$type !== other?.$type) return -1;
  return Object.keys(one).filter((name) => name !== "$id" && sameData(one[name], other[name]))
    .length;
}

/** A row of `base` that another row of `side` is more like than the one with its id. */
function findShifted(base: DocumentData, side: DocumentData): Row | undefined {
  const [before, after] = [rowsOf(base), rowsOf(side)];
  /** The values that a row has and `other` lacks. */
  const marksOf = (row: Row, other: Row | undefined): string[] =>
    Object.entries(row)
      .filter(([name, value]) => name !== "$id" && !sameData(value, other?.[name]))
      .map((entry) => JSON.stringify([row.$type, entry]));
  const gainers = new Map<string, Row[]>();
  for (const row of side.objects.filter(isCounted))
    for (const mark of marksOf(row, before.get(row.$id))) addTo(gainers, mark, row);
  return base.objects.filter(isCounted).find((row) => {
    const now = after.get(row.$id);
    if (!now) return false;
    // A value that several rows gained says nothing about any of them.
    const rivals = marksOf(row, now).map((mark) => gainers.get(mark) ?? []);
    return rivals.some((rows) => rows.length === 1 && likeness(row, rows[0]) > likeness(row, now));
  });
}

/** A changed row of a side that gained or lost objects, and whose ids still count from 1 with no trace of that. */
function findRecounted(base: DocumentData, side: DocumentData): Row | undefined {
  const [before, after] = [rowsOf(base), rowsOf(side)];
  const isDense = (document: DocumentData): boolean =>
    document.highestId === undefined &&
    document.objects.every((_, at) => rowsOf(document).has(String(at + 1)));
  const hasGained = side.objects.some(
    ({ $id }) => !before.has($id) && Number($id) > (base.highestId ?? 0),
  );
  if (!isDense(side) || !(hasGained || (isDense(base) && after.size < before.size)))
    return undefined;
  // Objects that come or go at the end leave the ids of the others as they were.
  const isShared = (item: Data): boolean => {
    const id = localId(item);
    return id === undefined || (before.has(id) && after.has(id));
  };
  const shared = (value: Data): Data =>
    Array.isArray(value) ? value.filter(isShared) : isShared(value) ? value : null;
  return base.objects.find((row) => {
    const now = after.get(row.$id);
    const names = Object.keys(row).filter((name) => now && Object.hasOwn(now, name));
    return names.some((name) => !sameData(shared(row[name]!), shared(now![name]!)));
  });
}

/** The signs that a side has given its objects other ids, after which no edit can be told to be on its object. */
export function findRenumbering(three: Three<DocumentData>): Problem[] {
  const rows = SIDES.map(
    (side) => findShifted(three.base, three[side]) ?? findRecounted(three.base, three[side]),
  );
  return rows.flatMap((row) => (row ? [problemAt(row, mergeFaults.renumbered)] : [])).slice(0, 1);
}
