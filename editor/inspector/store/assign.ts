// Assigns live data as `assignData` does, but fills a struct with side effects and never rebuilds it.
import { assignData, mapChildren, type Data, type DataObject } from "../../../runtime/internal.js";
import { identical, readFields, structOf } from "./reading.js";
import type { Schema } from "./schema.js";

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
  assignData(registry, object, Object.fromEntries(differing), { ...options, context, structOf });
  return true;
}
