import { writeRaw } from "../binary/bytes.js";
import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { isExactly } from "../data/collections.js";
import type { Data } from "../data/data.js";
import { elementOf, type TypedArray, type TypedArrayClass } from "../data/typed-arrays.js";
import { abortFastPath } from "../error.js";
import { DROPPED } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

/** An array of `Float32` or `bigint` needs the feature of its items too. */
export function typedArraySupport(): void {
  addShape("typedArray", write, read, encode, decode);
}

function write(this: Writer, value: unknown, type: TypedArrayClass): Data {
  if (!isExactly(value, type)) return this.wrong(`a ${type.name}`, value);
  const element = elementOf(type);
  return Array.from(value as TypedArray, (item) => this[element](item));
}

function read(this: Reader, type: TypedArrayClass): TypedArray {
  const element = elementOf(type);
  const array = new type(Array.isArray(this.data) ? this.data.length : 0);
  let index = 0;
  this.items([], () => {
    const item: number | bigint = this[element as "number"]();
    array[index] = item;
    if (array[index++] === item || Number.isNaN(item)) return DROPPED;
    return this.wrong(`a number that fits in a ${type.name}`, DROPPED);
  });
  return array;
}

function encode(this: Encoder, value: unknown, type: TypedArrayClass): void {
  if (!isExactly(value, type)) abortFastPath();
  const { length, buffer, byteOffset, byteLength } = value as unknown as Uint8Array;
  this.count(length);
  writeRaw(this, new Uint8Array(buffer, byteOffset, byteLength));
}

function decode(this: Decoder, type: TypedArrayClass): TypedArray {
  const array = new type(this.raw(this.count(), type.BYTES_PER_ELEMENT));
  if (this.field.limits) for (const item of array) this.limit(item);
  return array;
}
