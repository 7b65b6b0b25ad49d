// Lists with empty slots, in data without a schema. Each is handled as a record of its items by index.
import { Copier } from "../copy/copier.js";
import { isPlain, memo, type Data, type DataObject, type Fields } from "../data/data.js";
import { describeData, quote } from "../data/describe.js";
import { enter } from "../data/enclosing.js";
import { keptItems, SideTable } from "../data/kept.js";
import { hasEmptySlots, isIndex, isLength, isSparse, sparseList } from "../data/sparse.js";
import { Reader } from "../load/reader.js";
import { expected } from "../problems/core-faults.js";
import { Writer } from "../save/writer.js";
import type { Read, Write } from "./methods.js";

/** For a list with kept items in some of its empty slots, the record that they are kept with. */
const keepers = /* @__PURE__ */ new SideTable<Fields>();

/** What stands for each writer in `enter`. A union that has such a list as its member has entered it already. */
const walkers = /* @__PURE__ */ new WeakMap<Writer, object>();

/**
 * Lets a list that the type names, such as `any[]`, have empty slots. Such a list is handed whole to the
 * function for its items, which takes it only if those are untyped. A binary layout has no room for it,
 * so it aborts the fast path. Call it once.
 */
export function allowEmptySlots(): void {
  const [writeList, readList] = [Writer.prototype.list, Reader.prototype.list];
  const copyList = Copier.prototype.list;
  const sample = sparseList({}, 1);
  Writer.prototype.list = function (value, write) {
    const isTaken = hasEmptySlots(value) && isSparse(write(sample));
    return isTaken ? write(value) : writeList.call(this, value, write);
  };
  Reader.prototype.list = function <Result>(this: Reader, read: Read): Result {
    const { data, problems } = this;
    if (isSparse(data)) {
      const known = problems.length;
      const list = read();
      if (Array.isArray(list)) return list as Result;
      problems.length = known;
      this.data = data;
    }
    return readList.call(this, read) as Result;
  };
  Copier.prototype.list = function <Value>(this: Copier, value: Value, copy?: Write): Value {
    if (!hasEmptySlots(value)) return copyList.call(this, value, copy) as Value;
    const items = recordOf(value, []);
    const copies = this.record(items, copy);
    const list = sparseList(copies, value.length);
    if (keptItems.get(items)) keepers.set(list, copies);
    if (keptItems.get(value)) this.kept.items(value, [], list, []);
    return list as Value;
  };
}

/**
 * The items of a list by index, with what a load kept for it. `unplaced` was kept while the list had no
 * empty slots. It has no index, and goes after the end.
 */
export function recordOf(list: unknown[], unplaced = keptItems.get(list)?.items ?? []): Fields {
  const record = Object.assign({}, list as unknown as Fields);
  const keeper = keepers.get(list);
  // A slot that the game has filled, or cut off, no longer stands for what was kept.
  const inSlots = ((keeper && keptItems.get(keeper)?.items) ?? [])
    .map(({ data }) => data as [string, Data])
    .filter(([key]) => +key < list.length && !(key in list));
  const after = unplaced.map(({ data }, at) => [String(list.length + at), data]);
  const items = [...inSlots, ...after].map((data) => ({ position: 0, data }));
  if (items.length > 0) keptItems.set(record, { seen: [], items });
  return record;
}

/** It gives `undefined` if the list is within itself. */
export function writeSparse(this: Writer, list: unknown[]): Data | undefined {
  const walker = memo(walkers, this, () => ({}));
  const data = enter(walker, list, () => this.record(recordOf(list), (item) => this.untyped(item)));
  if (isPlain(data)) data.$length = list.length + (keptItems.get(list)?.items.length ?? 0);
  return data;
}

export function readSparse(this: Reader): unknown[] {
  const { $length, ...items } = this.data as DataObject;
  if (!isLength($length))
    return this.reject(expected(`a whole number for "$length"`, describeData($length)), []);
  const stray = Object.keys(items).find((key) => !isIndex(key, $length));
  if (stray !== undefined)
    return this.reject(expected(`indexes below the "$length" of ${$length}`, quote(stray)), []);
  const live = this.liveHere();
  this.data = items;
  const record = this.record<Fields>(() => {
    this.item = Array.isArray(live) && live[+this.keys[this.depth]!];
    return this.untyped();
  });
  const list = sparseList(record, $length);
  if (keptItems.get(record)) keepers.set(list, record);
  return list;
}
