import {
  addTo,
  isOneValue,
  isPlain,
  put,
  sameData,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { collect, entriesOf, idsOf, isSameObject, keyOf, type Entry, type Id } from "./entries.js";
import { numberOf } from "./numbers.js";
import { kinds, LIVE, liveOf } from "./reading.js";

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

/** Like `sameData`, but the order of entries counts, even of those that are equal. */
export function identical(a: Data | undefined, b: Data | undefined): boolean {
  const order = (data: Data): string => `${idsOf(data)}`;
  const isInOrder = (left: Data, right: Data): boolean =>
    left === right ||
    !(Array.isArray(left) || isPlain(left)) ||
    ((!kinds.get(left) || order(left) === order(right)) &&
      Object.entries(left).every(([key, part]) => isInOrder(part, (right as DataObject)[key]!)));
  return sameData(a, b) && isInOrder(a!, b!);
}

/** The time of a curve's key. */
function timeOf(key: Data | undefined): number {
  return Number(numberOf((key as DataObject | null)?.time));
}

export function byTime(a: Data, b: Data | undefined): number {
  return timeOf(a) - timeOf(b);
}

function isCurve(keys: Data): boolean {
  return (
    Array.isArray(keys) &&
    keys.every((key, at) => byTime(key, keys[at && at - 1]) >= 0 && "value" in (key as object))
  );
}

/** Equal for data whose parts correspond. It is falsy for data without parts. */
function formOf(data: Data | undefined): unknown {
  return (
    kinds.get(data as object) ??
    (Array.isArray(data) ? data.length : isPlain(data) && !isOneValue(data) && `${data.$type}`)
  );
}

export interface Rebasing {
  /** For an undo or a redo: what the game has put in the place of an edited item or struct is left alone. */
  isCautious?: boolean;
  /** For a stored edit: it does not remove a text or a number that has taken the place of the removed one. */
  isStored?: boolean;
  /** Set if what the change is of is no longer there. */
  hasMissed?: boolean;
  /** Set if an entry that the change removes is gone already. */
  isSpent?: boolean;
}

/**
 * Applies the change from `from` to `to` onto `now`, so that undoing x keeps a y that the game has set
 * since. Entries go by their ids. `isInDoubt` says that `now` may be another thing than `from` was.
 */
export function rebase(
  now: Data | undefined,
  from: Data | undefined,
  to: Data,
  how: Rebasing = {},
  isInDoubt?: boolean,
): Data {
  if (identical(from, to)) return now!;
  const isSame = isSameObject(now, from);
  const form = formOf(to);
  const whole = isInDoubt && !isSame && !sameData(now, from) ? now! : to;
  if (!form || formOf(from) !== form) return whole;
  const [current, old, next] = [now, from, to] as [DataObject, DataObject, DataObject];
  const [isList, kind] = [Array.isArray(now), kinds.get(next)];
  const keys = kind
    ? []
    : Object.keys({ ...old, ...next }).filter((key) => !identical(old[key], next[key]));
  // Other names may mean another variant of a union, to which the change must add no name.
  const fits = (): boolean =>
    `${Object.keys(current).sort()}` === `${Object.keys(old).sort()}` ||
    keys.every((key) => key in current && key in old && key in next);
  if (formOf(now) !== form || !(kind || isSame || fits())) {
    how.hasMissed = true;
    return now!;
  }
  if (kind) return rebaseEntries(now!, from!, to, kind, how);

  // Parts of a vector that changed together, as those of a rotation do, only make sense together.
  if (isList && keys[1]) return whole;
  const merged = Object.assign(isList ? [] : {}, current);
  // Where an edit has replaced a constant by a copy, its undo brings the constant back.
  if (liveOf(from) !== liveOf(to)) Object.assign(merged, { [LIVE]: liveOf(to) });
  for (const key of keys) {
    const part = rebase(
      current[key],
      old[key],
      next[key]!,
      how,
      !isSame && (isList ? isInDoubt : how.isCautious),
    );
    if (part === undefined) delete merged[key];
    else put(merged, key, part);
  }
  return merged;
}

function rebaseEntries(now: Data, from: Data, to: Data, kind: string, how: Rebasing): Data {
  type Entries = Map<Id, Data>;
  const [current, old, next] = [now, from, to].map((each) => new Map(entriesOf(each))) as [
    Entries,
    Entries,
    Entries,
  ];
  const isList = kind === "list";
  const isInDoubt = how.isCautious && isList;
  const ranks = new Map<Id, number>();
  for (const [id, item] of old) {
    const held = current.get(id);
    if (next.has(id)) ranks.set(id, ranks.size);
    else if (held === undefined) how.isSpent = true;
    else if (
      !(isInDoubt || (how.isStored && typeof held !== "object")) ||
      sameData(held, item) ||
      isSameObject(held, item)
    )
      current.delete(id);
  }
  // A key that another entry has taken stays with it. A stored item is not added where a save game has brought it.
  const isRival = (id: Id): boolean =>
    isList ? !isInDoubt && !old.has(id) : identical(old.get(id), next.get(id));
  const taken = new Set([...current].map(([id, item]) => isRival(id) && keyOf(kind, item)));

  /** The added and the moved entries, by the id of the last one before them that stays in its place. */
  const followers = new Map<Id | undefined, Entry[]>();
  let [position, highest] = [0, -1];
  let anchor: Id | undefined;
  for (const [id, wanted] of next) {
    const [rank, held] = [ranks.get(id), current.get(id)];
    const isAdded = rank === undefined;
    const isMoved = !isAdded && (rank > ++position || rank < highest);
    if (!isAdded && !isMoved) highest = rank;
    const item = isAdded ? (held ?? wanted) : rebase(held, old.get(id), wanted, how, isInDoubt);
    if (!isAdded && held === undefined) how.hasMissed ||= !identical(old.get(id), wanted);
    else if (item !== held && (isAdded || !isList) && taken.has(keyOf(kind, item))) continue;
    else if (isMoved || held === undefined) {
      current.delete(id);
      addTo(followers, anchor, [id, item]);
    } else current.set((anchor = id), item);
  }
  const after = (id?: Id): Entry[] => followers.get(id) ?? [];
  const entries = after().concat([...current].flatMap((entry) => [entry, ...after(entry[0])]));
  if (isCurve(now) && isCurve(to)) entries.sort((a, b) => byTime(a[1], b[1]));
  // As an item of another list, the collection is known by the object that it stands in for.
  return Object.assign(collect(now, entries) as DataObject, { [LIVE]: liveOf(now) });
}
