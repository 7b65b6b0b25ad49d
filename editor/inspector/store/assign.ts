// Assigns live data as `assignData` does, but builds anew only what has changed, and fills a struct in place.
import {
  assignData,
  Builder,
  fillableTypeOf,
  isUndefined,
  mapChildren,
  runAfterLoad,
  sameData,
  type Data,
  type DataObject,
  type Fields,
  type Reader,
} from "../../../runtime/internal.js";
import { builtByEdits } from "./constants.js";
import { idsOf } from "./entries.js";
import { identical } from "./history.js";
import { detached, kinds, LIVE, LIVE_SHAPES, liveOf, readFields } from "./reading.js";
import type { Store } from "./store.js";

export interface AssignOptions {
  restore?: boolean;
  dryRun?: boolean;
}

/** Makes a reader give the object that some data was read from, in place of a new one. */
function reuseLive(reader: Reader): void {
  const open = reader as unknown as Record<string, (...parts: unknown[]) => object> & {
    data: Data;
  };
  for (const shape of LIVE_SHAPES) {
    const read = open[shape]!;
    open[shape] = (...parts) => {
      const live = liveOf(open.data);
      const value = live ?? read.call(reader, ...parts);
      if (!live) builtByEdits.add(Object(value));
      return value;
    };
  }
  // A list with empty slots has no shape of its own.
  const { untyped } = open;
  open.untyped = () => liveOf(open.data) ?? untyped!.call(reader);
}

/** By live object, its part of some data. */
function partsOf(whole: Data): Map<object | undefined, Data> {
  const parts = new Map<object | undefined, Data>();
  const note = (data: Data): unknown => parts.set(liveOf(data), data) && mapChildren(data, note);
  note(whole);
  parts.delete(undefined);
  return parts;
}

/**
 * Assigns the fields that differ, and returns whether there were any. Data without a live struct goes
 * into the struct of its class that is in its place, unless the edit keeps that one elsewhere.
 */
export function assignFields(
  store: Store,
  object: object,
  fields: DataObject,
  options?: AssignOptions,
): boolean {
  const { registry, context } = store.schema;
  const now = store.read(object);
  const [held, kept] = [partsOf(now), partsOf(fields)];
  let changes = 0;

  const fill = (self: object, data: DataObject, old: DataObject): void => {
    const differing: DataObject = {};
    for (const { name, key, accessor } of registry.require(self).fields) {
      if (!Object.hasOwn(data, name)) continue;
      // Nothing could put it back.
      if (isUndefined(data[name]) && fillableTypeOf((self as Fields)[key]))
        throw new Error("An engine's container cannot be unset");
      const count = changes;
      const part = reuse(data[name]!, old[name]);
      if (part !== old[name]) differing[name] = part;
      // A setter hears of a change within its value. It gets a new list, since it may empty the old one.
      else if (accessor && changes > count)
        differing[name] = registry.of(liveOf(part)) ? part : mapChildren(part, (each) => each);
    }
    if (Object.keys(differing).length === 0) return;
    assignData(registry, self, differing, { ...options, context, onReader: reuseLive });
    changes++;
  };

  /** The data to assign. What is to stay the object that it is comes back as it was read from that object. */
  const reuse = (data: Data, here: Data | undefined): Data => {
    const live = liveOf(data);
    const old = (held.get(live) ??
      (registry.of(live)
        ? { ...readFields(registry, live!), [LIVE]: live }
        : kept.has(liveOf(here))
          ? undefined
          : here)) as DataObject;
    if (data === old) return data;
    const self = liveOf(old)!;
    const binding = registry.of(self);
    if (binding && binding.id === (data as DataObject | null)?.$type) {
      if (identical(data, old)) return old;
      if (!binding.sideEffects && store.constants.has(self)) return detached(data);
      const count = changes;
      fill(self, data as DataObject, old);
      // It runs as it would on a new struct, so that what follows from the fields is up to date.
      if (changes > count && binding.afterLoad && !binding.sideEffects && !options?.dryRun)
        runAfterLoad([[self, binding]], new Builder(registry, context));
      return old;
    }
    // An item takes nothing from another entry that was at its index.
    const isStranger = (at: number): boolean =>
      Array.isArray(data) && kinds.has(old) && idsOf(data)[at] !== idsOf(old)[at];
    const copy = mapChildren<Data, Data>(data, (part, key) =>
      reuse(part, isStranger(+key) ? undefined : old?.[key]),
    ) as DataObject;
    const keys = Object.keys(Object(old));
    const isSame =
      sameData(copy, old) &&
      Object.keys(Object(copy)).every((key, at) => key === keys[at] && copy[key] === old[key]);
    return isSame ? old : copy;
  };

  fill(object, fields, now);
  return changes > 0;
}
