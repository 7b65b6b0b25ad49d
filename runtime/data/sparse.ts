// The saved form of a list with empty slots: its items by index, and its length, as in `{ "3": true, "$length": 9 }`.
import type { FieldShape } from "../bindings/shape.js";
import { isList, isPlain, type DataObject, type Fields } from "./data.js";

/** Beside a key that is no number, `$length` is a key that a person wrote. */
export function isSparse(data: unknown): data is DataObject {
  if (!isPlain(data) || !("$length" in data)) return false;
  return Object.keys(data).every((key) => key === "$length" || !Number.isNaN(+key));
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
