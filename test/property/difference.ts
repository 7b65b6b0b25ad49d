import { inspect } from "node:util";

function members(value: object): [string, unknown][] {
  if (value instanceof Date) return [["time", value.getTime()]];
  if (Symbol.iterator in value) return Object.entries([...(value as Iterable<unknown>)]);
  const entries = Object.entries(value);
  if (Object.getPrototypeOf(value) === Object.prototype) return entries;
  // Whether a class's unassigned field exists depends on the compiler's settings.
  return entries.filter(([, member]) => member !== undefined);
}

/**
 * Where `copy` first fails to be a copy of `original`, or `undefined`. The two must be the same
 * graph and have no object in common, except that references to `shared` objects must be kept.
 * It uses nothing of the product, so that it cannot share a fault with it.
 */
export function difference(
  original: object,
  copy: unknown,
  shared: ReadonlySet<unknown> = new Set(),
): string | undefined {
  const copies = new Map<unknown, unknown>();
  const paired = new Set<unknown>();
  const pending: [string, unknown, unknown][] = [["root", original, copy]];
  for (const [path, a, b] of pending) {
    const unequal = () => `${path}: ${inspect(a)} became ${inspect(b)}`;
    if (typeof a !== "object" || a === null || (path !== "root" && shared.has(a))) {
      if (!Object.is(a, b)) return unequal();
      continue;
    }
    if (typeof b !== "object" || b === null) return unequal();
    if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return unequal();
    if (a === b) return `${path}: the object is shared, not copied`;
    if (copies.get(a) === b) continue;
    if (copies.has(a) || paired.has(b)) return `${path}: the sharing of objects differs`;
    copies.set(a, b);
    paired.add(b);

    const [before, after] = [members(a), new Map(members(b))];
    if (before.length !== after.size || before.some(([key]) => !after.has(key))) return unequal();
    for (const [key, value] of before) pending.push([`${path}.${key}`, value, after.get(key)]);
  }
  return undefined;
}
