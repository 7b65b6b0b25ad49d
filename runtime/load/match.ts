// Decides, for `into`, which live object each row is loaded into. Structs are matched as they are read.
import { isStruct, openView } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import { isList, isPlain, sized, unescapeKey, type Data, type DataObject } from "../data/data.js";
import { describeData, describeValue } from "../data/describe.js";
import type { DocumentData, Row } from "../data/document.js";
import { refuse } from "../error.js";
import { documentFaults } from "../problems/document-faults.js";
import type { Where } from "../problems/path.js";
import { savedName } from "./cursor.js";
import type { LiveGraph } from "./live-graph.js";
import { holdersOf, itemsOf, ROOT } from "./survey.js";

/**
 * The live object of each row that has one, by the row's place. The document's values have not been
 * checked yet. The first try only follows the file and the live graph side by side. It stands if that
 * finds every row's object, and nothing that the full rules would have to weigh.
 */
export function match(
  live: LiveGraph,
  { document: name, root, objects: rows }: DocumentData,
): (object | undefined)[] {
  const { registry, roots } = live;
  const matches = sized<object | undefined>(rows.length);
  const classes = rows.map(({ $type }) => registry.find($type));
  let places: Map<unknown, number> | undefined;
  /** Most ids count from 1. An id that no row has gives -1. */
  const placeOf = (id: unknown): number => {
    if (typeof id !== "string") return -1;
    if (rows[+id - 1]?.$id === id) return +id - 1;
    return (places ??= new Map(rows.map(({ $id }, place) => [$id, place]))).get(id) ?? -1;
  };
  /** The place of the row that a reference leads to, or -1. */
  const follow = (data: unknown): number => {
    const { $ref, $document = name } = Object(data) as DataObject;
    return $document === name ? placeOf($ref) : -1;
  };
  /** Rows and structs whose fields are yet to be paired. */
  const pending: [Data, unknown][] = [];
  const claim = (place: number, self: unknown, field?: Field): boolean => {
    if (matches[place] || !live.claim(self, classes[place], field)) return false;
    matches[place] = self as object;
    if (holdersOf(registry, classes[place]!)[0]) pending.push([rows[place]!, self]);
    return true;
  };

  let isFirstTry = true;
  let isSure = true;
  let usesIds = true;
  const doubtful: [number, unknown][] = [];
  const pairRow = (place: number, self: object, field: Field): void => {
    const id = live.idOf(self);
    if (isFirstTry) {
      if (id === rows[place]!.$id) claim(place, self, field);
      else if (!id)
        isSure &&= matches[place] === self || (!live.hasIds && claim(place, self, field));
    } else if (usesIds && id) return;
    else if (live.find(self)?.home === field) claim(place, self);
    else doubtful.push([place, self]);
  };
  const pair = (data: Data | undefined, self: unknown, field: Field): void => {
    if (typeof data !== "object" || !data || typeof self !== "object" || !self) return;
    const place = follow(data);
    if (place >= 0) pairRow(place, self, field);
    else if (registry.of(self)?.kind === "struct") pairFields(data, self);
    else if (isPlain(self) || "$length" in data) {
      for (const [key, item] of Object.entries(data))
        pair(item, (self as DataObject)[unescapeKey(key)], field);
    } else if (Array.isArray(data)) {
      const parts = live.entriesFor?.(data, self, field, matchOf) ?? itemsOf(self);
      for (let at = 0; at < data.length; at++) pair(data[at], parts[at], field);
    }
  };
  const matchOf = (reference: unknown): unknown => matches[follow(reference)];
  const pairFields = (data: Data, self: unknown): void => {
    const binding = registry.of(self)!;
    const fields = data as DataObject;
    for (const field of holdersOf(registry, binding)) {
      const saved = fields[field.name] ?? fields[savedName(field, fields)!];
      pair(saved, openView(binding, self as object)[field.key], field);
    }
  };
  const pairPending = (): void => {
    for (const each of pending) {
      // Once every live object has its row, no place can tell more.
      if (isFirstTry ? isSure : live.hasUnclaimed()) pairFields(...each);
    }
    pending.length = 0;
  };

  const claimRoot = (data: Data, self: unknown, where: Where): void => {
    const binding = registry.of(self);
    const place = follow(data);
    const saved = rows[place] ?? data;
    const fits = binding && registry.find((saved as Row | null)?.$type as string) === binding;
    if (fits && isStruct(binding) && !pending.some(([, other]) => other === self)) {
      pending.push([saved, self]);
    } else if (!claim(place, self, ROOT) && !(self && matches[place] === self)) {
      const fault = documentFaults.wrongInto(describeData(saved), describeValue(self));
      refuse(where, fits ? documentFaults.repeatedInto : fault);
    }
  };
  const start = (): void => {
    live.reset();
    matches.fill(undefined);
    if (Array.isArray(root) && isList(roots) && root.length === roots.length) {
      // An empty slot asks for a new object.
      roots.forEach((self, at) => claimRoot(root[at]!, self, ["root", at]));
    } else claimRoot(root, roots, "root");
  };
  start();
  pairPending();
  if (isSure && !matches.includes(undefined)) return matches;

  isFirstTry = false;
  start();
  // Documents without names all count their ids from 1. An id that names another class tells two apart.
  const all = live.objects().map(({ self }) => self);
  const named = all.map((self) => placeOf(live.idOf(self)));
  usesIds =
    !!name || named.every((place, at) => place < 0 || classes[place] === registry.of(all[at]));
  if (usesIds) named.forEach((place, at) => claim(place, all[at]));
  pairPending();
  for (const each of doubtful) if (claim(...each)) pairPending();
  // An object that cannot be built takes any of its class that is left.
  classes.forEach((binding, place) => {
    const isNeeded = binding?.construct === false && !matches[place];
    if (isNeeded && all.some((self) => claim(place, self))) pairPending();
  });
  return matches;
}
