// Lets a migration step see, and make, lists with empty slots as lists.
import type { Codec } from "../bindings/binding.js";
import { fieldNamed } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { partsNamed, presentShape, tupleItem, type FieldShape } from "../bindings/shape.js";
import {
  isPlain,
  mapChildren,
  put,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { allowsEmptySlots, isIndex, isSound, isSparse, sparseList } from "../data/sparse.js";

/** The lists that a file had in their saved form. */
const fromFile = /* @__PURE__ */ new WeakSet<object>();
/** The saved forms of the lists that a step made. */
const fromStep = /* @__PURE__ */ new WeakSet<object>();

function listOf({ $length, ...items }: DataObject): unknown[] {
  return sparseList(items, $length as number);
}

/** Turns each saved form within `owner` into its list. It edits in place. */
export function openSparseLists(owner: Fields): void {
  for (const [key, value] of Object.entries(owner)) {
    if (!Array.isArray(value) && !isPlain(value)) continue;
    openSparseLists(value as Fields);
    if (!isSparse(value) || !isSound(value)) continue;
    put<unknown>(owner, key, listOf(value));
    fromFile.add(owner[key] as object);
  }
}

/** The saved form of a list with empty slots. */
export function closeSparseList(list: unknown[], toData: (item: unknown) => Data): DataObject {
  const data: DataObject = { $length: list.length };
  for (const [key, item] of Object.entries(list))
    if (isIndex(key, list.length)) data[key] = toData(item);
  if (!fromFile.has(list)) fromStep.add(data);
  return data;
}

/** The shape of what a value of this shape has under `key`, as far as that is known. */
function shapeWithin(shape: FieldShape, key: string, length: number): FieldShape | undefined {
  switch (shape[0]) {
    case "list":
    case "set":
    case "record":
      return shape.at(-1) as FieldShape;
    case "map":
      return ["tuple", [shape[1], shape[2]]];
    case "tuple":
      return tupleItem(shape[1], shape[2]?.rest, +key, length);
    case "object":
    case "indexed":
      return fieldNamed(shape[1](), key)?.shape ?? shape[3];
    case "union":
      return fieldNamed({ fields: shape[1]().codecs.flatMap(({ fields }) => fields) }, key)?.shape;
    default:
      return shape;
  }
}

/**
 * The fields that steps have left, in which each typed list that they made has its empty slots back. Those are
 * read as the items' neutral value. Where the type does not tell, a list counts as typed unless the object `hadAny`.
 */
export function openTypedLists(
  registry: Registry,
  owner: Codec,
  fields: DataObject,
  hadAny: boolean,
): DataObject {
  const openFields = (data: Data, codec: Codec): Data =>
    mapChildren<Data, Data>(data, (child, key) => open(child, fieldNamed(codec, key)?.shape));
  const open = (data: Data, given: FieldShape | undefined): Data => {
    if (typeof data !== "object" || !data) return data;
    const shape = given && presentShape(given);
    if (shape?.[0] === "value") return open(data, registry.value(shape[1]).shape);
    const { $type = shape?.[0] === "struct" && shape[1], $length } = data as DataObject;
    const binding = registry.find($type as string);
    if (binding) return openFields(data, binding);
    const length = Array.isArray(data) ? data.length : ($length as number);
    const copy = mapChildren<Data, Data>(data, (child, key) =>
      open(child, shape && shapeWithin(shape, key, length)),
    );
    const isInDoubt = !shape || (shape[0] === "oneOf" && partsNamed("untyped", shape).length > 0);
    const isTyped = isInDoubt ? !hadAny : !allowsEmptySlots(shape);
    return isTyped && fromStep.has(data) ? (listOf(copy as DataObject) as Data) : copy;
  };
  return openFields(fields, owner) as DataObject;
}
