// Walks over a document's plain data, which need no objects.
import {
  fieldNamed,
  isPlain,
  MAX_DEPTH,
  put,
  type ClassBinding,
  type Data,
  type DataObject,
  type Row,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";

export type Reference = { $ref: string | string[]; $document?: string };

type RowOf = (id: string) => Row | undefined;

/** Reading refuses what lies deeper, so a walk may leave that as it is. */
const DEEPEST = 2 * MAX_DEPTH + 8;

export function isReference(data: Data | undefined): data is Reference {
  if (typeof data !== "object" || data === null) return false;
  const { $ref } = data as DataObject;
  return (
    typeof $ref === "string" || (Array.isArray($ref) && $ref.every((id) => typeof id === "string"))
  );
}

/** The id that a reference's target has once prefabs are expanded: its path, joined by "/". */
export function idOf({ $ref }: Reference): string {
  return typeof $ref === "string" ? $ref : $ref.join("/");
}

/** A reference as authoring files have it. */
export function referenceTo(id: string, document?: string): Reference {
  const $ref = id.includes("/") ? id.split("/") : id;
  return document === undefined ? { $ref } : { $ref, $document: document };
}

/** The id that `data` refers to within its own document, if it is such a reference. */
export function localId(data: Data | undefined): string | undefined {
  return isReference(data) && data.$document === undefined ? idOf(data) : undefined;
}

/** `data` with each reference mapped. What does not change is shared, not copied. */
export function mapReferences<Whole extends Data>(
  data: Whole,
  map: (reference: Reference) => Data,
  depth = 0,
): Whole {
  if (typeof data !== "object" || data === null || depth > DEEPEST) return data;
  if (isReference(data)) return map(data) as Whole;
  const members = data as DataObject;
  let copy: DataObject | undefined;
  const keys = Array.isArray(data) ? undefined : Object.keys(data);
  for (let index = 0; index < (keys ?? (data as Data[])).length; index++) {
    const key = (keys ? keys[index] : index) as string;
    const child = members[key]!;
    if (typeof child !== "object") continue;
    const mapped = mapReferences(child, map, depth + 1);
    if (mapped === child) continue;
    copy ??= (keys ? { ...members } : [...(data as Data[])]) as DataObject;
    put(copy, key, mapped);
  }
  return (copy ?? data) as Whole;
}

/** `data` with the ids in its local references mapped. */
export function renamed<Whole extends Data>(data: Whole, to: (id: string) => string): Whole {
  return mapReferences(data, (reference) => {
    const id = idOf(reference);
    const next = reference.$document === undefined ? to(id) : id;
    return next === id ? reference : referenceTo(next);
  });
}

export function referencesIn(data: Data): Reference[] {
  const found: Reference[] = [];
  mapReferences(data, (reference) => (found.push(reference), reference));
  return found;
}

export function localIdsIn(data: Data): string[] {
  return referencesIn(data).flatMap((reference) => localId(reference) ?? []);
}

/** The ids of the objects that `data` owns through `inline` fields, its structs' too. */
export function ownedIn(registry: Registry, data: Data): string[] {
  const ids: string[] = [];
  const pending: [Data, boolean][] = [[data, false]];
  for (const [next, owning] of pending) {
    const id = localId(next);
    if (id !== undefined && owning) ids.push(id);
    if (typeof next !== "object" || next === null || isReference(next)) continue;
    const type = (next as DataObject).$type;
    for (const [name, child] of Object.entries(next) as [string, Data][]) {
      if (typeof child !== "object") continue;
      const inline = typeof type !== "string" ? owning : isInline(registry, type, name);
      pending.push([child, inline]);
    }
  }
  return ids;
}

export function isInline(registry: Registry, type: string, name: string): boolean {
  return fieldNamed(registry.find(type), name)?.descriptor.inline === true;
}

/** The rows that `ids` lead to, themselves first, by their ids. By default every reference leads on. */
export function closure(
  ids: readonly string[],
  rowOf: RowOf,
  next: (row: Row) => string[] = localIdsIn,
): Map<string, Row> {
  const rows = new Map<string, Row>();
  const pending = [...ids];
  for (const id of pending) {
    const row = rows.has(id) ? undefined : rowOf(id);
    if (!row) continue;
    rows.set(id, row);
    for (const other of next(row)) pending.push(other);
  }
  return rows;
}

/** The rows `ids`, with all that they own. */
export function withOwned(
  registry: Registry,
  ids: readonly string[],
  rowOf: RowOf,
): Map<string, Row> {
  return closure(ids, rowOf, (row) => ownedIn(registry, row));
}

/** `data` with its fields under the names that they have today, so that it can be laid over other. */
export function underTodaysNames<Whole extends DataObject>(
  binding: ClassBinding | undefined,
  data: Whole,
): Whole {
  if (!binding?.fields.some(({ was }) => was.length > 0)) return data;
  const renamed: DataObject = {};
  for (const [name, value] of Object.entries(data)) {
    const today = fieldNamed(binding, name)?.name ?? name;
    put(renamed, Object.hasOwn(data, today) ? name : today, value);
  }
  return renamed as Whole;
}

/** Stands for a field that is left out. */
export const OMIT: unique symbol = /* @__PURE__ */ Symbol();

/** `data` without the references to `gone`: a collection loses the item, and an object the field. */
export function without(data: Data, gone: (id: string) => boolean, depth = 0): Data | typeof OMIT {
  const id = localId(data);
  if (id !== undefined) return gone(id) ? OMIT : data;
  if (typeof data !== "object" || data === null || depth > DEEPEST) return data;
  if (Array.isArray(data)) {
    return data.flatMap((item) => {
      const rest = without(item, gone, depth + 1);
      // A list within a list may be a map's entry, which goes whole.
      const broken = Array.isArray(item) && item.length === 2 && (rest as Data[]).length < 2;
      return rest === OMIT || broken ? [] : [rest];
    });
  }
  if (!isPlain(data)) return data;
  const rest: DataObject = {};
  for (const [name, child] of Object.entries(data)) {
    const kept = without(child, gone, depth + 1);
    if (kept !== OMIT) put(rest, name, kept);
  }
  return rest;
}

/** `row` without the objects among `gone` that it owns. Its other references to them dangle. */
export function disowned(registry: Registry, row: Row, gone: (id: string) => boolean): Row {
  const owned = new Set(ownedIn(registry, row).filter(gone));
  if (owned.size === 0) return row;
  const rest = without(row, (id) => owned.has(id)) as Row;
  for (const { name, descriptor } of registry.find(row.$type)?.fields ?? []) {
    if (descriptor.nullable && name in row && !(name in rest)) rest[name] = null;
  }
  return rest;
}
