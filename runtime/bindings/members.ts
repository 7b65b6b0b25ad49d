// Tells which member of a `OneOf` a game's value, or its saved data, belongs to.
import { isExactly } from "../data/collections.js";
import {
  Invalid,
  isList,
  isMarker,
  isPlain,
  isUndefined,
  Link,
  markedNumber,
  MAX_DEPTH,
  memo,
  type Data,
  type Fields,
} from "../data/data.js";
import { allowsEmptySlots, hasEmptySlots, isSparse } from "../data/sparse.js";
import { isSavedDate } from "../features/date.js";
import { isOfValueType } from "../value-type.js";
import { accepts, isStruct, variantsOf, type Codec } from "./binding.js";
import type { Field } from "./field.js";
import type { Member, OneOf } from "./one-of.js";
import type { Registry } from "./registry.js";
import { dispatch, tupleItem, type FieldShape } from "./shape.js";

/** `older` is data from another release, whose objects may have other properties, and enums other members. */
type Subject = "value" | "data" | "older";

/** Compares something with shapes, down to a depth. */
class Fit {
  /** How many more containers may be entered. */
  depth = 0;
  /** Whether the depth kept something from being compared. */
  isCut = false;
  readonly isData: boolean;
  readonly isLenient: boolean;
  readonly #open: unknown[] = [];

  constructor(
    readonly registry: Registry,
    readonly oneOf: OneOf,
    subject: Subject,
  ) {
    this.isData = subject !== "value";
    this.isLenient = subject === "older";
  }

  holds(shape: FieldShape, found: unknown): boolean {
    return found instanceof Invalid || FITS(shape, found, this);
  }

