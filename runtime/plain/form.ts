// The three forms of plain data: one object, a list of them, and a record of them.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import {
  escapeKey,
  isPlain,
  put,
  unescapeKey,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeData, describeValue } from "../data/describe.js";
import { refuse } from "../error.js";
import { expected } from "../problems/core-faults.js";
import type { Key } from "../problems/path.js";
import type { Class } from "../value-type.js";

/** What plain data holds: one object of a class, a list of them, or a record of them. */
export type PlainAs<Root = unknown> =
  Class<Root> | readonly [Class<Root>] | { record: Class<Root> };

export interface PlainForm {
  holds: "one" | "list" | "record";
  /** The class of an object that has no `$type`. */
  binding: ClassBinding;
}

/** The key by which an editor finds a file's JSON Schema. It is no part of the data. */
export const SCHEMA_KEY = "$schema";

export function plainFormOf(registry: Registry, as: PlainAs | undefined): PlainForm {
  const holds = Array.isArray(as) ? "list" : isPlain(as) ? "record" : "one";
  const type: unknown = Array.isArray(as) ? as[0] : isPlain(as) ? as.record : as;
  const sample: unknown = typeof type === "function" ? Object.create(type.prototype ?? null) : type;
  const binding = typeof type === "function" ? registry.of(sample) : undefined;
  if (binding) return { holds, binding };
  const found =
    typeof type === "function" ? registry.describeStranger(sample, true) : describeValue(type);
  return refuse("as", expected("a marked class, as in Bird, [Bird] or { record: Bird }", found));
}

/** An object at the top of plain data, with the keys that lead to it. */
export type Entry<Value> = [at: Key[], value: Value];

/** The objects at the top of `data`. */
export function entriesOf({ holds }: PlainForm, data: Data): Entry<Data>[] {
  if (holds === "list") {
    if (!Array.isArray(data)) refuse("", expected("a list", describeData(data)));
    return Array.from(data, (item, index) => [[index], item]);
  }
  if (!isPlain(data)) refuse("", expected("an object", describeData(data)));
  const entries = Object.entries(data).filter(([key]) => key !== SCHEMA_KEY);
  if (holds === "one") return [[[], Object.fromEntries(entries)]];
  return entries.map(([key, item]) => [[key], item]);
}

/** The reverse of `entriesOf`. */
export function joinEntries(holds: PlainForm["holds"], entries: Entry<Data>[]): Data {
  if (holds === "one") return entries[0]![1];
  if (holds === "list") return entries.map(([, item]) => item);
  return Object.fromEntries(entries.map(([[key], item]) => [key, item])) as DataObject;
}

/** The live objects at the top of `value`, by their places in data. */
export function liveEntriesOf(holds: PlainForm["holds"], value: object): Entry<object>[] {
  if (holds === "one") return [[[], value]];
  if (holds === "list") {
    if (!Array.isArray(value)) refuse("", expected("a list of objects", describeValue(value)));
    return Array.from(value as object[], (item, index) => [[index], item]);
  }
  if (!isPlain(value)) refuse("", expected("a record of objects", describeValue(value)));
  return Object.entries(value).map(([key, item]) => [[escapeKey(key)], item as object]);
}

/** Makes the list or the record `target` hold just these objects, in this order. */
export function refill(target: object, entries: Entry<object>[]): void {
  if (Array.isArray(target)) {
    entries.forEach(([, item], index) => (target[index] = item));
    target.length = entries.length;
    return;
  }
  for (const key of Object.keys(target)) delete (target as DataObject)[key];
  for (const [[key], item] of entries)
    put<unknown>(target as Fields, unescapeKey(key as string), item);
}
