import { compareText } from "../text.js";

export function sortedBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  return [...items].toSorted((a, b) => compareText(keyOf(a), keyOf(b)));
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function memo<Key, Value>(
  cache: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** The starts, and all that `next` leads to from them at any distance, each once and the nearest first. */
export function reachableFrom<Item>(
  starts: Iterable<Item>,
  next: (item: Item) => Iterable<Item> | undefined,
): Set<Item> {
  const reached = new Set(starts);
  for (const item of reached) for (const each of next(item) ?? []) reached.add(each);
  return reached;
}

/** The items, or `undefined` if one of them is missing. */
export function complete<Item>(items: (Item | undefined)[]): Item[] | undefined {
  return items.includes(undefined) ? undefined : (items as Item[]);
}

/** The properties that are not `undefined`, in order. The model leaves the others out. */
export function definedOnly<T extends object>(all: T): { [K in keyof T]?: T[K] & {} } {
  const defined: Partial<T> = {};
  for (const key in all) if (all[key] !== undefined) defined[key] = all[key];
  return defined as {};
}
