// Assigns live data as `assignData` does, but fills a struct with side effects and never rebuilds it.
import {
  assignData,
  mapChildren,
  Reader,
  type Data,
  type DataObject,
  type Fields,
  type Registry,
} from "../../../runtime/internal.js";
import { ChangedRegistry } from "./changed-registry.js";
import { identical, readFields, structOf } from "./reading.js";
import type { Schema } from "./schema.js";

/** Reads the data of a live struct as that very struct. */
function readStruct<Result>(this: Reader, ...types: string[]): Result {
  return (
    (structOf(this["data"]) as Result) ?? (Reader.prototype.struct.call(this, ...types) as Result)
  );
}

/** A registry with which `assignData` reads structs by `readStruct`. */
export function editingRegistry(registry: Registry): Registry {
  return new ChangedRegistry(registry, (binding) => ({
    fromData: (self: Fields, r: object) =>
      binding.fromData(self, Object.assign(r as Reader, { struct: readStruct })),
  }));
}

/**
 * Assigns the fields that differ, and returns whether there were any. Data without a live struct goes
 * into the struct of its class that is in its place, unless the edit keeps that one elsewhere.
 */
export function assignFields(
  schema: Schema,
  object: object,
  fields: DataObject,
  options: { restore?: boolean; dryRun?: boolean } = {},
): boolean {
  const { registry, context } = schema;
  const kept = new Set<object | undefined>();
  const note = (data: Data): unknown => kept.add(structOf(data)) && mapChildren(data, note);
  let now = readFields(registry, object);
  let changed = false;
  const fill = (data: Data, old: Data | undefined): Data => {
    const isFree = schema.typeOf(data) === schema.typeOf(old) && !kept.has(structOf(old));
    const struct = structOf(data) ?? (isFree ? structOf(old) : undefined);
    if (struct) {
      changed = assignFields(schema, struct, data as DataObject, options) || changed;
      return readFields(registry, struct);
    }
    return mapChildren(data, (part, key) => fill(part, (old as DataObject)?.[key]));
  };
  note(fields);
  const wanted = Object.entries(fields).map(([name, to]) => [name, fill(to, now[name])] as const);
  if (changed) now = readFields(registry, object);
  const differing = wanted.filter(([name, data]) => !identical(now[name], data));
  if (differing.length === 0) return changed;
  assignData(schema.editing, object, Object.fromEntries(differing), { ...options, context });
  return true;
}
