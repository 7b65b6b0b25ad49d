// An object type with an index signature. Its properties go as an object type's do, and its other
// keys as a record's. In data the two stand side by side.
import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import type { Codec } from "../bindings/binding.js";
import { Copier } from "../copy/copier.js";
import {
  escapeKey,
  isMarker,
  isPlain,
  put,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { keptItems } from "../data/kept.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import { invalid } from "../problems/core-faults.js";
import { defineFaults } from "../problems/fault.js";
import type { Writer } from "../save/writer.js";
import { addShape, type Read, type Write } from "./methods.js";
import { recordSupport } from "./record.js";

const faults = /* @__PURE__ */ defineFaults({
  takenKey: (key: string) =>
    `This key would load as the property ${JSON.stringify(key)}, which is or was saved under it`,
});

export function indexedSupport(): void {
  recordSupport();
  addShape("indexed", write, read, encode, decode);
  Copier.prototype.indexed = copy;
}

/** The key of the property that has, or had, this name in data. */
export function propertyNamed({ fields }: Codec, name: string): string | undefined {
  return fields.find((field) => field.name === name || field.was.includes(name))?.key;
}

function pick<Value>(
  from: Record<string, Value>,
  isWanted: (key: string) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(from).filter(([key]) => isWanted(key)));
}

/** The entries that are no properties, as a record, with those that are kept for `value`. */
function othersOf(value: Fields, { fields }: Codec): Fields {
  const others = pick(value, (key) => !fields.some((field) => field.key === key));
  const kept = keptItems.get(value);
  if (kept) keptItems.set(others, kept);
  return others;
}

function join<Value>(self: Record<string, Value>, others: Record<string, Value>): typeof self {
  for (const [key, item] of Object.entries(others)) put(self, key, item);
  const kept = keptItems.take(others);
  if (kept) keptItems.set(self, kept);
  return self;
}

function write(this: Writer, value: unknown, codec: Codec, writeItem: Write<Data>): Data {
  const data = this.object(value, codec);
  if (!isPlain(data)) return data;
  const others = this.record(othersOf(value as Fields, codec), writeItem);
  if (!isPlain(others)) return others;
  for (const name of Object.keys(others)) {
    const key = propertyNamed(codec, name);
    if (key === undefined) continue;
    others[name] = invalid(faults.takenKey(key));
    this.failed = true;
  }
  return join(data, others);
}

function read(this: Reader, codec: Codec, readItem: Read): unknown {
  const { data, item } = this;
  if (!isPlain(data) || isMarker(data)) return this.object(codec);
  const part = (isOwn: boolean): DataObject =>
    pick(data, (name) => (propertyNamed(codec, name) !== undefined) === isOwn);
  // The record is first: an object that cannot be given is replaced by its field's default.
  this.data = part(false);
  const others = this.record<Fields>(readItem);
  this.data = part(true);
  this.item = item;
  const fallback = this.defaultHere();
  const self = this.object<unknown>(codec);
  return isPlain(self) && self !== fallback ? join<unknown>(self, others) : self;
}

function encode(this: Encoder, value: unknown, codec: Codec, writeItem: Write): void {
  this.object(value, codec);
  const others = othersOf(value as Fields, codec);
  if (Object.keys(others).some((key) => propertyNamed(codec, escapeKey(key)) !== undefined)) {
    abortFastPath();
  }
  this.record(others, writeItem);
}

function decode(this: Decoder, codec: Codec, readItem: Read): Fields {
  const { item } = this;
  const self = this.object(codec) as Fields;
  this.item = item;
  return join(self, this.record(readItem) as Fields);
}

function copy<Value>(this: Copier, value: Value, codec: Codec, copyItem?: Write): Value {
  const self = this.object(value as Fields, codec);
  const others = this.record(othersOf(value as Fields, codec), copyItem);
  const keys = Object.keys(others);
  if (keptItems.get(value as Fields)) this.kept.items(value as Fields, keys, self, keys);
  return join(self, others) as Value;
}
