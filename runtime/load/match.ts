// Decides, for `into`, which live object each row is loaded into. Structs are matched as they are read.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import {
  isList,
  isPlain,
  sized,
  unescapeKey,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeData, describeValue } from "../data/describe.js";
import type { DocumentData, Row } from "../data/document.js";
import { itemsOf } from "../data/items.js";
import { refuse } from "../error.js";
import { documentFaults } from "../problems/document-faults.js";
import type { Where } from "../problems/path.js";
import { savedName } from "./cursor.js";
import type { LiveGraph } from "./live-graph.js";
import type { entriesFor } from "./map-entries.js";
import { holdersOf, type Found } from "./survey.js";

/** `mapSupport` sets it. */
export const maps: { entriesFor?: typeof entriesFor } = {};

/** The live object of each row that has one, by the row's place. The document's values have not been checked yet. */
export function match(
  live: LiveGraph,
  { document: name, root, objects: rows }: DocumentData,
): (object | undefined)[] {
  const { registry, roots } = live;
  const { objects, find, ids } = live.survey();
  const places = Object.create(null) as Record<string, number>;
  const matches = sized<object | undefined>(rows.length);
  const classes = sized<ClassBinding | undefined>(rows.length);
  // One pass reads all that is needed of the rows, since they lie far apart in memory.
  const named = rows.map(({ $id, $type }, place) => {
    places[$id] = place;
    classes[place] = registry.find($type);
    return ids?.[$id];
  });
  // Documents without names all count their ids from 1. An id that names another class tells two apart.
  const usesIds =
    ids && (name || named.every((found, place) => !found || found.binding === classes[place]));
  /** The place of the row that a reference leads to, or -1. */
  const follow = (data: unknown): number => {
    const { $ref, $document = name } = Object(data) as DataObject;
    return $document === name && typeof $ref === "string" ? (places[$ref] ?? -1) : -1;
  };
  /** The places of the rows whose fields are yet to be paired. */
  const pending: number[] = [];
  const claim = (place: number, found: Found | undefined): unknown =>
    !matches[place] && (matches[place] = live.claim(found, classes[place])) && pending.push(place);

  const doubtful: [number, Found | undefined][] = [];
  const pair = (data: Data | undefined, self: unknown, field: Field): void => {
    if (typeof data !== "object" || !data || typeof self !== "object" || !self) return;
    const place = follow(data);
    if (place >= 0) {
      const found = find(self);
      if (usesIds && (found?.id ?? named[place])) {
        if (found?.id === rows[place]!.$id) claim(place, found);
      } else if (found?.home === field) claim(place, found);
      else doubtful.push([place, found]);
    } else if (Array.isArray(data)) {
      const matchOf = (reference: unknown): unknown => matches[follow(reference)];
      const parts = maps.entriesFor?.(registry, data, self, field, matchOf) ?? itemsOf(self);
      data.forEach((item, at) => pair(item, parts[at], field));
    } else if (registry.of(self)?.kind === "struct") pairFields(data, self);
    else if (isPlain(self) || "$length" in data) {
      for (const [key, item] of Object.entries(data))
        pair(item, (self as Fields)[unescapeKey(key)], field);
    }
  };
  const pairFields = (data: Data, self: unknown): void => {
    const binding = registry.of(self)!;
    const fields = data as DataObject;
    for (const field of holdersOf(registry, binding)) {
      const saved = fields[field.name] ?? fields[savedName(field, fields)!];
      try {
        pair(saved, openView(binding, self as object)[field.key], field);
      } catch {
        // A getter has thrown. It does so again, with its path, when the object is filled.
      }
    }
  };
  const pairPending = (): void => {
    // Once every live object has its row, no place can tell more.
    for (const place of pending) if (live.hasUnclaimed()) pairFields(rows[place]!, matches[place]);
    pending.length = 0;
  };

  const structs = new Map<unknown, Data>();
  const claimRoot = (data: Data, self: unknown, where: Where): void => {
    const binding = registry.of(self);
    const place = follow(data);
    const saved = rows[place] ?? data;
    const fits = binding && registry.find((saved as Row | null)?.$type as string) === binding;
    if (fits && isStruct(binding) && !structs.has(self)) structs.set(self, saved);
    else if (!claim(place, find(self)) && !(self && matches[place] === self)) {
      const fault = documentFaults.wrongInto(describeData(saved), describeValue(self));
      refuse(where, fits ? documentFaults.repeatedInto : fault);
    }
  };
  if (Array.isArray(root) && isList(roots) && root.length === roots.length) {
    // An empty slot asks for a new object.
    roots.forEach((self, at) => claimRoot(root[at]!, self, ["root", at]));
  } else claimRoot(root, roots, "root");
  if (usesIds) named.forEach((found, place) => found?.hasTwin ?? claim(place, found));
  structs.forEach(pairFields);
  pairPending();
  // Of two objects with one id, the one in the row's place has gone first.
  if (usesIds)
    named.forEach((found, place) => found?.hasTwin && claim(place, found) && pairPending());
  for (const each of doubtful) if (claim(...each)) pairPending();
  // An object that cannot be built takes any of its class that is left.
  classes.forEach((binding, place) => {
    const isNeeded = binding?.construct === false && !matches[place];
    if (isNeeded && objects.some((found) => claim(place, found))) pairPending();
  });
  return matches;
}
