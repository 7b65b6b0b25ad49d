import type { Codec, Union } from "./binding.js";
import type { Choice } from "./choice.js";
import type { OneOf } from "./one-of.js";

/**
 * The type of a field, or of a value type's stored form, as generated code states it: a name, or a
 * list of a name and its parts. `Set<Int | null>` is `["set", ["nullable", "int"]]`.
 */
export type FieldShape =
  | "boolean"
  | "string"
  | "number"
  | "int"
  | "float32"
  | "bigint"
  | "date"
  | ["asset", assetType: string]
  | ["choice", choice: Choice]
  // A number that combines the choice's members.
  | ["flags", choice: Choice]
  | ["optional", of: FieldShape]
  | ["nullable", of: FieldShape]
  | ["list", of: FieldShape]
  | ["set", of: FieldShape]
  | ["typedArray", className: string, of: FieldShape]
  | ["tuple", items: FieldShape[], options?: TupleOptions | undefined]
  | ["map", key: FieldShape, of: FieldShape]
  | ["record", key: FieldShape, of: FieldShape]
  // These parts are functions, since a type may contain itself.
  | ["object", codec: () => Codec]
  | ["union", union: () => Union]
  | ["oneOf", oneOf: () => OneOf]
  // An object type with an index signature, whose other keys are those of a record.
  | ["indexed", codec: () => Codec, key: FieldShape, of: FieldShape]
  | ["struct", ...types: string[]]
  | ["reference", ...types: string[]]
  // Data without a schema, which may be `null` or `undefined` too.
  | ["untyped"]
  // The last two parts are stated only where they become those of a field's parameter.
  | ["value", type: string, requestType?: string, valueType?: string];

export interface TupleOptions {
  labels?: string[];
  /** The least length, if that is not the number of items. */
  required?: number;
  /** The place of the item that stands for any number of them, as `...number[]` does. */
  rest?: number;
}

/** Of a tuple's `items`, the one for `index` in a value that has this length. */
export function tupleItem<Item>(
  items: readonly Item[],
  rest: number = Infinity,
  index: number,
  length: number,
): Item | undefined {
  return items[index < rest ? index : Math.max(rest, index + items.length - length)];
}

type Named = string | [name: string, ...parts: unknown[]];

export type Entries<Members extends Named, Result, Rest extends unknown[]> = {
  [Member in Members as Member extends string ? Member : Member[0]]: (
    parts: Member extends [string, ...infer Parts] ? Parts : [name: Member],
    ...rest: Rest
  ) => Result;
};

/**
 * A function for each member of a union such as `FieldShape`. A table with a gap does not compile.
 * The one entry `scalar` may serve all the members that are a name alone.
 */
export type Table<Members extends Named, Result, Rest extends unknown[] = []> =
  | Entries<Members, Result, Rest>
  | Entries<Exclude<Members, string> | ["scalar", Extract<Members, string>], Result, Rest>;

/** Makes one function of a table. It calls the entry for a member with that member's parts. */
export function dispatch<Members extends Named, Result, Rest extends unknown[] = []>(
  table: Table<Members, Result, Rest>,
): (member: Members, ...rest: Rest) => Result {
  const entries = table as unknown as Record<string, (parts: unknown[], ...rest: Rest) => Result>;
  return (member, ...rest) =>
    typeof member === "string"
      ? (entries.scalar ?? entries[member]!)([member], ...rest)
      : entries[member[0]]!(member.slice(1), ...rest);
}

/** The shape within `optional` and `nullable`. */
export function presentShape(shape: FieldShape): FieldShape {
  const wraps = typeof shape === "object" && (shape[0] === "optional" || shape[0] === "nullable");
  return wraps ? presentShape(shape[1]) : shape;
}

/** The first part of each shape that has this name, within `shape` and its object types. */
export function partsNamed(name: string, shape: unknown): unknown[] {
  const found: unknown[] = [];
  const met = new Set([shape]);
  for (const each of met) {
    if (Array.isArray(each)) {
      if (each[0] === name) found.push(each[1]);
      for (const part of each) met.add(part);
    } else if (typeof each === "function") {
      const { fields = [], codecs = [], members = [] } = each() as Partial<Codec & Union & OneOf>;
      for (const part of [fields, members, ...codecs.map((codec) => codec.fields)].flat()) {
        met.add(part.shape);
      }
    }
  }
  return found;
}
