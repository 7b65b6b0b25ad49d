import { put } from "../data/data.js";
import type { Versions } from "../data/document.js";
import type { ClassBinding } from "./binding.js";
import type { Registry } from "./registry.js";

export function sortedRecord<Value>(entries: (readonly [string, Value])[]): Record<string, Value> {
  const record: Record<string, Value> = {};
  for (const [key, value] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) put(record, key, value);
  return record;
}

/** A class's entry in the header of today's files. The bases in `saved` that the registry lacks stay. */
export function versionsOf(
  registry: Registry,
  { version, bases }: Pick<ClassBinding, "version" | "bases">,
  saved?: Versions,
): Versions {
  const all = [
    ...bases.map((id) => [id, registry.find(id)!.version] as const),
    ...Object.entries(saved?.bases ?? {}).filter(([id]) => !registry.find(id)),
  ];
  return all.length > 0 ? { version, bases: sortedRecord(all) } : { version };
}
