import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import {
  escapeKey,
  isMarker,
  isPlain,
  put,
  unescapeKey,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { keptItems, type KeptItem } from "../data/kept.js";
import { abortFastPath } from "../error.js";
import { DROPPED, HIDDEN } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape, type Read, type Write } from "./methods.js";

export function recordSupport(): void {
  addShape("record", write, read, encode, decode);
}

function write(this: Writer, value: unknown, writeItem: Write<Data>): Data {
  if (!isPlain(value)) return this.wrong("a plain object", value);
  const entry = (key: unknown): Data => [escapeKey(key as string), writeItem(value[key as string])];
  const entries = this.items(value, Object.keys(value), entry, true);
  if (!Array.isArray(entries)) return entries;
  const data: DataObject = {};
  for (const [name, item] of entries as [string, Data][]) put(data, name, item);
  return data;
}

function read(this: Reader, readItem: Read): Fields {
  const { data } = this;
  const record: Fields = {};
  if (!isPlain(data) || isMarker(data)) return this.wrong("an object", record);
  if (this.tooDeep()) return record;
  const seen: string[] = [];
  const items: KeptItem[] = [];
  const live = this.liveHere();
  const depth = ++this.depth;
  for (const name of Object.keys(data)) {
    const key = unescapeKey(name);
    this.keys[depth] = key;
    this.data = data[name];
    this.item = isPlain(live) && live[key];
    const value = readItem();
    if (value === HIDDEN) {
      items.push({ position: seen.length, data: [name, this.keep(data[name]!)] });
    } else if (value !== DROPPED) {
      seen.push(key);
      put(record, key, value);
    }
  }
  this.depth--;
  if (items.length > 0) keptItems.set(record, { seen, items });
  return record;
}

function encode(this: Encoder, value: unknown, writeItem: Write): void {
  if (!isPlain(value)) abortFastPath();
  this.items(value, Object.keys(value), (key) => {
    this.text(escapeKey(key as string));
    writeItem(value[key as string]);
  });
}

function decode(this: Decoder, readItem: Read): Fields {
  const record: Fields = {};
  const live = this.liveHere();
  this.list(() => {
    const key = unescapeKey(this.text());
    this.item = isPlain(live) && live[key];
    put(record, key, readItem());
  });
  return record;
}
