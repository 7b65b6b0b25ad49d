// The three-way merge of one saved value.
import { own } from "../../generator/internal.js";
import {
  addTo,
  isMarker,
  isPlain,
  sameData,
  type Data,
  type DataObject,
  type Path,
} from "../../runtime/internal.js";
import { isReference, localId, localIdsIn } from "../../world/internal.js";

export type Side = "ours" | "theirs";
export type Three<Value> = Record<Side | "base", Value>;
type Maybe = Data | undefined;

export function mapThree<From, To>(three: Three<From>, map: (value: From) => To): Three<To> {
  return { base: map(three.base), ours: map(three.ours), theirs: map(three.theirs) };
}

/** `skeleton` with the items that only `other` has, each after the nearest one before it there. */
function interleave(skeleton: string[], other: string[]): string[] {
  const present = new Set(skeleton);
  const following = new Map<string | undefined, string[]>();
  let after: string | undefined;
  for (const key of other) {
    if (present.has(key)) after = key;
    else addTo(following, after, key);
  }
  // Where both added at one place, the skeleton's own additions come first.
  const shared = new Set(other);
  const merged: string[] = [];
  let pending = following.get(undefined) ?? [];
  for (const key of skeleton) {
    if (shared.has(key)) {
      for (const each of pending) merged.push(each);
      pending = following.get(key) ?? [];
    }
    merged.push(key);
  }
  return merged.concat(pending);
}

/** What tells a list's items apart: a reference's target, or the key of a map's entry. */
function keyOf(item: Data): string | undefined {
  if (isReference(item)) return JSON.stringify(item);
  const [key] = Array.isArray(item) && item.length === 2 ? item : [];
  return typeof key === "string" || isReference(key) ? JSON.stringify([key]) : undefined;
}

function isRecord(data: Maybe): data is DataObject {
  return isPlain(data) && !isMarker(data);
}

/** Merges values, and settles each conflict for one side. */
export class ValueMerge {
  /** The paths of the values that both sides changed. */
  readonly conflicts: Path[] = [];

  /** A list holds an object among `disputed` if, and only if, the preferred side's does. */
  constructor(
    readonly prefer: Side,
    readonly disputed: ReadonlySet<string>,
  ) {}

  merge(three: Three<Maybe>, path: Path): Maybe {
    const { base, ours, theirs } = three;
    if (sameData(ours, theirs)) return ours;
    const changed = sameData(base, ours) ? "theirs" : sameData(base, theirs) ? "ours" : undefined;
    if (changed && !this.#mentionsDisputed(three)) return three[changed];

    let merged: Maybe;
    if (isRecord(ours) && isRecord(theirs) && ours.$type === theirs.$type) {
      const earlier = isRecord(base) && base.$type === ours.$type ? base : {};
      merged = this.#record({ base: earlier, ours, theirs }, path);
    } else if (Array.isArray(ours) && Array.isArray(theirs)) {
      const lists = { base: Array.isArray(base) ? base : [], ours, theirs };
      merged = this.#keyed(lists, path) ?? this.#byIndex(lists, path);
    }
    if (merged !== undefined) return merged;
    if (!changed) this.conflicts.push(path);
    return three[this.prefer];
  }

  #mentionsDisputed({ ours = null, theirs = null }: Three<Maybe>): boolean {
    return this.disputed.size > 0 && localIdsIn([ours, theirs]).some((id) => this.disputed.has(id));
  }

  #record(three: Three<DataObject>, path: Path): DataObject {
    const entries = interleave(Object.keys(three.ours), Object.keys(three.theirs)).map((name) => {
      const members = mapThree(three, (data) => own(data, name));
      return [name, this.merge(members, [...path, name])];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  #keyed(lists: Three<Data[]>, path: Path): Data[] | undefined {
    const items = mapThree(lists, (list) => new Map(list.map((item) => [keyOf(item)!, item])));
    const sides = ["base", "ours", "theirs"] as const;
    const isKeyed = (side: (typeof sides)[number]): boolean =>
      items[side].size === lists[side].length && !items[side].has(undefined!);
    if (!sides.every(isKeyed)) return undefined;

    const keys = mapThree(items, (map) => [...map.keys()]);
    const order = mapThree(keys, (all) =>
      all.filter((key) => sides.every((side) => items[side].has(key))).join(),
    );
    const moved = { ours: order.ours !== order.base, theirs: order.theirs !== order.base };
    const clash = moved.ours && moved.theirs && order.ours !== order.theirs;
    if (clash) this.conflicts.push(path);
    const first = clash ? this.prefer : moved.theirs && !moved.ours ? "theirs" : "ours";
    const merged = interleave(keys[first], keys[first === "ours" ? "theirs" : "ours"]);
    return merged.flatMap((key, index) => {
      const three = mapThree(items, (map) => map.get(key));
      const isDisputed = this.disputed.has(localId(three.ours ?? three.theirs) ?? "");
      const item = isDisputed ? three[this.prefer] : this.merge(three, [...path, index]);
      return item === undefined ? [] : [item];
    });
  }

  /** Items without a key are matched by place, where nothing suggests that any has moved. */
  #byIndex({ base, ours, theirs }: Three<Data[]>, path: Path): Data[] | undefined {
    const texts = new Set(base.map((item) => JSON.stringify(item)));
    const isInPlace = (list: Data[]): boolean =>
      list.length === base.length &&
      list.every((item, at) => sameData(item, base[at]) || !texts.has(JSON.stringify(item)));
    if (!base.every(isRecord) || !isInPlace(ours) || !isInPlace(theirs)) return undefined;
    return base.map((item, at) =>
      this.merge({ base: item, ours: ours[at], theirs: theirs[at] }, [...path, at])!,
    );
  }
}
