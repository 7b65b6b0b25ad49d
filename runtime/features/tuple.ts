import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import type { Data } from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape, type Read, type Write } from "./methods.js";

/** For tuples that are not just numbers. */
export function tupleSupport(): void {
  addShape("tuple", write, read, encode, decode);
}

function describeLength(least: number, most: number): string {
  return least === most ? `a list of ${most}` : `a list of ${least} to ${most}`;
}

function write(
  this: Writer,
  value: unknown,
  writes: Write<Data>[],
  required = writes.length,
): Data {
  if (!Array.isArray(value) || value.length < required || value.length > writes.length) {
    return this.wrong(describeLength(required, writes.length), value);
  }
  let index = 0;
  return this.items(value, value, (item) => writes[index++]!(item));
}

function read(this: Reader, reads: Read[], required = reads.length): unknown[] {
  const { data = Array.from<Data>({ length: required }) } = this;
  if (!Array.isArray(data) || data.length < required || data.length > reads.length) {
    return this.wrong(describeLength(required, reads.length), []);
  }
  const tuple: unknown[] = [];
  let index = 0;
  this.data = data;
  this.items(tuple, () => reads[index++]!(), false);
  // A tuple cannot leave an item out.
  return tuple.length === data.length ? tuple : this.hide();
}

function encode(this: Encoder, value: unknown, writes: Write[], required = writes.length): void {
  let index = 0;
  if ((value as unknown[]).length < required) abortFastPath();
  this.list(value, (item) => writes[index++]!(item));
}

function decode(this: Decoder, reads: Read[], required = reads.length): unknown[] {
  let index = 0;
  const tuple = this.list(() => reads[index++]!());
  return tuple.length >= required ? tuple : abortFastPath();
}
