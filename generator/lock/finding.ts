import type { Change } from "./change.js";
import type { Lock, LockedClass, LockedType } from "./lock.js";

/** A difference within one field's type. */
export interface Finding {
  loses: boolean;
  kind: Change["kind"];
  message: string;
  /** What would explain it, short of a migration. */
  remedy?: string;
  place?: string;
  test?: (data: unknown) => boolean;
}

/** `path` is for people. `place` starts anew in each object type, so that it is finite. */
export interface At {
  path: string;
  place: string;
  /** What holds this value and cannot be loaded without it. */
  neededBy?: "tuple" | "object";
  /** It is a map's key, so values that differed must still differ. */
  distinct?: boolean;
}

/** How the outermost forms of two types relate. */
export type Fit = "same" | "wider" | "other";

/** The comparison of one field, as the rules for each form see it. */
export interface Comparison {
  readonly locks: [old: Lock, today: Lock];
  readonly classes: [old: LockedClass, today: LockedClass];
  readonly findings: Finding[];
  /** The pairs of object types that have been entered, since one may contain itself. */
  readonly seen: Set<string>;
  compare(old: LockedType, today: LockedType, at: At): void;
  note(kind: Finding["kind"], message: string): void;
  lose(finding: Omit<Finding, "loses">): void;
}

export function isMarked(data: unknown, marker: string): boolean {
  return typeof data === "object" && data !== null && marker in data;
}
