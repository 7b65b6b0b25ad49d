import { inspect } from "node:util";
import { fieldsOf, type Schema } from "../description.js";
import type { Intent } from "./edit.js";
import { stem } from "./family.js";

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isPlain = (value: object) => Object.getPrototypeOf(value) === Object.prototype;
const className = (value: object) => Object.getPrototypeOf(value).constructor.name as string;

function sameScalar(saved: unknown, loaded: unknown): boolean {
  if (Object.is(saved, loaded)) return true;
  if (typeof saved !== "number") return false;
  if (typeof loaded === "bigint") return Number.isInteger(saved) && BigInt(saved) === loaded;
  // A `Float32` is saved as its shortest decimal, which a `number` then takes at its word.
  return typeof loaded === "number" && Object.is(Math.fround(loaded), saved);
}

/**
 * The first value of `saved` that is not in `loaded` as its author meant it to be, or `undefined`.
 * It knows nothing of the lock, of its rules or of `was`: it pairs names by their stems.
 */
export function loss(
  schema: Schema,
  intent: Intent,
  saved: unknown,
  loaded: unknown,
): string | undefined {
  const merge = (name: unknown) =>
    intent.merged.reduce((now, [from, into]) => (now === from ? into : now), name);
  const classOf = (value: object) => merge(stem(className(value))) as string;
  const isDropped = (value: unknown) => isObject(value) && intent.dropped.includes(classOf(value));
  const items = (value: object) =>
    [...(value as Iterable<unknown>)].filter(
      (item) => !(value instanceof Map ? (item as unknown[]).some(isDropped) : isDropped(item)),
    );

  const paired = new Map<object, unknown>();
  const pending: [string, unknown, unknown][] = [["root", saved, loaded]];
  for (const [path, a, b] of pending) {
    const unequal = () => `${path}: ${inspect(a)} became ${inspect(b)}`;
    if (isDropped(a)) continue;
    if (!isObject(a)) {
      if (sameScalar(a, b) || sameScalar(merge(a), b)) continue;
      return unequal();
    }
    if (!isObject(b)) return unequal();
    if (paired.has(a)) {
      if (paired.get(a) === b) continue;
      return `${path}: the sharing of objects differs`;
    }
    paired.set(a, b);

    if (a instanceof Date) pending.push([path, a.getTime(), b instanceof Date && b.getTime()]);
    else if (Symbol.iterator in a) {
      if (!(Symbol.iterator in b) || a instanceof Map !== b instanceof Map) return unequal();
      const after = [...(b as Iterable<unknown>)];
      let before = items(a);
      // Two members that have become one are one item of a set.
      if (b instanceof Set && a instanceof Set && before.length !== after.length)
        before = [...new Set(before.map(merge))];
      if (before.length !== after.length) return unequal();
      before.forEach((item, at) => pending.push([`${path}[${at}]`, item, after[at]]));
    } else {
      if (classOf(a) !== stem(className(b))) return unequal();
      const after = new Map(Object.entries(b).map(([key, value]) => [stem(key), value]));
      const known = schema.classes.some(({ name }) => name === className(a));
      const specs = known ? fieldsOf(schema, className(a)) : [];
      for (const [key, value] of Object.entries(a)) {
        const name = stem(key);
        const spec = specs.find((field) => field.key === key);
        const mayBeUndefined = (type = spec!.type): boolean =>
          type.is === "orUndefined" || (type.is === "orNull" && mayBeUndefined(type.of));
        // A required field that was never given had no value to lose.
        const unset = spec && value === undefined && spec.form !== "optional" && !mayBeUndefined();
        if (!unset && !intent.dropped.includes(name)) {
          const wraps = value === undefined ? [] : intent.wrapped.filter((each) => each === name);
          pending.push([
            `${path}.${key}`,
            wraps.reduce((inner) => [inner], value),
            after.get(name),
          ]);
        }
        after.delete(name);
      }
      if (isPlain(a) && [...after.keys()].some((key) => !intent.added.includes(key)))
        return unequal();
    }
  }
  return undefined;
}
