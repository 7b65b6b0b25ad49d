// Repeats an edit on another form of the same document, such as the one that a corrected migration gives.
// Nobody else's work is involved, so the edit always wins, and all that it left alone is the other form's.
import { own } from "../../../project/merge/index.js";
import type { Registry } from "../../../runtime/index.js";
import {
  addTo,
  isOneValue,
  isPlain,
  sameData,
  type Data,
  type DataObject,
  type DocumentData,
  type Row,
} from "../../../runtime/internal.js";
import {
  highestIdOf,
  isReference,
  rowsOf,
  underTodaysNames,
  withUsedIds,
} from "../../../world/internal.js";

type Maybe = Data | undefined;

function isRecord(data: Maybe): data is DataObject {
  return isPlain(data) && !isOneValue(data) && !isReference(data);
}

function layOverList(registry: Registry, before: Data[], after: Data[], onto: Data[]): Data[] {
  if (before.length !== onto.length) return after;
  const places = new Map<string, number[]>();
  before.forEach((item, at) => addTo(places, JSON.stringify(item), at));
  const isInPlace = after.length === before.length;
  return after.map((item, at) => {
    if (isInPlace && sameData(item, before[at])) return onto[at]!;
    // A part of a vector may equal another by chance, so only other items count as moved.
    const isMovable = !isInPlace || typeof item === "object";
    const from = isMovable ? places.get(JSON.stringify(item))?.shift() : undefined;
    if (from !== undefined) return onto[from]!;
    return isInPlace ? layOverValue(registry, before[at], item, onto[at])! : item;
  });
}

function layOverValue(registry: Registry, before: Maybe, after: Maybe, onto: Maybe): Maybe {
  if (sameData(before, after)) return onto;
  if (sameData(before, onto)) return after;
  if (Array.isArray(before) && Array.isArray(after) && Array.isArray(onto)) {
    return layOverList(registry, before, after, onto);
  }
  if (!isRecord(before) || !isRecord(after) || !isRecord(onto)) return after;
  if (before.$type !== after.$type) return after;
  const binding = typeof after.$type === "string" ? registry.find(after.$type) : undefined;
  const [old, edited, other] = [before, after, onto].map((each) => underTodaysNames(binding, each));
  const entries = Object.keys({ ...other, ...edited }).map((name) => [
    name,
    layOverValue(registry, own(old, name), own(edited, name), own(other, name)),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** `onto`, with the differences between `before` and `after`. All three are at today's versions. */
export function layOver(
  registry: Registry,
  before: DocumentData,
  after: DocumentData,
  onto: DocumentData,
): DocumentData {
  const [old, edited] = [rowsOf(before), rowsOf(after)];
  const rows = new Map(rowsOf(onto));
  for (const { $id } of before.objects) if (!edited.has($id)) rows.delete($id);
  for (const row of after.objects) {
    const was = old.get(row.$id);
    if (sameData(row, was)) continue;
    rows.set(row.$id, layOverValue(registry, was, row, rows.get(row.$id)) as Row);
  }
  const root = layOverValue(registry, before.root, after.root, onto.root)!;
  const types = { ...after.types, ...onto.types };
  const highestId = Math.max(highestIdOf(after), highestIdOf(onto));
  return withUsedIds({ ...after, types, root, objects: [...rows.values()] }, highestId);
}