  /** Compares what is within `found`, if the depth allows. A cycle is for the writer to refuse. */
  within(found: unknown, fits: () => boolean): boolean {
    if (this.depth === 0) return (this.isCut = true);
    if (this.#open.includes(found)) return true;
    this.#open.push(found);
    this.depth--;
    const result = fits();
    this.depth++;
    this.#open.pop();
    return result;
  }

  every(found: unknown, items: () => Iterable<unknown>, of: FieldShape): boolean {
    return this.within(found, () => {
      for (const item of items()) if (!this.holds(of, item)) return false;
      return true;
    });
  }

  list(found: unknown, of: FieldShape): boolean {
    return isList(found) && this.every(found, () => found, of);
  }

  number(found: unknown): number | bigint | undefined {
    if (typeof found === "number" || typeof found === "bigint") return found;
    return this.isData ? markedNumber(found as Data) : undefined;
  }

  isObject(found: unknown): found is Fields {
    return isPlain(found) && !(this.isData && (isMarker(found) || "$type" in found));
  }

  /** The names that a property goes by. */
  namesOf(field: Field): string[] {
    return this.isData ? [field.name, ...field.was] : [field.key];
  }

  /** `others` is the shape of the values of an index signature. */
  object(found: unknown, { fields }: Codec, others?: FieldShape): boolean {
    if (!this.isObject(found)) return false;
    return this.within(found, () => {
      const left = new Set(Object.keys(found));
      let isWhole = true;
      for (const field of fields) {
        const [name] = this.namesOf(field).filter((each) => left.delete(each));
        isWhole &&= name !== undefined || field.optional;
        if (!isWhole && !this.isLenient) return false;
        if (name !== undefined && !this.holds(field.shape, found[name])) return false;
      }
      if (others) return [...left].every((name) => this.holds(others, found[name]));
      // A key that no member has is not saved, as with any object type. Another member's would be lost.
      const isLost = (name: string): boolean =>
        found[name] !== undefined && (namesWithin(this.oneOf)?.has(name) ?? true);
      // Another release may have had more properties or fewer. An object with both is another member's.
      return (this.isLenient && isWhole) || ![...left].some(isLost);
    });
  }

  instance(found: unknown, types: string[], struct: boolean): boolean {
    const binding = this.registry.of(found);
    return binding !== undefined && isStruct(binding) === struct && accepts(types, binding);
  }
}

const FITS: (shape: FieldShape, found: unknown, fit: Fit) => boolean = /* @__PURE__ */ dispatch<
  FieldShape,
  boolean,
  [found: unknown, fit: Fit]
>({
  boolean: (_, found) => typeof found === "boolean",
  string: (_, found) => typeof found === "string",
  asset: (_, found) => typeof found === "string",
  number: (_, found, fit) => typeof fit.number(found) === "number",
  float32: (_, found, fit) => typeof fit.number(found) === "number",
  int: (_, found, fit) => Number.isSafeInteger(fit.number(found)),
  bigint: (_, found, fit) =>
    typeof fit.number(found) === "bigint" || (fit.isLenient && Number.isSafeInteger(found)),
  date: (_, found, fit) => (fit.isData ? isSavedDate(found) : isExactly(found, Date)),
  flags: (_, found, fit) => (fit.isData ? Array.isArray(found) : Number.isSafeInteger(found)),
  choice: ([{ toData, fromData, saved }], found, fit) =>
    (fit.isData ? fromData : toData).has(found) ||
    (fit.isLenient && saved.some((each) => typeof each === typeof found)),
  optional: ([of], found, fit) =>
    found === undefined || (fit.isData && isUndefined(found as Data)) || fit.holds(of, found),
  nullable: ([of], found, fit) => found === null || fit.holds(of, found),
  list: ([of], found, fit) =>
    (allowsEmptySlots(of) && (fit.isData ? isSparse : hasEmptySlots)(found)) || fit.list(found, of),
  set: ([of], found, fit) =>
    fit.isData ? fit.list(found, of) : isExactly(found, Set) && fit.every(found, () => found, of),
  typedArray: ([className, of], found, fit) =>
    fit.isData
      ? fit.list(found, of)
      : Object.prototype.toString.call(found) === `[object ${className}]`,
  tuple([items, { required = items.length, rest } = {}], found, fit) {
    if (!isList(found) || found.length < required) return false;
    if (rest === undefined && found.length > items.length) return false;
    return fit.within(found, () =>
      found.every((item, at) => fit.holds(tupleItem(items, rest, at, found.length)!, item)),
    );
  },
  map: (parts, found, fit) =>
    (fit.isData ? Array.isArray(found) : isExactly(found, Map)) &&
    fit.every(found, () => found as Iterable<unknown>, ["tuple", parts]),
  record: ([, of], found, fit) =>
    fit.isObject(found) &&
    !(fit.isData && isSparse(found) && allowsEmptySlots(of)) &&
    fit.every(found, () => Object.values(found), of),
  object: ([codec], found, fit) => fit.object(found, codec()),
  union: ([union], found, fit) => variantsOf(union()).some((codec) => fit.object(found, codec)),
  oneOf: ([oneOf], found, fit) =>
    (fit.isData && isTagged(found)) || oneOf().members.some(({ shape }) => fit.holds(shape, found)),
  indexed: ([codec, , of], found, fit) => fit.object(found, codec(), of),
  struct(types, found, fit) {
    if (!fit.isData) return fit.instance(found, types, true);
    if (!isPlain(found) || isMarker(found)) return false;
    const binding = fit.registry.find(found.$type as string);
    // A person may leave a struct's class out, and a class that is unknown is for the reader to keep.
    return binding ? accepts(types, binding) : fit.isLenient || "$type" in found;
  },
  // Saved data does not say what class a reference leads to.
  reference: (types, found, fit) =>
    fit.isData
      ? found instanceof Link || (isPlain(found) && "$ref" in found)
      : fit.instance(found, types, false),
  untyped: () => true,
  value([id], found, fit) {
    const binding = fit.registry.value(id);
    return fit.isData ? fit.holds(binding.shape, found) : isOfValueType(found, binding.type());
  },
});

const names = /* @__PURE__ */ new WeakMap<OneOf, Set<string> | undefined>();

/** The keys and names of the properties anywhere in a union. `undefined` if a record there may have any. */
function namesWithin(oneOf: OneOf): Set<string> | undefined {
  return memo(names, oneOf, () => {
    const found = new Set<string>();
    // The set grows while it is walked. A shape is a list of parts, some of which are shapes or types.
    const parts = new Set<unknown>([oneOf]);
    for (const part of parts as Set<Partial<OneOf & Codec & { codecs: Codec[] }>>) {
      if (typeof part === "function") parts.add((part as () => unknown)());
      else if (Array.isArray(part)) {
        if (part[0] === "record" || part[0] === "indexed") return undefined;
        for (const each of part) if (each) parts.add(each);
      }
      for (const { shape } of part.members ?? part.fields ?? []) parts.add(shape);
      for (const codec of part.codecs ?? []) parts.add(codec);
      for (const { key, name, was } of part.fields ?? []) {
        for (const each of [key, name, ...was]) found.add(each);
      }
    }
    return found;
  });
}

/**
 * The members that `found` fits. It looks only as deep as it must to leave one, so a union whose members
 * differ in kind costs the same for a large value as for a small one.
 */
export function narrow(
  registry: Registry,
  oneOf: OneOf,
  found: unknown,
  subject: Subject,
): Member[] {
  const fit = new Fit(registry, oneOf, subject);
  let left = oneOf.members;
  do {
    fit.isCut = false;
    left = left.filter(({ shape }) => fit.holds(shape, found));
  } while (left.length > 1 && fit.isCut && fit.depth++ < MAX_DEPTH);
  return left;
}

/** Data that names its member. */
export type Tagged = { $as: string; value: Data };

export function isTagged(data: unknown): data is Tagged {
  return isPlain(data) && "$as" in data;
}

/** How many of the names in `data` are properties of a member. */
function namesShared({ shape }: Member, data: Data): number {
  const [kind, type] = shape as [string, () => Codec & Parameters<typeof variantsOf>[0]];
  const codecs =
    kind === "union" ? variantsOf(type()) : /^(object|indexed)$/.test(kind) && [type()];
  const isThere = ({ name, was }: Field): boolean =>
    [name, ...was].some((each) => Object.hasOwn(Object(data), each));
  return Math.max(0, ...(codecs || []).map(({ fields }) => fields.filter(isThere).length));
}

/**
 * The member that saved or live data is of: the one that it names, or else the first that it fits. Data of
 * another release may fit none exactly, and is of the one whose properties it has most of.
 */
export function memberOfData(registry: Registry, oneOf: OneOf, data: Data): Member | undefined {
  if (isTagged(data)) return oneOf.members.find(({ tag }) => tag === data.$as);
  const [exact] = narrow(registry, oneOf, data, "data");
  if (exact) return exact;
  const near = narrow(registry, oneOf, data, "older");
  if (!isPlain(data)) return near[0];
  // One that has a wrong value is still the member to report it.
  const [best] = [...near, ...oneOf.members].sort(
    (a, b) => namesShared(b, data) - namesShared(a, data),
  );
  return best && (namesShared(best, data) > 0 || near.length === 1) ? best : undefined;
}

/** The data of the member itself. */
export function untagged(data: Data): Data {
  return isTagged(data) ? data.value : data;
}
