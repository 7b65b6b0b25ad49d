// A bundler cannot drop a method that no one calls. So the methods that only some games need are in
// this folder, and are added to their classes when a generated index names them as its `needs`.
import { DecoderBase, EncoderBase } from "../binary/bases.js";
import { Reader } from "../load/reader.js";
import { Writer } from "../save/writer.js";

export type Write<Result = unknown> = (value: unknown) => Result;
export type Read = () => unknown;

export type OptionalShape =
  | "float32"
  | "bigint"
  | "date"
  | "flags"
  | "set"
  | "typedArray"
  | "tuple"
  | "map"
  | "record"
  | "object"
  | "union"
  | "oneOf"
  | "indexed"
  | "untyped";

type Method = (...parts: never[]) => unknown;

/** Adds the method for one shape to `Writer`, `Reader`, `Encoder` and `Decoder`. */
export function addShape(
  name: OptionalShape,
  ...methods: [write: Method, read: Method, encode: Method, decode: Method]
): void {
  [Writer, Reader, EncoderBase, DecoderBase].forEach(({ prototype }, index) => {
    (prototype as Partial<Record<OptionalShape, Method>>)[name] ??= methods[index]!;
  });
}
