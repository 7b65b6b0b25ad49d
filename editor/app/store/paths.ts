// Reading the paths that problems have, such as `Turret#o1.ammo[2].damage`.
import { put, type Data, type DataObject } from "../../../runtime/internal.js";

export type Key = string | number;

const STEP = /\.([^.[]+)|\[(\d+)]|\[("(?:[^"\\]|\\.)*")]/gy;

/** The keys of a path that starts with a dot or a bracket. */
export function keysOf(path: string): Key[] {
  return [...path.matchAll(STEP)].map(
    ([, name, index, quoted]) => name ?? (quoted ? (JSON.parse(quoted) as string) : Number(index)),
  );
}

/** The object that a path starts from, if it starts from one, and the keys from there. */
export function parsePath(path: string): { id: string; keys: Key[] } | undefined {
  const [, id, rest] = /^[^#]+#([^.[]+)(.*)$/s.exec(path) ?? [];
  return id === undefined ? undefined : { id, keys: keysOf(rest!) };
}

/** A copy of `data` with another value at these keys. */
export function withValue(data: Data, [key, ...rest]: Key[], value: Data): Data {
  if (key === undefined) return value;
  const copy = (Array.isArray(data) ? [...data] : { ...(data as DataObject) }) as DataObject;
  put(copy, key as string, withValue(copy[key]!, rest, value));
  return copy;
}
