import type { DataObject } from "./data.js";

/** A document that objects were loaded from, or saved to under a name. */
export interface Source {
  name: string | undefined;
  /** The highest counted id that it ever held or referred to. New objects are numbered above it. */
  highestId: number;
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
  /** An engine may refuse a new private field on a frozen object. */
  static readonly #frozen = new WeakMap<object, Origin>();
  static #anyFrozen = false;
  #origin: Origin;

  private constructor(target: object, origin: Origin) {
    super(target);
    this.#origin = origin;
  }

  static get(target: unknown): Origin | undefined {
    if (typeof target !== "object" || target === null) return undefined;
    if (#origin in target) return target.#origin;
    return Origins.#anyFrozen ? Origins.#frozen.get(target) : undefined;
  }

  static set(target: object, origin: Origin): void {
    if (#origin in target) target.#origin = origin;
    else {
      try {
        void new Origins(target, origin);
      } catch {
        Origins.#anyFrozen = true;
        Origins.#frozen.set(target, origin);
      }
    }
  }
}

export function noteId(source: Source, id: string): void {
  const counted = Number(id);
  if (counted > source.highestId && counted < 2 ** 48) source.highestId = Math.floor(counted);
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
