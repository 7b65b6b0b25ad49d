import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { isExactly } from "../data/collections.js";
import type { Data } from "../data/data.js";
import { keptItems } from "../data/kept.js";
import { abortFastPath } from "../error.js";
import { DROPPED, HIDDEN } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import { defineFaults } from "../problems/fault.js";
import type { Writer } from "../save/writer.js";
import { addShape, type Read, type Write } from "./methods.js";
import { writingDistinct } from "./rounded-keys.js";

const faults = /* @__PURE__ */ defineFaults({ repeatedItem: "The set has this item already" });

export function setSupport(): void {
  addShape("set", write, read, encode, decode);
}

function write(this: Writer, value: unknown, writeItem: Write<Data>): Data {
  if (!isExactly(value, Set)) return this.wrong("a Set", value);
  return this.items(
    value,
    [...value],
    writingDistinct(writeItem, (fault) => this.invalid(fault)),
  );
}

function read(this: Reader, readItem: Read): Set<unknown> {
  const seen: unknown[] = [];
  const set = new Set();
  const kept = this.items(seen, () => {
    const item = readItem();
    if (item === HIDDEN || item === DROPPED) return item;
    if (!set.has(item)) return set.add(item) && item;
    this.warn(faults.repeatedItem);
    return DROPPED;
  });
  if (kept) keptItems.set(set, { seen, items: kept });
  return set;
}

function encode(this: Encoder, value: unknown, writeItem: Write): void {
  this.items(
    value as object,
    isExactly(value, Set) ? [...value] : abortFastPath(),
    writingDistinct(writeItem, abortFastPath),
  );
}

function decode(this: Decoder, readItem: Read): Set<unknown> {
  const items = this.list(readItem);
  const set = new Set(items);
  return set.size === items.length ? set : abortFastPath();
}
