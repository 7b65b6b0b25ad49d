import {
  isMarker,
  isPlain,
  isUndefined,
  put,
  sized,
  sizedNumbers,
  unescapeKey,
  type Data,
  type Fields,
} from "../data/data.js";
import { describeLength } from "../data/describe.js";
import { keptItems, type KeptItem } from "../data/kept.js";
import { elementOf, type TypedArrayClass } from "../data/typed-arrays.js";
import { coreFaults } from "../problems/core-faults.js";
import { DROPPED, HIDDEN } from "./cursor.js";
import { ScalarReader } from "./scalar-reader.js";
import { itemsOf } from "./survey.js";

type Read = () => unknown;

/** The shapes that hold others and have no fields. An item that the game cannot be given is kept. */
export abstract class ContainerReader extends ScalarReader {
  optional<Result>(read: Read): Result {
    return (this.data === undefined || isUndefined(this.data) ? undefined : read()) as Result;
  }

  nullable<Result>(read: Read): Result {
    return (this.data === undefined || this.data === null ? null : read()) as Result;
  }

  list<Result>(read: Read): Result {
    const list = sized(Array.isArray(this.data) ? this.data.length : 0);
    const kept = this.#items(list, read);
    if (kept) keptItems.set(list, { seen: [...list], items: kept });
    return list as Result;
  }

  set<Result>(read: Read): Result {
    const seen: unknown[] = [];
    const set = new Set();
    const kept = this.#items(seen, () => {
      const item = read();
      if (item === HIDDEN || item === DROPPED) return item;
      if (!set.has(item)) return set.add(item) && item;
      this.warn(coreFaults.repeatedItem);
      return DROPPED;
    });
    if (kept) keptItems.set(set, { seen, items: kept });
    return set as Result;
  }

  typedArray<Result>(type: TypedArrayClass): Result {
    const element = elementOf(type);
    const array = new type(Array.isArray(this.data) ? this.data.length : 0);
    let index = 0;
    this.#items([], () => {
      const item: number | bigint = this[element as "number"]();
      array[index] = item;
      if (array[index++] === item || Number.isNaN(item)) return DROPPED;
      return this.wrong(`a number that fits in a ${type.name}`, DROPPED);
    });
    return array as Result;
  }

  /** A tuple of numbers alone, which is what most value types store. */
  numbers<Result>(length: number): Result {
    const { data } = this;
    if (!Array.isArray(data) || data.length !== length) {
      return this.wrong(`a list of ${length}`, Array.from({ length }).fill(0));
    }
    const numbers = sizedNumbers(length);
    const depth = ++this.depth;
    for (let index = 0; index < length; index++) {
      this.keys[depth] = index;
      this.data = data[index];
      numbers[index] = this.number();
    }
    this.depth--;
    return numbers as Result;
  }

  tuple<Result>(reads: Read[], required: number = reads.length): Result {
    const { data = Array.from<Data>({ length: required }) } = this;
    if (!Array.isArray(data) || data.length < required || data.length > reads.length) {
      return this.wrong(describeLength(required, reads.length), []);
    }
    const tuple: unknown[] = [];
    let index = 0;
    this.data = data;
    this.#items(tuple, () => reads[index++]!(), false);
    // A tuple cannot leave an item out.
    return tuple.length === data.length ? (tuple as Result) : this.hide();
  }

  map<Result>(readKey: Read, read: Read): Result {
    const map = new Map();
    const seen: unknown[] = [];
    const { limits } = this;
    const live = this.liveHere();
    const kept = this.#items(seen, () => {
      const entry = this.data;
      if (!Array.isArray(entry) || entry.length !== 2) {
        return this.wrong("a key and a value, as a list of 2", DROPPED);
      }
      const problems = this.problems.length;
      this.limits = undefined;
      this.data = entry[0];
      const key = readKey();
      if (map.has(key) && this.problems.length === problems) {
        this.reject(coreFaults.repeatedKey, undefined);
      }
      this.limits = limits;
      this.data = entry[1];
      this.item = live instanceof Map && live.get(key);
      const value = read();
      if (key === DROPPED || value === DROPPED) return DROPPED;
      if (key === HIDDEN || value === HIDDEN) return HIDDEN;
      map.set(key, value);
      return key;
    });
    if (kept) keptItems.set(map, { seen, items: kept });
    return map as Result;
  }

  record<Result>(read: Read): Result {
    const { data } = this;
    const record: Fields = {};
    if (!isPlain(data) || isMarker(data)) return this.wrong("an object", record);
    if (this.tooDeep()) return record as Result;
    const seen: string[] = [];
    const items: KeptItem[] = [];
    const live = this.liveHere();
    const depth = ++this.depth;
    for (const name of Object.keys(data)) {
      const key = unescapeKey(name);
      this.keys[depth] = key;
      this.data = data[name];
      this.item = isPlain(live) && live[key];
      const value = read();
      if (value === HIDDEN) {
        items.push({ position: seen.length, data: [name, this.keep(data[name]!)] });
      } else if (value !== DROPPED) {
        seen.push(key);
        put(record, key, value);
      }
    }
    this.depth--;
    if (items.length > 0) keptItems.set(record, { seen, items });
    return record as Result;
  }

  /** Makes `seen` the list's items, and gives those that the game cannot be given. */
  #items(seen: unknown[], read: Read, keep = true): KeptItem[] | undefined {
    const { data } = this;
    if (!Array.isArray(data)) return this.wrong("a list", undefined);
    if (this.tooDeep()) return undefined;
    let kept: KeptItem[] | undefined;
    let count = 0;
    const here = this.liveHere();
    const live = here ? itemsOf(here) : undefined;
    const depth = ++this.depth;
    for (let index = 0; index < data.length; index++) {
      this.keys[depth] = index;
      this.data = data[index];
      this.item = live?.[index];
      const item = read();
      if (item === HIDDEN) {
        if (keep) (kept ??= []).push({ position: count, data: this.keep(data[index]!) });
      } else if (item !== DROPPED) seen[count++] = item;
    }
    if (seen.length > count) seen.length = count;
    this.depth--;
    return kept;
  }
}
