import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { markedNumber, type Data } from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

export function bigintSupport(): void {
  addShape("bigint", write, read, encode, decode);
}

function write(this: Writer, value: unknown): Data {
  return typeof value === "bigint" ? { $bigint: String(value) } : this.wrong("a bigint", value);
}

function read(this: Reader): bigint {
  const saved = markedNumber(this.data) ?? this.data;
  if (typeof saved !== "bigint" && !Number.isSafeInteger(saved)) {
    return this.wrong(`a bigint, such as { "$bigint": "12" }`, 0n);
  }
  return this.limit(BigInt(saved as number | bigint));
}

function encode(this: Encoder, value: unknown): void {
  this.text(typeof value === "bigint" ? String(value) : abortFastPath());
}

function decode(this: Decoder): bigint {
  return this.limit(BigInt(this.text()));
}
