// What generated `toData` and `fromData` functions call. `Writer` and `Reader` serve them for plain
// data, and `Encoder` and `Decoder` for bytes. A method that the former gain is required of all.
import type { TypedArrayClass } from "../data/typed-arrays.js";
import type { Reads } from "../load/reader.js";
import type { Writes } from "../save/writer.js";
import type { Codec, Union } from "./binding.js";
import type { Choice } from "./choice.js";
import type { Field } from "./field.js";
import type { OneOf } from "./one-of.js";

type Scalar = "boolean" | "string" | "number" | "int" | "float32" | "bigint" | "date";
type Write<Result> = (value: unknown) => Result;

export interface ValueWriter<Result = unknown>
  extends Record<Exclude<Writes, Scalar>, unknown>, Record<Scalar, Write<Result>> {
  readonly id: string;
  choice(value: unknown, choice: Choice): Result;
  flags(value: unknown, choice: Choice): Result;
  optional(value: unknown, write: Write<Result>): Result;
  nullable(value: unknown, write: Write<Result>): Result;
  list(value: unknown, write: Write<Result>): Result;
  set(value: unknown, write: Write<Result>): Result;
  typedArray(value: unknown, type: TypedArrayClass): Result;
  numbers(value: unknown, length: number): Result;
  tuple(value: unknown, writes: Write<Result>[], required?: number, rest?: number): Result;
  map(value: unknown, writeKey: Write<Result>, write: Write<Result>): Result;
  record(value: unknown, write: Write<Result>): Result;
  object(value: unknown, codec: Codec): Result;
  union(value: unknown, union: Union): Result;
  oneOf(value: unknown, oneOf: OneOf): Result;
  indexed(value: unknown, codec: Codec, write: Write<Result>): Result;
  struct(value: unknown, ...types: string[]): Result;
  reference(value: unknown, ...types: string[]): Result;
  value(value: unknown, id: string): Result;
  untyped(value: unknown): Result;
}

export interface ValueReader<Result = unknown>
  extends Record<Exclude<Reads, Scalar>, unknown>, Record<Scalar, () => Result> {
  has(field: Field): boolean;
  choice(choice: Choice): Result;
  flags(choice: Choice): Result;
  optional(read: () => Result): Result;
  nullable(read: () => Result): Result;
  list(read: () => Result): Result;
  set(read: () => Result): Result;
  typedArray(type: TypedArrayClass): Result;
  numbers(length: number): Result;
  tuple(reads: (() => Result)[], required?: number, rest?: number): Result;
  map(readKey: () => Result, read: () => Result): Result;
  record(read: () => Result): Result;
  object(codec: Codec): Result;
  union(union: Union): Result;
  oneOf(oneOf: OneOf): Result;
  indexed(codec: Codec, read: () => Result): Result;
  struct(...types: string[]): Result;
  reference(...types: string[]): Result;
  value(id: string): Result;
  untyped(): Result;
}
