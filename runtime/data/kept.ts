import type { Field } from "../bindings/field.js";
import {
  addTo,
  held,
  put,
  sameData,
  type Data,
  type DataObject,
  type Fields,
  type Link,
} from "./data.js";
import type { Versions } from "./document.js";
import { rawOf } from "./raw.js";

/**
 * The side tables that hold what a load could not give to the game, so that a save can put it back.
 * All data in them is live data, and is never changed in place.
 */

/** A saved value that the field cannot hold, and what the game was given in its place. */
export interface StandIn {
  field: Field;
  data: Data;
  seen: unknown;
  /** An accessor may hand out copies, so it is watched by what it would be saved as. */
  snapshot?: Data | undefined;
}

export interface UnknownField {
  name: string;
  /** The known name that came before it. */
  after: string | undefined;
  data: Data;
}

export interface KeptFields {
  standIns: StandIn[];
  unknown: UnknownField[];
  /** The unknown fields may come from a base that this build lacks, whose version must survive. */
  versions?: Versions | undefined;
}

export interface KeptItem {
  /** How many items that the game sees came before it. */
  position: number;
  data: Data;
}

export interface KeptItems {
  /** The items, or a map's keys, that the game was given. */
  seen: unknown[];
  items: KeptItem[];
}

/** What a document holds apart from its root. It is kept with the root. */
export interface KeptDocument {
  orphans: Link[];
  header: DataObject;
}

/** A `WeakMap` that costs nothing to ask until it has had an entry. */
export class SideTable<Value> {
  /** Absent until then. */
  entries: WeakMap<object, Value> | undefined;

  get(owner: object): Value | undefined {
    return this.entries?.get(rawOf(owner));
  }

  set(owner: object, value: Value): Value {
    (this.entries ??= new WeakMap()).set(rawOf(owner), value);
    return value;
  }

  /** Removes the owner's entry, and gives it. */
  take(owner: object): Value | undefined {
    const value = this.get(owner);
    if (value) this.entries!.delete(rawOf(owner));
    return value;
  }
}

export const keptFields: SideTable<KeptFields> = /* @__PURE__ */ new SideTable();
export const keptItems: SideTable<KeptItems> = /* @__PURE__ */ new SideTable();
export const keptDocuments: SideTable<KeptDocument> = /* @__PURE__ */ new SideTable();

export function keepFields(owner: object): KeptFields {
  return keptFields.get(owner) ?? keptFields.set(owner, { standIns: [], unknown: [] });
}

/** Forgets the stand-ins whose fields have been assigned. `data` is `view` as live data. */
export function dropAssigned(kept: KeptFields, view: Fields, data: DataObject): void {
  kept.standIns = kept.standIns.filter(({ field, seen, snapshot }) =>
    field.accessor
      ? sameData(data[field.name], snapshot)
      : Object.is(rawOf(held(view[field.key])), rawOf(seen)),
  );
}

/** `data` with the kept values and the unknown fields back in their places. */
export function restoreFields(kept: KeptFields, data: DataObject): DataObject {
  const following = new Map<string | undefined, UnknownField[]>();
  for (const field of kept.unknown) addTo(following, field.after, field);
  const whole: DataObject = {};
  const addAfter = (name: string | undefined): void => {
    for (const field of following.get(name) ?? []) put(whole, field.name, field.data);
    following.delete(name);
  };
  addAfter(undefined);
  for (const [name, value] of Object.entries(data)) {
    whole[name] = value;
    addAfter(name);
  }
  for (const name of following.keys()) addAfter(name);
  for (const standIn of kept.standIns) whole[standIn.field.name] = standIn.data;
  return whole;
}

/**
 * The kept items with their positions among `now`, in order: each goes after the item that it
 * followed, or, where that has gone, after the nearest earlier one that is left.
 */
export function placeItems(kept: KeptItems, now: readonly unknown[]): KeptItem[] {
  const indexes = new Map<unknown, number[]>();
  for (let index = now.length - 1; index >= 0; index--) addTo(indexes, rawOf(now[index]), index);
  const positions = [0];
  for (const item of kept.seen) {
    const index = indexes.get(rawOf(item))?.pop();
    positions.push(index === undefined ? positions.at(-1)! : index + 1);
  }
  return kept.items
    .map(({ position, data }) => ({ position: positions[position]!, data }))
    .sort((a, b) => a.position - b.position);
}
