// Generated widget rows as data. The inspector takes options, callbacks and buttons from them, and
// the adapter for contract 1 takes shapes.
import type { RowOptions, Rows, WidgetBuilder } from "../widgets.js";
import { defineObject, defineUnion, type Codec, type Union } from "./binding.js";
import { enumeration, literals } from "./choice.js";
import type { MemberWidgets } from "./class-rows.js";
import { describe } from "./field.js";
import type { FieldShape } from "./shape.js";

/** A field, a property or, with `press` and no shape, a button. */
interface WidgetRow {
  key: string;
  shape?: FieldShape;
  press?: (self: unknown) => unknown;
  options: RowOptions<unknown>;
}

export const SHAPE_BUILDER: Required<WidgetBuilder<unknown, FieldShape, WidgetRow>> = {
  field: (key, shape, options = {}) => ({ key, shape, options }),
  button: (key, press, options = {}) => ({ key, press, options }),
  boolean: () => "boolean",
  string: () => "string",
  number: () => "number",
  int: () => "int",
  float32: () => "float32",
  bigint: () => "bigint",
  date: () => "date",
  asset: (assetType) => ["asset", assetType],
  choice: (...saved) => ["choice", literals(...saved)],
  flags: (...members) => ["flags", enumeration(Object.fromEntries(members))],
  optional: (of) => ["optional", of],
  nullable: (of) => ["nullable", of],
  list: (of) => ["list", of],
  set: (of) => ["set", of],
  typedArray: (className, of) => ["typedArray", className, of],
  tuple: (items, options) => ["tuple", items, options],
  map: (key, of) => ["map", key, of],
  record: (key, of) => ["record", key, of],
  object: (rows) => ["object", () => codecOf(rows)],
  union: (tag, ...variants) => ["union", () => unionOf(tag, variants.map(codecOf))],
  struct: (...types) => ["struct", ...types],
  reference: (...types) => ["reference", ...types],
  inline: (...types) => ["reference", ...types],
  value: (type) => ["value", type],
  untyped: () => ["untyped"],
  oneOf: (members) => ["oneOf", () => (members as MemberWidgets).oneOf],
  indexed: (rows, key, of) => ["indexed", () => codecOf(rows), key, of],
};

export function readRows(rows: Rows): WidgetRow[] {
  return rows(SHAPE_BUILDER) as WidgetRow[];
}

const codecs = /* @__PURE__ */ new WeakMap<Rows, Codec>();

/** An object type that has its properties, but none of the generated functions. */
function codecOf(rows: Rows): Codec {
  if (!codecs.has(rows)) {
    const specs = readRows(rows).map(({ key, shape, options }, place) => [
      key,
      { ...options, shape, place },
    ]);
    codecs.set(rows, defineObject(describe(Object.fromEntries(specs)), {}));
  }
  return codecs.get(rows)!;
}

function unionOf(tag: string, variants: Codec[]): Union {
  const pairs = variants.flatMap((codec) =>
    codec.fields
      .find(({ key }) => key === tag)!
      .choice!.saved.map((saved) => [saved, codec] as const),
  );
  return defineUnion(tag, literals(...pairs.map(([saved]) => saved)), Object.fromEntries(pairs));
}
