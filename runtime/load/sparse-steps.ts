// Lets a migration step see, and make, lists with empty slots as lists.
import type { Registry } from "../bindings/registry.js";
import { partsNamed, presentShape, type FieldShape } from "../bindings/shape.js";
import { isPlain, mapChildren, put, type Data, type Fields } from "../data/data.js";
import { allowsEmptySlots, isSound, isSparse, sparseList } from "../data/sparse.js";

/** The list that `value` is the saved form of, or else `value`. */
function opened<Value>(value: Value): Value {
  if (!isSparse(value) || !isSound(value)) return value;
  const { $length, ...items } = value;
  return sparseList(items, $length as number) as Value;
}

/** Turns each saved form within `owner` into its list. It edits in place. */
export function openSparseLists(owner: Fields): void {
  for (const [key, before] of Object.entries(owner)) {
    const value = opened(before);
    if (!Object.is(value, before)) put(owner, key, value);
    if (Array.isArray(value) || isPlain(value)) openSparseLists(value as Fields);
  }
}

/**
 * A step's result, in which each list of a typed shape has its empty slots back. Those are read as the
 * items' neutral value. Data of no known shape keeps the saved form.
 */
export function openTypedLists(registry: Registry, data: Data, given?: FieldShape): Data {
  if (typeof data !== "object") return data;
  const shape = given && presentShape(given);
  if (shape?.[0] === "value") return openTypedLists(registry, data, registry.value(shape[1]).shape);
  const isTyped = shape && partsNamed("untyped", shape).length === 0;
  const binding = isPlain(data) ? registry.find(data.$type as string) : undefined;
  const codec = binding ?? (shape?.[0] === "object" ? shape[1]() : undefined);
  const shapeOf = (key: string): FieldShape | undefined => {
    if (codec) return codec.fields.find(({ name, was }) => [name, ...was].includes(key))?.shape;
    if (shape?.[0] === "list" || shape?.[0] === "record") return shape.at(-1) as FieldShape;
    // All within a typed shape is typed too.
    return isTyped ? shape : undefined;
  };
  const copy = mapChildren<Data, Data>(data, (child, key) =>
    openTypedLists(registry, child, shapeOf(key)),
  );
  const isTypedList =
    shape?.[0] === "list" ? !allowsEmptySlots(shape) : isTyped && shape[0] !== "record";
  return isTypedList ? opened(copy) : copy;
}
