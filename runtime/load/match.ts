// Decides, for `into`, which live object each saved one is loaded into. It changes no live object.
import { isStruct, openView } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { presentShape } from "../bindings/shape.js";
import {
  isMarker,
  isPlain,
  unescapeKey,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeData, describeValue } from "../data/describe.js";
import type { DocumentData } from "../data/document.js";
import { Origins } from "../data/origin.js";
import { refuse } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";
import { savedName } from "./cursor.js";
import {
  candidateOf,
  Candidates,
  holdersOf,
  NAMED,
  rankOf,
  TAKEN,
  type Candidate,
} from "./survey.js";

/**
 * Gives the data of each row and struct that has a match its candidate. `candidates` come from the
 * last survey, which was of `into`. The document's values have not been checked yet.
 */
export function match(
  registry: Registry,
  document: DocumentData,
  into: unknown,
  candidates: Candidate[],
): void {
  const { document: name, objects } = document;
  let rows: Map<unknown, DataObject> | undefined;
  // Most ids count from 1, and a list finds those sooner.
  const rowWith = (id: string): DataObject => {
    const row = objects[+id - 1];
    return row?.$id === id
      ? row
      : (rows ??= new Map(objects.map((each) => [each.$id, each]))).get(id)!;
  };
  /** The row that a reference leads to, or else the data itself. */
  const follow = (data: Data | undefined): DataObject => {
    const { $ref, $document = name } = Object(data) as DataObject;
    return (
      (typeof $ref === "string" && $document === name && rowWith($ref)) || (data as DataObject)
    );
  };
  const fits = (data: DataObject, { binding }: Candidate): boolean =>
    data.$type === binding.id ||
    (data.$type === undefined
      ? isStruct(binding) && !isMarker(data)
      : registry.find(data.$type as string) === binding);

  const matched: DataObject[] = [];
  const claim = (data: DataObject | undefined, candidate: Candidate | undefined): boolean => {
    if (!candidate || candidate.rank === TAKEN || typeof data !== "object" || !data) return false;
    if (!fits(data, candidate) || Candidates.get(data)) return false;
    candidate.rank = TAKEN;
    Candidates.add(data, candidate);
    if (holdersOf(candidate.binding).length > 0) matched.push(data);
    return true;
  };

  const claimRoot = (data: Data, live: unknown, index?: number): void => {
    const saved = follow(data);
    if (Array.isArray(data) && Array.isArray(live) && data.length === live.length) {
      data.forEach((item, at) => claimRoot(item, live[at], at));
    } else if (
      !claim(saved, candidateOf(Object(live))) &&
      !(live && Candidates.get(Object(saved))?.self === live)
    ) {
      const isRepeated = saved?.$type && saved.$type === registry.of(live)?.id;
      refuse(
        index === undefined ? "root" : ["root", index],
        isRepeated
          ? coreFaults.repeatedInto
          : coreFaults.wrongInto(describeData(saved), describeValue(live)),
      );
    }
  };
  claimRoot(document.root, into);

  // Documents without names all count their ids from 1. An id that names another class tells two apart.
  const home = Origins.get(candidates[0]?.self)?.source;
  const named = candidates.filter(({ self, rank }) => {
    const source = Origins.get(self)?.source;
    return rank !== TAKEN && source && (name ? source.name === name : source === home);
  });
  const rowOf = ({ self }: Candidate): DataObject => rowWith(Origins.get(self)!.id);
  if (name || named.every((each) => !rowOf(each) || fits(rowOf(each), each))) {
    for (const candidate of named) if (!claim(rowOf(candidate), candidate)) candidate.rank = NAMED;
  }

  const doubtful: [DataObject, Candidate][] = [];
  const pair = (data: Data | undefined, live: unknown, field: Field, size: number): void => {
    if (typeof data !== "object" || !data || typeof live !== "object" || !live) return;
    const candidate = Array.isArray(live) ? undefined : candidateOf(live);
    if (candidate) {
      const { rank, binding } = candidate;
      if (isStruct(binding) || rank === rankOf(field, size)) claim(follow(data), candidate);
      else if (rank >= 0) doubtful.push([follow(data), candidate]);
    } else if (isPlain(live)) {
      size = Math.max(size, Object.keys(live).length);
      for (const [key, item] of Object.entries(data))
        pair(item, (live as Fields)[unescapeKey(key)], field, size);
    } else if (Array.isArray(data) && Symbol.iterator in live) {
      const items = Array.isArray(live) ? live : [...(live as Iterable<unknown>)];
      data.forEach((item, index) => {
        const entry = live instanceof Map && entryFor(item, live, field);
        pair(item, entry || items[index], field, Math.max(size, items.length));
      });
    }
  };
  /** The entry of a live map under a saved entry's key. A key that is an unmatched object has none. */
  const entryFor = (entry: Data, live: Map<unknown, unknown>, { shape }: Field): unknown => {
    const saved = (entry as Data[] | null)?.[0];
    const choice = (presentShape(shape)[1] as Field["shape"])[1] as Field["choice"];
    const key =
      choice?.fromData?.get(saved) ?? Candidates.get(Object(follow(saved)))?.self ?? saved;
    return (key !== saved || typeof key !== "object") && [key, live.get(key)];
  };
  const matchParts = (): void => {
    for (const data of matched) {
      const { self, binding } = Candidates.get(data)!;
      const view = openView(binding, self);
      for (const field of holdersOf(binding)) {
        pair(data[field.name] ?? data[savedName(field, data)!], view[field.key], field, 0);
      }
    }
    matched.length = 0;
  };
  matchParts();
  for (const each of doubtful) if (claim(...each)) matchParts();
  // An object that cannot be built takes any of its class that is left.
  const left = candidates.filter(({ rank, binding }) => rank !== TAKEN && !binding.construct);
  for (const row of objects) if (left.some((each) => claim(row, each))) matchParts();
}
