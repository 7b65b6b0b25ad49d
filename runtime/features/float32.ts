import { writeSingle } from "../binary/bytes.js";
import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { shortestFloat32, type Data } from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";
import { float32s } from "./rounded-keys.js";

export function float32Support(): void {
  float32s.written++;
  addShape("float32", write, read, encode, decode);
}

function write(this: Writer, value: unknown): Data {
  float32s.written++;
  return this.number(typeof value === "number" ? shortestFloat32(value) : value);
}

function read(this: Reader): number {
  const value = this.savedNumber();
  if (value === undefined) return this.wrong("a number", 0);
  const single = Math.fround(value);
  const { min = -Infinity, max = Infinity } = this.limits ?? {};
  // A limit such as 0.1 has no exact single-precision value either.
  if (!(single >= Math.fround(min) && single <= Math.fround(max))) this.limit(value);
  if (Number.isFinite(value) && !Number.isFinite(single)) {
    return this.wrong("a number within the range of a Float32", 0);
  }
  return single;
}

function encode(this: Encoder, value: unknown): void {
  float32s.written++;
  writeSingle(this, typeof value === "number" ? value : abortFastPath());
}

function decode(this: Decoder): number {
  return this.limit(this.single());
}
