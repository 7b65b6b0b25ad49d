// The row that stands for a copy of a prefab, or of any other object. `docs/content.md` has its form.
import {
  checker,
  checkVersions,
  escapeKey,
  isPlain,
  problemAt,
  unescapeKey,
  type Data,
  type DataObject,
  type Path,
  type Row,
  type Versions,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { contentFaults } from "./faults.js";
import { isReference, type Reference } from "./references.js";

export const INSTANCE = "reflectory:Instance";
export const ENTITY = "reflectory:Entity";
export const PREFAB = "reflectory:Prefab";
export const SCENE = "reflectory:Scene";

/** The key of the overrides of the copied object itself. */
export const ROOT_KEY = ".";

/** What an instance says about one of its objects. `type` and the versions say what wrote it. */
export type Override = Versions & {
  type: string;
  /** Only those that someone set, whatever the prefab has. */
  fields?: DataObject;
  /** By `inline` list, the rows of this document that follow the prefab's own. */
  added?: Record<string, Reference[]>;
  removed?: boolean;
};

export type InstanceRow = Row & {
  of: Reference;
  /** The ids of this document's own objects that moved into the prefab. Save games find them by this. */
  was?: string[];
  overrides?: Record<string, Override>;
};

const INSTANCE_KEYS = ["$id", "$type", "of", "was", "overrides"];
const OVERRIDE_KEYS = ["type", "version", "bases", "fields", "added", "removed"];

/** The object that an instance copies. */
export interface Base {
  document: string;
  id: string;
  /** A prefab brings all that it refers to, and any other object only what it owns. */
  prefab: string | undefined;
}

export function isInstance(row: Row | undefined): row is InstanceRow {
  return row?.$type === INSTANCE;
}

/** The id of the row that an expanded object comes from. */
export function headOf(id: string): string {
  return id.split("/", 1)[0]!;
}

/** The key of an expanded object among its instance's overrides. */
export function keyOf(id: string): string {
  return id.includes("/") ? escapeKey(id.slice(id.indexOf("/") + 1)) : ROOT_KEY;
}

/** The id, in the base's document, of the object that has this key. */
export function innerId(base: Base, key: string): string {
  return key === ROOT_KEY ? base.id : unescapeKey(key);
}

/** The id of the instance's copy of an object of the base's document. */
export function outerId(instance: string, base: Base, id: string): string {
  return id === base.id ? instance : `${instance}/${id}`;
}

/** A copy of an instance with each of its overrides mapped. */
export function mapOverrides(row: InstanceRow, map: (old: Override, key: string) => Override): Row {
  const entries = Object.entries(row.overrides ?? {}).map(([key, old]) => [key, map(old, key)]);
  return { ...row, overrides: Object.fromEntries(entries) };
}

export function overridePath(row: Row, key: string): Path {
  return [row, "overrides", key];
}

/** No generated code reads these rows, so their form is checked here. */
export function checkInstance(row: Row): Problem[] {
  const problems: Problem[] = [];
  const need = checker(problems);
  const only = (data: object, keys: string[], path: Path, hint: string): void => {
    for (const key of Object.keys(data).filter((each) => !keys.includes(each))) {
      problems.push(problemAt([...path, key], contentFaults.unknownInstanceKey(hint)));
    }
  };
  const { of, was = [], overrides = {} } = row;
  const root = `A field of the instance's root goes in "overrides", under "." and then "fields"`;
  only(row, INSTANCE_KEYS, [row], root);
  const ids = Array.isArray(was) && was.every((id) => typeof id === "string");
  need(ids, [row, "was"], "a list of ids", was);
  const isBase = isReference(of) && ["string", "undefined"].includes(typeof of.$document);
  need(isBase, [row, "of"], "a reference to a prefab", of);
  if (!need(isPlain(overrides), [row, "overrides"], "an object", overrides)) {
    return problems;
  }
  for (const [key, override] of Object.entries(overrides as DataObject)) {
    const path = overridePath(row, key);
    if (!need(isPlain(override), path, "an object", override)) continue;
    const { type, fields = {}, added = {}, removed = false } = override as DataObject;
    only(override as DataObject, OVERRIDE_KEYS, path, `A field's value goes in "fields"`);
    if (key === ROOT_KEY && removed) problems.push(problemAt(path, contentFaults.removedRoot));
    need(typeof type === "string", [...path, "type"], "a class id", type);
    checkVersions(need, path, override as DataObject);
    const named = isPlain(fields) && !("$id" in fields) && !("$type" in fields);
    need(named, [...path, "fields"], "values by field name", fields);
    const lists = isPlain(added) && Object.values(added).every(isReferenceList);
    need(lists, [...path, "added"], "lists of references by field name", added);
    need(typeof removed === "boolean", [...path, "removed"], "true or false", removed);
  }
  return problems;
}

function isReferenceList(data: Data): boolean {
  return Array.isArray(data) && data.every(isReference);
}

/** The classes that data has, with those of its overrides if asked. */
export function typesIn(whole: Data, overridden: boolean): Set<string> {
  const types = new Set<string>();
  const pending = [whole];
  for (const data of pending) {
    if (typeof data !== "object" || data === null) continue;
    for (const child of Object.values(data) as Data[])
      if (typeof child === "object") pending.push(child);
    if (!isPlain(data) || typeof data.$type !== "string") continue;
    types.add(data.$type);
    const row = data as Row;
    for (const { type } of overridden && isInstance(row) ? Object.values(row.overrides ?? {}) : [])
      types.add(type);
  }
  return types;
}
