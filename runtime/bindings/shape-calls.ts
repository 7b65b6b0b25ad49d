// Makes the calls that generated code would make for a shape. A hand-written type has no such code, and
// a `OneOf`, which may contain itself, is generated as its members' shapes alone.
import type { Copier } from "../copy/copier.js";
import type { ValueReader, ValueWriter } from "./calls.js";
import { dispatch, type FieldShape } from "./shape.js";

type Call = [method: string, ...parts: unknown[]];
type Each = (shape: FieldShape) => unknown;
type Methods = Record<string, (...parts: unknown[]) => unknown>;

/** A writer and a reader have the same methods. `each` gives the function for a shape within this one. */
const callOf = /* @__PURE__ */ dispatch<FieldShape, Call, [each: Each]>({
  scalar: ([name]) => [name],
  asset: () => ["string"],
  choice: ([choice]) => ["choice", choice],
  flags: ([choice]) => ["flags", choice],
  optional: ([of], each) => ["optional", each(of)],
  nullable: ([of], each) => ["nullable", each(of)],
  list: ([of], each) => ["list", each(of)],
  set: ([of], each) => ["set", each(of)],
  typedArray: ([className]) => ["typedArray", Reflect.get(globalThis, className)],
  tuple: ([items, { required, rest } = {}], each) =>
    required === undefined && items.every((item) => item === "number")
      ? ["numbers", items.length]
      : ["tuple", items.map((item) => each(item)), required, rest],
  map: ([key, of], each) => ["map", each(key), each(of)],
  record: ([, of], each) => ["record", each(of)],
  object: ([codec]) => ["object", codec()],
  union: ([union]) => ["union", union()],
  oneOf: ([oneOf]) => ["oneOf", oneOf()],
  indexed: ([codec, , of], each) => ["indexed", codec(), each(of)],
  struct: (types) => ["struct", ...types],
  reference: (types) => ["reference", ...types],
  untyped: () => ["untyped"],
  value: ([type]) => ["value", type],
});

export function writeShape<Result>(
  writer: ValueWriter<Result>,
  shape: FieldShape,
  value: unknown,
): Result {
  const [method, ...parts] = callOf(
    shape,
    (inner) => (item: unknown) => writeShape(writer, inner, item),
  );
  return (writer as unknown as Methods)[method]!(value, ...parts) as Result;
}

export function readShape(reader: ValueReader, shape: FieldShape): unknown {
  const [method, ...parts] = callOf(shape, (inner) => () => readShape(reader, inner));
  return (reader as unknown as Methods)[method]!(...parts);
}

type Copying = [value: unknown, copier: Copier, references: "inline" | undefined];

const same = (_: unknown, value: unknown): unknown => value;

function each(shape: FieldShape, [, ...rest]: Copying): (item: unknown) => unknown {
  return (item) => copyShape(shape, item, ...rest);
}

export const copyShape: (shape: FieldShape, ...copying: Copying) => unknown =
  /* @__PURE__ */ dispatch<FieldShape, unknown, Copying>({
    scalar: ([name], value, c) => (name === "date" ? c.date(value) : value),
    asset: same,
    choice: same,
    flags: same,
    optional: ([of], ...all) => all[1].optional(all[0], each(of, all)),
    nullable: ([of], ...all) => all[1].optional(all[0], each(of, all)),
    list: ([of], ...all) => all[1].list(all[0], each(of, all)),
    set: ([of], ...all) => all[1].set(all[0], each(of, all)),
    typedArray: (_, value, c) => c.typedArray(value),
    tuple: ([items, { rest } = {}], ...all) =>
      all[1].tuple(
        all[0],
        items.map((item) => each(item, all)),
        rest,
      ),
    map: ([key, of], ...all) => all[1].map(all[0], each(key, all), each(of, all)),
    record: ([, of], ...all) => all[1].record(all[0], each(of, all)),
    object: ([codec], value, c) => c.object(value, codec()),
    union: ([union], value, c) => c.union(value, union()),
    oneOf: ([oneOf], value, c, references) => c.oneOf(value, oneOf(), references),
    indexed: ([codec, , of], ...all) => all[1].indexed(all[0], codec(), each(of, all)),
    struct: (_, value, c) => c.struct(value),
    reference: (_, value, c, references) => c[references ?? "reference"](value),
    untyped: (_, value, c, references) => c.untyped(value, references),
    value: ([type], value, c) => c.value(value, type),
  });
