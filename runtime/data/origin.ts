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

/** The side table through which ids survive load and save. */
export const origins: WeakMap<object, Origin> = /* @__PURE__ */ new WeakMap();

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
