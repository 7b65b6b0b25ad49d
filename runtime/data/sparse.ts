// The saved form of a list with empty slots: its items by index, and its length, as in `{ "3": true, "$length": 9 }`.
import type { FieldShape } from "../bindings/shape.js";
import { isList, isPlain, type Data, type DataObject, type Fields } from "./data.js";

/** With another value than a number, or beside a key that is no whole number, `$length` is a key that a person wrote. */
export function isSparse(data: unknown): data is DataObject {
  if (!isPlain(data) || typeof data.$length !== "number") return false;
  return Object.keys(data).every((key) => /^(\$length|-?\d+)$/.test(key));
}

/** Whether `value` is a list with an empty slot. It stops at the first, so a huge length costs nothing. */
export function hasEmptySlots(value: unknown): value is unknown[] {
  if (!isList(value)) return false;
  for (let at = 0; at < value.length; at++)
    if (value[at] === undefined && !(at in value)) return true;
  return false;
}

/** Whether a list of items of this shape may have empty slots, as `any[]` and `any[][]` may. */
export function allowsEmptySlots(shape: FieldShape): boolean {
  const [name, inner] = shape as [string, FieldShape];
  if (name === "untyped") return true;
  return ["list", "optional", "nullable"].includes(name) && allowsEmptySlots(inner);
}

export function isLength(length: unknown): length is number {
  return typeof length === "number" && length === length >>> 0;
}

/** Whether `key` names a slot in a list of this length. */
export function isIndex(key: string, length: number): boolean {
  return String(+key >>> 0) === key && +key < length;
}

/** Whether the saved form has a length, and only indexes below it. */
export function isSound({ $length, ...items }: Fields): boolean {
  return isLength($length) && Object.keys(items).every((key) => isIndex(key, $length));
}

/** A list with these items by index, and every other slot empty. */
export function sparseList(items: Fields, length: number): unknown[] {
  const list: unknown[] = [];
  if (length > 0) {
    // Assigning to `length` would make an engine reserve memory for millions of slots.
    list[length - 1] = undefined;
    delete list[length - 1];
  }
  return Object.assign(list, items);
}

/** The saved form of a list, with or without empty slots, that has these items after its end. */
export function appended(list: Data | undefined, items: Data[]): Data {
  if (!isSparse(list)) return [...(Array.isArray(list) ? list : []), ...items];
  const length = list.$length as number;
  const added = Object.fromEntries(items.map((item, at) => [length + at, item]));
  return { ...list, ...added, $length: length + items.length };
}
