import type { Fault } from "../problems/fault.js";
import { rawOf } from "./raw.js";

/**
 * Plain data: what objects are saved as, and what migration and editing work on. It is JSON in
 * which the few things that JSON lacks mark themselves with a key that starts with `$`.
 *
 * In a document a reference is `{ $ref }`. Outside one, in "live" data, it is a `Link`.
 */
export type Data = null | boolean | number | string | Data[] | DataObject | Link | Invalid;

export interface DataObject {
  [name: string]: Data;
}

/** An object of any class or object type, by its keys. */
export type Fields = Record<string, unknown>;

/** A reference in live data. The target is an object, an `UnknownObject` or a `LostTarget`. */
export class Link {
  constructor(readonly target: object) {}
}

/** Stands where a value could not be written, so that writing needs no record of its path. */
export class Invalid {
  /** @internal What `message` was made from. `invalid()` sets both. */
  declare fault: Fault;

  constructor(readonly message: string) {}
}

export const MAX_DEPTH = 256;

export const UNDEFINED: DataObject = /* @__PURE__ */ Object.freeze({ $undefined: true });

const SPECIAL_NUMBERS = ["NaN", "Infinity", "-Infinity", "-0"];

/** Whether `value` is what an object literal makes, in any realm, or has no prototype. */
export function isPlain(value: unknown): value is DataObject {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** The key of the field that stands for the items of a marked `Map`, `Set` or `Array`. */
export const ITEMS = "[items]";

/** Whether `value` is an array of any realm. One of a subclass would come back without its class. */
export function isList(value: unknown): value is unknown[] {
  return (
    Array.isArray(value) &&
    (value.constructor === Array || Array.isArray(Object.getPrototypeOf(value)))
  );
}

/** The default of a class that a command could not build. Each of its properties is unknown too. */
export const UNKNOWN_DEFAULT: Fields = /* @__PURE__ */ new Proxy(
  {},
  { get: () => UNKNOWN_DEFAULT },
);

/** A field's value. An absent one named `toString` or `constructor` reads as a method or as `Object`, which none holds. */
export function held<Value>(value: Value): Value {
  const isInherited = typeof value === "function" && (!value.prototype || value.name === "Object");
  return (isInherited ? undefined : value) as Value;
}

/** Whether a plain object has a property, and does not just inherit it. */
export function hasOwn(object: object, key: string): boolean {
  return Object.hasOwn(object, key);
}

export function isUndefined(data: Data | undefined): boolean {
  return typeof data === "object" && (data as DataObject | null)?.$undefined === true;
}

/** Only untyped data has this form. Elsewhere, and beside other keys, `$class` is a key that a person wrote. */
export function isClassMarker(data: DataObject): boolean {
  return "$class" in data && Object.keys(data).length === 1;
}

export function isMarker(data: DataObject): boolean {
  return (
    "$ref" in data ||
    "$number" in data ||
    "$bigint" in data ||
    "$undefined" in data ||
    "$as" in data
  );
}

/** Whether a plain object stands for one value, and has no members of its own. */
export function isOneValue(data: DataObject): boolean {
  return isMarker(data) || isClassMarker(data);
}

export function numberToData(value: number): Data {
  if (value === 0 ? 1 / value > 0 : Number.isFinite(value)) return value;
  return { $number: value === 0 ? "-0" : String(value) };
}

/** The number or bigint that a marker stands for, if `data` is a well-formed one. */
export function markedNumber(data: Data | undefined): number | bigint | undefined {
  if (!isPlain(data)) return undefined;
  const { $number, $bigint } = data;
  if (SPECIAL_NUMBERS.includes($number as string)) return Number($number);
  return typeof $bigint === "string" && /^-?\d+$/.test($bigint) ? BigInt($bigint) : undefined;
}

/** The shortest decimal that has the same single-precision value: `0.1`, not `0.10000000149…`. */
export function shortestFloat32(value: number): number {
  const single = Math.fround(value);
  if (Number.isInteger(single) && Math.abs(single) <= 2 ** 24) return single;
  for (let digits = 6; digits < 10; digits++) {
    const short = Number(single.toPrecision(digits));
    if (Math.fround(short) === single) return short;
  }
  return single;
}

/** A user's key as a name in data. Doubling a leading `$` keeps it apart from every marker. */
export function escapeKey(key: string): string {
  return key[0] === "$" ? `$${key}` : key;
}

export function unescapeKey(name: string): string {
  return name.startsWith("$$") ? name.slice(1) : name;
}

/** A list to be filled. One that is pushed to starts with room for 17 items, however few it gets. */
export function sized<Item = unknown>(length: number): Item[] {
  // oxlint-disable-next-line no-new-array
  return new Array<Item>(length);
}

/**
 * Like `sized`. Engines learn how to store a list from the place that makes it, and with a place of
 * their own, numbers stay unboxed and need no converting when a value type reads them.
 */
export function sizedNumbers(length: number): number[] {
  // oxlint-disable-next-line no-new-array
  return new Array<number>(length);
}

/** Sets an own property, also one named `__proto__`. */
export function put<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key !== "__proto__") target[key] = value;
  else {
    Object.defineProperty(target, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
}

/** Adds an item to the list that a map has for `key`. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The value that a map has for `key`. If it has none, `make` gives it one, which may be `undefined`. */
export function memo<Key, Value>(
  known: Map<Key, Value> | WeakMap<Key & object, Value>,
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  const map = known as Map<Key, Value>;
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

/** A shallow copy of a list or plain object with each member mapped. Anything else is kept. */
export function mapChildren<From, To>(data: From, map: (child: From, key: string) => To): To {
  if (Array.isArray(data)) return data.map((item, index) => map(item, String(index))) as To;
  if (!isPlain(data)) return data as unknown as To;
  const copy: Record<string, To> = {};
  for (const key of Object.keys(data)) put(copy, key, map(data[key] as From, key));
  return copy as To;
}

/** Deep equality. Links are equal when their targets are the same object. */
export function sameData(a: Data | undefined, b: Data | undefined): boolean {
  if (a === b) return true;
  if (a instanceof Link) return b instanceof Link && rawOf(a.target) === rawOf(b.target);
  if (a instanceof Invalid) return b instanceof Invalid && a.message === b.message;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameData(item, b[i]));
  }
  if (!isPlain(a) || !isPlain(b)) return false;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((n) => sameData(a[n], b[n]));
}
