import { memo, type DataObject } from "./data.js";
import { SideTable } from "./kept.js";
import { rawOf } from "./raw.js";

/** A document that objects were loaded from, or saved to under a name. */
export interface Source {
  name: string | undefined;
  /** The highest counted id that it ever held or referred to. New objects are numbered above it. */
  highestId: number;
  /** The ids that it has for objects whose origin is not in it. */
  given?: WeakMap<object, string>;
  /** What its last whole save held. Any other of its objects has left it. */
  held?: { indexOf(target: object): number };
}

export interface Origin {
  id: string;
  source: Source;
}

/** Lets a subclass add its private fields to an object that exists already. */
// oxlint-disable-next-line no-extraneous-class
export class Existing {
  constructor(target: object) {
    return target;
  }
}

/**
 * The table through which ids survive load and save. It is a private field of ours on each loaded
 * object, which no other code can see or copy. A `WeakMap` would double the time of a binary load,
 * and its cost for each entry grows with their number.
 */
export class Origins extends Existing {
  /** An engine may refuse a new private field on a frozen object. Another object then carries it. */
  static #frozen: WeakMap<object, Origins> | undefined;
  #origin: Origin | undefined;
  /** For `ObjectList`. The two fields come together, so that a class gains only one hidden class. */
  #place = 0;

  static #find(target: unknown): Origins | undefined {
    if (typeof target !== "object" || !target) return undefined;
    if (#origin in target) return target;
    const raw = rawOf(target);
    return raw !== target && #origin in raw ? raw : Origins.#frozen?.get(raw);
  }

  static #findOrAdd(self: object): Origins {
    if (#origin in self) return self;
    const target = rawOf(self);
    if (target !== self && #origin in target) return target;
    try {
      return Origins.#frozen?.get(target) ?? new Origins(target);
    } catch {
      return memo((Origins.#frozen ??= new WeakMap()), target, () => new Origins({}));
    }
  }

  static get(target: unknown): Origin | undefined {
    const carrier = Origins.#find(target);
    return carrier && carrier.#origin;
  }

  static set(target: object, origin: Origin): void {
    Origins.#findOrAdd(target).#origin = origin;
  }

  /** Beyond every list, if it has never had a place. */
  static placeOf(target: unknown): number {
    const carrier = Origins.#find(target);
    return carrier ? carrier.#place : Infinity;
  }

  static setPlace(target: object, place: number): void {
    Origins.#findOrAdd(target).#place = place;
  }
}

export function noteId(source: Pick<Source, "highestId">, id: unknown): void {
  const counted = Number(id);
  if (counted > source.highestId && counted < 2 ** 48) source.highestId = Math.floor(counted);
}

/** The document of each root that is a list or a struct, or whose document has a name. */
export const rootSources: SideTable<Source> = /* @__PURE__ */ new SideTable();

/** `highestId` is the document's own key. */
export function noteRoot(root: unknown, source: Source, highestId: unknown): void {
  noteId(source, highestId);
  if (source.name || !Origins.get(root)) rootSources.set(root as object, source);
}

/** A saved object whose class this build lacks. Only kept data refers to it. */
export class UnknownObject {
  /** Its whole row, as live data. */
  data: DataObject = {};

  constructor(readonly type: string) {}
}

/**
 * What a dangling reference refers to. A plain id has an origin, so that no other object takes it.
 * A reference that leads out of the document is written back as it was.
 */
export class LostTarget {
  constructor(readonly reference: DataObject) {}
}
