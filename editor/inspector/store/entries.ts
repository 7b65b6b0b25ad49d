// Gives each entry of a list, a set, a map or a record an id that stays with it from one reading to the next.
import {
  isOneValue,
  isPlain,
  Link,
  memo,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { kinds, liveOf, printLive } from "./reading.js";

/** Unique in its collection. An entry that was there at the first reading has its index then. */
export type Id = number | string;

/** A record's item is a pair, as a map's is. */
export type Entry = [id: Id, item: Data];

/** Starts the id of an entry that the user has added. */
const ADDED = "+";

/** In JSON, the numbers and switches, which are what a game keeps changing. */
const NUMBERS = /(?<=^|[:,[])(?:[-+.e\d]+|true|false)/g;

const ids = new WeakMap<object, Id[]>();
/** For an object that an edit has built, or its data, the one that it stands in for. */
const originals = new WeakMap<object, object | undefined>();
const objectNumbers = new WeakMap<object, number>();
let objectCount = 0;

function itemsOf(collection: Data): Data[] {
  return Array.isArray(collection) ? collection : Object.entries(collection!);
}

/** The ids of a collection's entries, in their order. */
export function idsOf(collection: Data): Id[] {
  return memo(ids, collection as object, () => [...itemsOf(collection).keys()]);
}

export function entriesOf(collection: Data): Entry[] {
  return itemsOf(collection).map((item, index) => [idsOf(collection)[index]!, item]);
}

/** A collection of the same kind as `like`, with these entries. */
export function collect(like: Data, entries: Entry[], isList = Array.isArray(like)): Data {
  // The ids go through an object too, since that puts numeric keys in order.
  const [all, items] = [0, 1].map((side) =>
    isList
      ? entries.map((entry) => entry[side])
      : Object.fromEntries(
          (entries as [Id, Data[]][]).map(([id, [key, item]]) => [key, side ? item : id]),
        ),
  );
  ids.set(items, Object.values(all));
  kinds.set(items, kinds.get(like as object));
  return items;
}

function originalOf(data: Data | undefined): object | undefined {
  return originals.get(liveOf(data) ?? (data as object)) ?? liveOf(data);
}

/** Whether both were read from one object, or from what edits have made of it. */
export function isSameObject(a: Data | undefined, b: Data | undefined): boolean {
  return (originalOf(a) ?? 0) === originalOf(b);
}

/** Equal for equal data. */
function textOf(data: Data): string {
  return printLive(data, (object) => `#${memo(objectNumbers, object, () => objectCount++)}`);
}

/** Equal for entries that have the same key, or for equal items, in any object. */
export function keyOf(kind: string | undefined, item: Data): string {
  return textOf(kind === "map" ? (item as Data[])[0]! : item);
}

/**
 * For each item of `now`, the index that it had in `old`, if any, or `undefined` if all are in their places.
 * This is Heckel's diff, which takes linear time: it pairs the items that occur once on each side, and then
 * their equal neighbours.
 */
function align(old: Data[], now: Data[], kind: string, isEdit?: boolean): number[] | undefined {
  const identityOf = (item: Data): unknown => {
    const key = kind === "map" ? (item as Data[])[0]! : item;
    if (typeof key !== "object") return key;
    return key instanceof Link ? key.target : (liveOf(key) ?? textOf(key));
  };
  const isEven = old.length === now.length;
  if (isEven && now.every((item, at) => identityOf(item) === identityOf(old[at]!)))
    return undefined;

  const from: number[] = [];
  const to: number[] = [];
  const pair = (a: number, b: number): unknown => (to[(from[b] = a)] = b);
  const pairBy = (describe: (item: Data) => unknown, pairsNeighbours = true): void => {
    const [left, right] = [old, now].map((items) => items.map(describe)) as [unknown[], unknown[]];
    const [onceLeft, onceRight] = [left, right].map((keys) => {
      const once = new Map<unknown, number>();
      keys.forEach((key, at) => once.set(key, once.has(key) ? -1 : at));
      return once;
    });
    const tryPair = (a: number, b: number): unknown =>
      a in old && !(a in to || b in from) && left[a] === right[b] && pair(a, b);
    for (const [key, b] of onceRight!) tryPair(onceLeft!.get(key)!, b);
    if (!pairsNeighbours) return;
    for (let b = 0; b < now.length; b++) tryPair(b && from[b - 1]! + 1, b);
    for (let b = now.length; b--;) tryPair((b + 1 in now ? from[b + 1]! : old.length) - 1, b);
  };

  pairBy(identityOf);
  const survivor = now.find((item, at) => at in from && liveOf(item)) as DataObject | undefined;
  // A game that copies all its items leaves only their contents to go by.
  if (!survivor && now.some((item) => typeof item === "object"))
    pairBy((item) => keyOf(kind, item));
  // What is left of a list may have been changed in place. A struct would then be the same object.
  if (kind === "list" && !survivor?.$type)
    pairBy((item) => (typeof item === "object" ? textOf(item).replace(NUMBERS, "") : 0), isEven);
  if (isEdit && isEven) {
    let a = 0;
    for (const b of now.keys()) {
      while (a in to) a++;
      if (!(b in from)) pair(a, b);
    }
  }
  return from;
}

/**
 * Gives the collections in `now` the ids that their entries have in `old`. New ids are made of `time`.
 * After an edit, an entry that went and one that came are the same, as when a key is renamed.
 */
export function carryIds(
  old: Data | undefined,
  now: Data | undefined,
  time: number,
  isEdit?: boolean,
): void {
  const isList = Array.isArray(now);
  if (old === now || !(isList ? Array.isArray(old) : isPlain(now) && isPlain(old))) return;
  if (isEdit) memo(originals, liveOf(now) ?? (now as object), () => originalOf(old));
  const kind = kinds.get(old as object);
  if (!kind) {
    if (isList && !now.some((item) => typeof item === "object")) return;
    for (const key in now as DataObject)
      carryIds((old as DataObject)[key], (now as DataObject)[key], time, isEdit);
    return;
  }
  // Data that was not read from an object, as that of an edit, is of the kind that it replaces.
  const isAlike = liveOf(now)
    ? kinds.get(now as object) === kind || liveOf(now) === liveOf(old)
    : !isOneValue(now as DataObject);
  if (ids.has(now as object) || !isAlike) return;
  const [before, after, known] = [itemsOf(old!), itemsOf(now!), idsOf(old!)];
  const from = align(before, after, kind, isEdit);
  let added = 0;
  const idAt = (_: Data, at: number): Id =>
    known[from![at]!] ?? `${isEdit ? ADDED : ""}${time}-${added++}`;
  ids.set(now as object, from ? after.map(idAt) : known);
  kinds.set(now as object, kind);
  after.forEach((item, at) => carryIds(before[from ? from[at]! : at], item, time, isEdit));
}

/**
 * For each of the targets' collections, the ids of the entries that are edited together. Sets and maps go
 * by key. Lists go by position, but where their lengths differ, items that were added together stay so.
 */
export function commonIds(lists: Data[][]): Id[][] {
  const all = lists.map(idsOf);
  if (!lists[1]) return all;
  const isUneven = lists.some(({ length }) => length !== lists[0]!.length);
  const byKey = lists.map((list) => {
    const kind = kinds.get(list);
    let position = 0;
    const keyed = ([id, item]: Entry): [unknown, Id] => {
      const isJoint = isUneven && `${id}`[0] === ADDED && all.every((each) => each.includes(id));
      return [kind !== "list" ? keyOf(kind, item) : isJoint ? id : position++, id];
    };
    return new Map(entriesOf(list).map(keyed));
  });
  const keys = [...byKey[0]!.keys()].filter((key) => byKey.every((each) => each.has(key)));
  return byKey.map((each) => keys.map((key) => each.get(key)!));
}
