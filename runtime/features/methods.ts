// A bundler cannot drop a method that no one calls. So the methods that only some games need are in
// this folder, and are added to their classes when a generated index names them as its `needs`.
/* oxlint-disable no-extraneous-class */
import type { Union } from "../bindings/binding.js";
import type { Data } from "../data/data.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";

export type Write<Result = Data> = (value: unknown) => Result;
export type Read = () => unknown;

/** The base of `Writer` and `Encoder`, with the shapes that features add. */
export abstract class OptionalWrites<Result> {
  declare float32: Write<Result>;
  declare bigint: Write<Result>;
  declare date: Write<Result>;
  declare set: (value: unknown, write: Write<Result>) => Result;
  declare typedArray: (value: unknown, type: TypedArrayClass) => Result;
  declare tuple: (value: unknown, writes: Write<Result>[], required?: number) => Result;
  declare map: (value: unknown, writeKey: Write<Result>, write: Write<Result>) => Result;
  declare record: (value: unknown, write: Write<Result>) => Result;
  declare union: (value: unknown, union: Union) => Result;
}

/** Likewise for `Reader` and `Decoder`. */
export abstract class OptionalReads {
  declare float32: <Result extends number>() => Result;
  declare bigint: <Result extends bigint>() => Result;
  declare date: <Result>() => Result;
  declare set: <Result>(read: Read) => Result;
  declare typedArray: <Result>(type: TypedArrayClass) => Result;
  declare tuple: <Result>(reads: Read[], required?: number) => Result;
  declare map: <Result>(readKey: Read, read: Read) => Result;
  declare record: <Result>(read: Read) => Result;
  declare union: <Result>(union: Union) => Result;
}

// Each of the four has a base of its own here, so that a feature imports no format.
export abstract class WriterBase extends OptionalWrites<Data> {}
export abstract class ReaderBase extends OptionalReads {}
export abstract class EncoderBase extends OptionalWrites<void> {}
export abstract class DecoderBase extends OptionalReads {}

type Method = (...parts: never[]) => unknown;

/** Adds the method for one shape to `Writer`, `Reader`, `Encoder` and `Decoder`. */
export function addShape(
  name: keyof OptionalReads,
  ...methods: [write: Method, read: Method, encode: Method, decode: Method]
): void {
  [WriterBase, ReaderBase, EncoderBase, DecoderBase].forEach(({ prototype }, index) => {
    (prototype as unknown as Record<string, Method>)[name] ??= methods[index]!;
  });
}
