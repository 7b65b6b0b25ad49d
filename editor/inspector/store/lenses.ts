import {
  escapeKey,
  isPlain,
  isSparse,
  isUndefined,
  propertyNamed,
  put,
  quote,
  UNDEFINED,
  unescapeKey,
  type Codec,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { collect, entriesOf, idsOf, keyOf, type Entry, type Id } from "./entries.js";
import { byTime } from "./history.js";
import type { Node } from "./nodes.js";
import { numberOf, parseNumber } from "./numbers.js";
import { kinds } from "./reading.js";

/** Reads and replaces one part of a value. `set` returns a new value, and mutates nothing. */
export interface Lens {
  id: string;
  /** `target` is the index of the object that `whole` is of. */
  get(whole: Data | undefined, target?: number): Data | undefined;
  set(whole: Data | undefined, part: Data, target?: number): Data;
  /** Reads the part from the default of the whole, where `get` would not find it. */
  getDefault?(whole: Data | undefined, target: number): Data | undefined;
}

export const IDENTITY: Lens = { id: "", get: (whole) => whole, set: (_, part) => part };

/** With `absent`, a missing member reads as `undefined`, and setting that removes it. */
export function memberLens(name: string, absent = false): Lens {
  return {
    id: `.${name}`,
    get(whole) {
      if (!isPlain(whole)) return undefined;
      return Object.hasOwn(whole, name) ? whole[name] : absent ? UNDEFINED : undefined;
    },
    set(whole, part) {
      const copy = { ...(whole as DataObject), [name]: part };
      if (absent && isUndefined(part)) delete copy[name];
      return copy;
    },
  };
}

/** With `absent`, a missing item reads as `undefined`, and setting the last one to that drops it. */
export function itemLens(index: number, absent = false): Lens {
  return {
    id: `[${index}]`,
    get(whole) {
      if (!Array.isArray(whole)) return undefined;
      return index < whole.length || !absent ? whole[index] : UNDEFINED;
    },
    set(whole, part) {
      const copy = [...(whole as Data[])];
      while (copy.length < index) copy.push(UNDEFINED);
      copy[index] = part;
      if (absent && index === copy.length - 1 && isUndefined(part)) copy.pop();
      return copy;
    },
  };
}

/** The entry that has these ids in the targets' `lists`, wherever it goes. Once it is gone, it cannot be set. */
export function entryLens(lists: Data[][], ids: Id[]): Lens {
  const indexIn = (list: Data | undefined, target = 0): number =>
    Array.isArray(list) ? idsOf(list).indexOf(ids[target]!) : -1;
  return {
    id: `[${[...new Set(ids)]}]`,
    get: (whole, target) => (whole as Data[] | undefined)?.[indexIn(whole, target)],
    set: (whole, part, target) => (whole as Data[]).with(indexIn(whole, target), part),
    getDefault(whole, target) {
      const list = lists[target]!;
      const [kind, index] = [kinds.get(list), indexIn(list, target)];
      if (!Array.isArray(whole)) return undefined;
      if (kind === "list") return whole[index];
      return whole.find((item) => keyOf(kind, item) === keyOf(kind, list[index]!));
    },
  };
}

/** Of a tuple with a rest item, the item that has this many after it. */
export function lastItemLens(after: number): Lens {
  const lensIn = (whole: Data | undefined): Lens => itemLens(Object(whole).length - 1 - after);
  return {
    id: `[-${after + 1}]`,
    get: (whole) => lensIn(whole).get(whole),
    set: (whole, part) => lensIn(whole).set(whole, part),
  };
}

/** Of such a tuple, the list between the first `before` items and the last `after`. */
export function restLens(before: number, after: number): Lens {
  return {
    id: "…",
    get: (whole) =>
      Array.isArray(whole)
        ? collect(whole, entriesOf(whole).slice(before, whole.length - after))
        : undefined,
    set(whole, part) {
      const [all, rest] = [whole, part] as [Data[], Data[]];
      const first = all.slice(0, before);
      while (rest.length > 0 && first.length < before) first.push(UNDEFINED);
      return [...first, ...rest, ...all.slice(all.length - after)];
    },
  };
}

/** Of an object type with an index signature, the record of the keys that are not its properties. */
export function othersLens(codec: Codec): Lens {
  const part = (data: Data, isOwn: boolean): Entry[] =>
    entriesOf(data).filter(
      ([, pair]) => (propertyNamed(codec, (pair as [string])[0]) !== undefined) === isOwn,
    );
  return {
    id: "…",
    get: (whole) => (isPlain(whole) ? collect(whole, part(whole, false)) : undefined),
    set(whole, others) {
      const taken = part({ ...(others as DataObject) }, true)[0]?.[1] as [string] | undefined;
      if (taken) throw new Error(`The key ${quote(unescapeKey(taken[0]))} is in use`);
      return { ...(collect(whole!, part(whole!, true)) as DataObject), ...(others as DataObject) };
    },
  };
}

/** Of a list with empty slots, the record of its items. An item past the end makes the list longer. */
export const SLOTS: Lens = {
  id: "…",
  get(whole) {
    if (!isSparse(whole)) return undefined;
    // The length comes after the indexes.
    return collect(whole, entriesOf(whole).slice(0, -1));
  },
  set(whole, items) {
    if (!isSparse(whole)) return whole!;
    const $length = Object.keys(items!).reduce(
      (length, key) => Math.max(length, +key + 1),
      whole.$length as number,
    );
    return { ...(items as DataObject), $length };
  },
};

/** A record as a map's list of pairs. */
export function pairsLens(key: Node): Lens {
  const numeric = key.shape === "number";
  return {
    id: "",
    get(whole) {
      if (!isPlain(whole)) return undefined;
      const entries = entriesOf(whole) as [Id, [string, Data]][];
      const keyIn = (name: string): Data =>
        numeric && String(Number(name)) === name ? Number(name) : unescapeKey(name);
      return collect(
        whole,
        entries.map(([id, [name, item]]) => [id, [keyIn(name), item]]),
        true,
      );
    },
    set(_, pairs) {
      const record: DataObject = {};
      for (const [saved, item] of pairs as [Data, Data][]) {
        const isTyped = numeric && typeof saved === "string";
        const text = String(isTyped ? parseNumber(saved, "number") : (numberOf(saved) ?? saved));
        if (Object.hasOwn(record, escapeKey(text)))
          throw new Error(`The key ${quote(text)} is in use`);
        put(record, escapeKey(text), item);
      }
      return record;
    },
  };
}

type Triple = [number, number, number];

const RADIAN = Math.PI / 180;

/** The angles typed for recent rotations, to show them as typed: many angles give one rotation. */
const typedAngles = new Map<string, number[]>();

/**
 * Of the angles that give a quaternion, its sign included, the smallest: those are the likeliest to
 * have been typed. The sign tells 270° from -90°. A tie goes to y, and then to x.
 */
function toAngles([x = 0, y = 0, z = 0, w = 1]: number[]): number[] {
  w ||= Number(!(x || y || z));
  // Each pair is the cosine and sine of half of x - z or x + z, times a length that only y decides.
  const [minus, plus] = [Math.hypot(w + y, x - z), Math.hypot(w - y, x + z)];
  const candidates = [1, -1].flatMap((a) =>
    [1, -1].map((b) => {
      let less = Math.atan2(a * (x - z), a * (w + y));
      let more = Math.atan2(b * (x + z), b * (w - y));
      // Gimbal lock: x and z turn about the same axis, so the whole turn goes to x.
      if (plus < 1e-6 * minus) more = less;
      if (minus < 1e-6 * plus) less = more;
      const aboutY = 2 * Math.atan2(a * minus - b * plus, a * minus + b * plus);
      return [more + less, aboutY, more - less].map((angle) => angle / RADIAN);
    }),
  );
  const size = (angles: number[]): number =>
    angles.reduce((sum, angle, axis) => sum + Math.abs(angle) * [1.0001, 1, 1.0002][axis]!, 0);
  const [least] = candidates.sort((a, b) => size(a) - size(b));
  return least!.map((angle) => (Number(angle.toFixed(6)) % 360) + 0);
}

/** A quaternion as degrees about x, then y, then z. */
export const DEGREES: Lens = {
  id: "°",
  get(whole) {
    if (!Array.isArray(whole)) return undefined;
    const parts = whole.map((part) => Number(numberOf(part)));
    return typedAngles.get(parts.join()) ?? toAngles(parts);
  },
  set(_, degrees) {
    const angles = (degrees as Data[]).map((angle) => Number(numberOf(angle)));
    if (!angles.every(Number.isFinite)) throw new Error("An angle must be finite");
    const [sx, sy, sz] = angles.map((angle) => Math.sin((angle * RADIAN) / 2)) as Triple;
    const [cx, cy, cz] = angles.map((angle) => Math.cos((angle * RADIAN) / 2)) as Triple;
    const parts = [
      sx * cy * cz - cx * sy * sz,
      cx * sy * cz + sx * cy * sz,
      cx * cy * sz - sx * sy * cz,
      cx * cy * cz + sx * sy * sz,
    ].map((part) => Number(part.toFixed(15)) + 0);
    if (typedAngles.size > 1000) typedAngles.delete(typedAngles.keys().next().value!);
    typedAngles.delete(parts.join());
    typedAngles.set(parts.join(), angles);
    return parts;
  },
};

/** A colour as `#rrggbb`. It may be stored as that, as a number, or as channels from 0 to 1. */
export const HEX: Lens = {
  id: "#",
  get(whole) {
    if (typeof whole === "string" || whole === undefined || whole === null) return whole;
    if (typeof whole === "number") return `#${whole.toString(16).padStart(6, "0")}`;
    const { r, g, b } = whole as DataObject;
    const bytes = (Array.isArray(whole) ? whole.slice(0, 3) : [r, g, b]).map((channel) =>
      Math.round(255 * Math.max(0, Math.min(1, Number(numberOf(channel)) || 0))),
    );
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  },
  set(whole, typed) {
    const [, digits] = /^\s*#?([\da-f]{3}|[\da-f]{6})\s*$/i.exec(typed as string) ?? [];
    if (!digits) throw new Error(`${quote(typed as string)} is not a colour, such as #ff8800`);
    const hex = (digits.length === 3 ? digits.replace(/./g, "$&$&") : digits).toLowerCase();
    if (typeof whole === "string") return `#${hex}`;
    if (typeof whole === "number") return parseInt(hex, 16);
    // Four places tell all 256 levels apart, and read well in a saved file.
    const channels = hex.match(/../g)!.map((byte) => Number((parseInt(byte, 16) / 255).toFixed(4)));
    if (Array.isArray(whole)) return [...channels, ...whole.slice(3)];
    const [r, g, b] = channels as Triple;
    return { ...(whole as DataObject), r, g, b };
  },
};

/** A curve's keys, which stay in order of time. */
export const BY_TIME: Lens = {
  ...IDENTITY,
  set: (_, keys) => (keys as Data[]).toSorted(byTime),
};
