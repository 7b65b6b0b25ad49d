// Decides, for `into`, which live object each row is loaded into. Structs are matched as they are read.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { presentShape } from "../bindings/shape.js";
import { isPlain, unescapeKey, type Data, type DataObject } from "../data/data.js";
import { describeData, describeValue } from "../data/describe.js";
import type { DocumentData } from "../data/document.js";
import { refuse } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Where } from "../problems/path.js";
import { savedName } from "./cursor.js";
import type { LiveGraph } from "./live-graph.js";
import { holdersOf, itemsOf } from "./survey.js";
import { ById } from "./table.js";

/** The live object of each row that has one. The document's values have not been checked yet. */
export function match(
  registry: Registry,
  { document: name, root, objects }: DocumentData,
  live: LiveGraph,
): Map<unknown, object> {
  const matches = new Map<unknown, object>();
  const rows = new ById<DataObject>();
  for (const row of objects) rows.add(row.$id, row);
  /** The row that a reference leads to. */
  const follow = (data: unknown): DataObject | undefined => {
    const { $ref, $document = name } = Object(data) as DataObject;
    return $document === name ? rows.get($ref as string) : undefined;
  };
  const classOf = (row: DataObject): ClassBinding | undefined => registry.find(row.$type as string);
  /** Rows and structs whose fields are yet to be paired. */
  const pending: [DataObject, object][] = [];
  const claim = (row: DataObject | undefined, self: unknown): boolean => {
    if (!row || matches.has(row) || !live.claim(self, classOf(row))) return false;
    matches.set(row, self as object);
    if (holdersOf(registry, classOf(row)!)[0]) pending.push([row, self as object]);
    return true;
  };

  const claimRoot = (data: Data, self: unknown, where: Where): void => {
    const binding = registry.of(self);
    const saved = follow(data) ?? (data as DataObject);
    const fits = binding && classOf(Object(saved) as DataObject) === binding;
    if (fits && isStruct(binding) && !pending.some(([, other]) => other === self)) {
      pending.push([saved, self as object]);
    } else if (!claim(follow(data), self) && !(self && matches.get(saved) === self)) {
      const fault = coreFaults.wrongInto(describeData(saved), describeValue(self));
      refuse(where, fits ? coreFaults.repeatedInto : fault);
    }
  };
  const { roots, survey } = live;
  if (Array.isArray(root) && Array.isArray(roots) && root.length === roots.length) {
    root.forEach((data, at) => claimRoot(data, roots[at], ["root", at]));
  } else claimRoot(root, roots, "root");

  // Documents without names all count their ids from 1. An id that names another class tells two apart.
  const { items } = survey.objects;
  const named = items.map((self) => rows.get(live.idOf(self)!));
  const usesIds = name || named.every((row, at) => !row || classOf(row) === survey.bindings[at]);
  if (usesIds) named.forEach((row, at) => claim(row, items[at]));

  const doubtful: [DataObject, unknown][] = [];
  const pair = (data: Data | undefined, self: unknown, field: Field): void => {
    if (typeof data !== "object" || !data || typeof self !== "object" || !self) return;
    const row = follow(data);
    const binding = registry.of(self);
    if (row) {
      if (usesIds && live.idOf(self)) return;
      if (survey.homes[survey.objects.indexOf(self)] === field) claim(row, self);
      else doubtful.push([row, self]);
    } else if (binding) {
      if (isStruct(binding)) pairFields(data as DataObject, self);
    } else if (isPlain(self)) {
      for (const [key, item] of Object.entries(data)) pair(item, self[unescapeKey(key)], field);
    } else if (Array.isArray(data)) {
      const parts = itemsOf(self);
      data.forEach((item, at) => {
        pair(item, (self instanceof Map && entryFor(item, self, field)) || parts[at], field);
      });
    }
  };
  /** The entry of a live map under a saved entry's key. A key that is an unmatched object has none. */
  const entryFor = (entry: Data, map: Map<unknown, unknown>, { shape }: Field): unknown => {
    const saved = (entry as Data[] | null)?.[0];
    const choice = (presentShape(shape)[1] as Field["shape"] | undefined)?.[1] as Field["choice"];
    const key = choice?.fromData?.get(saved) ?? matches.get(follow(saved)) ?? saved;
    return (key !== saved || typeof key !== "object") && [key, map.get(key)];
  };
  const pairFields = (data: DataObject, self: object): void => {
    const binding = registry.of(self)!;
    for (const field of holdersOf(registry, binding)) {
      const saved = data[field.name] ?? data[savedName(field, data)!];
      pair(saved, openView(binding, self)[field.key], field);
    }
  };
  const pairPending = (): void => {
    // Once every live object has its row, no place can tell more.
    for (const each of pending) if (live.left > 0) pairFields(...each);
    pending.length = 0;
  };
  pairPending();
  for (const each of doubtful) if (claim(...each)) pairPending();
  // An object that cannot be built takes any of its class that is left.
  for (const row of live.left > 0 ? objects : []) {
    const isNeeded = !matches.has(row) && classOf(row)?.construct === false;
    if (isNeeded && items.some((self) => claim(row, self))) pairPending();
  }
  return matches;
}
