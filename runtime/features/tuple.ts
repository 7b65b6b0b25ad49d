import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { tupleItem } from "../bindings/shape.js";
import { isList, type Data } from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape, type Read, type Write } from "./methods.js";

/** For tuples that are not just numbers. */
export function tupleSupport(): void {
  addShape("tuple", write, read, encode, decode);
}

/** What a list should be, unless it has a length that the tuple can have. */
function misfit(list: unknown, least: number, count: number, rest?: number): string | undefined {
  const most = rest === undefined ? count : Infinity;
  if (isList(list) && list.length >= least && list.length <= most) return undefined;
  if (rest !== undefined) return `a list of at least ${least}`;
  return least === most ? `a list of ${most}` : `a list of ${least} to ${most}`;
}

function write(
  this: Writer,
  value: unknown[],
  writes: Write<Data>[],
  required = writes.length,
  rest?: number,
): Data {
  const wanted = misfit(value, required, writes.length, rest);
  if (wanted) return this.wrong(wanted, value);
  let index = 0;
  return this.items(value, value, (item) => tupleItem(writes, rest, index++, value.length)!(item));
}

function read(this: Reader, reads: Read[], required = reads.length, rest?: number): unknown[] {
  const { data = Array.from<Data>({ length: required }) } = this;
  const wanted = misfit(data, required, reads.length, rest);
  if (wanted) return this.wrong(wanted, []);
  const { length } = data as Data[];
  const tuple: unknown[] = [];
  let index = 0;
  this.data = data;
  this.items(tuple, () => tupleItem(reads, rest, index++, length)!(), false);
  // A tuple cannot leave an item out.
  return tuple.length === length ? tuple : this.hide();
}

function encode(
  this: Encoder,
  value: unknown[],
  writes: Write[],
  required = writes.length,
  rest?: number,
): void {
  let index = 0;
  if (value.length < required) abortFastPath();
  this.list(value, (item) => tupleItem(writes, rest, index++, value.length)!(item));
}

function decode(this: Decoder, reads: Read[], required = reads.length, rest?: number): unknown[] {
  const { at } = this;
  const length = this.count();
  this.at = at;
  let index = 0;
  if (length < required) abortFastPath();
  return this.list(() => tupleItem(reads, rest, index++, length)!());
}
