import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { isExactly, isLike } from "../data/collections.js";
import type { Data } from "../data/data.js";
import { keptItems } from "../data/kept.js";
import { abortFastPath } from "../error.js";
import { DROPPED, HIDDEN } from "../load/cursor.js";
import { pairMapEntries } from "../load/into.js";
import type { Reader } from "../load/reader.js";
import { ROOT } from "../load/survey.js";
import { defineFaults } from "../problems/fault.js";
import type { Writer } from "../save/writer.js";
import { addShape, type Read, type Write } from "./methods.js";
import { writingDistinct } from "./rounded-keys.js";

const faults = /* @__PURE__ */ defineFaults({ repeatedKey: "The map has this key already" });

export function mapSupport(): void {
  addShape("map", write, read, encode, decode);
  pairMapEntries();
}

function write(this: Writer, value: unknown, writeKey: Write<Data>, writeItem: Write<Data>): Data {
  if (!isExactly(value, Map)) return this.wrong("a Map", value);
  const writeDistinct = writingDistinct(writeKey, (fault) => this.invalid(fault));
  const entry = (key: unknown): Data => [writeDistinct(key), writeItem(value.get(key))];
  return this.items(value, [...value.keys()], entry, true);
}

function read(this: Reader, readKey: Read, readItem: Read): Map<unknown, unknown> {
  const map = new Map();
  const seen: unknown[] = [];
  const { limits } = this;
  const live = this.liveHere();
  const kept = this.items(seen, () => {
    const entry = this.data;
    if (!Array.isArray(entry) || entry.length !== 2) {
      return this.wrong("a key and a value, as a list of 2", DROPPED);
    }
    const problems = this.problems.length;
    this.limits = undefined;
    this.data = entry[0];
    const key = readKey();
    if (map.has(key) && this.problems.length === problems) {
      this.reject(faults.repeatedKey, undefined);
    }
    this.limits = limits;
    this.data = entry[1];
    this.item = isLike(live, Map) && live.get(this.paired?.get(key) ?? key);
    const value = readItem();
    if (key === DROPPED || value === DROPPED) return DROPPED;
    if (key === HIDDEN || value === HIDDEN) return HIDDEN;
    map.set(key, value);
    return key;
  });
  if (kept) keptItems.set(map, { seen, items: kept });
  return map;
}

function encode(this: Encoder, value: unknown, writeKey: Write, writeItem: Write): void {
  if (!isExactly(value, Map)) abortFastPath();
  const writeDistinct = writingDistinct(writeKey, abortFastPath);
  this.items(value, [...value.keys()], (key) => {
    writeDistinct(key);
    writeItem(value.get(key));
  });
}

function decode(this: Decoder, readKey: Read, readItem: Read): Map<unknown, unknown> {
  const { field } = this;
  const live = this.liveHere();
  const entries = this.list(() => {
    // A field's limits are not its keys'.
    this.field = ROOT;
    const key = readKey();
    this.field = field;
    // Only `match` pairs keys that are objects.
    if (live && typeof key === "object") abortFastPath();
    this.item = isLike(live, Map) && live.get(key);
    return [key, readItem()];
  });
  const map = new Map(entries as [unknown, unknown][]);
  return map.size === entries.length ? map : abortFastPath();
}
