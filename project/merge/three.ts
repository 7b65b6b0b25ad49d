import { sameData, type Data } from "../../runtime/internal.js";

export type Side = "ours" | "theirs";
export type Three<Value> = Record<Side | "base", Value>;

export const SIDES = ["ours", "theirs"] as const;

export function own<Value>(
  record: Record<string, Value> | undefined,
  key: string,
): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function otherThan(side: Side): Side {
  return side === "ours" ? "theirs" : "ours";
}

export function mapThree<From, To>(three: Three<From>, map: (value: From) => To): Three<To> {
  return { base: map(three.base), ours: map(three.ours), theirs: map(three.theirs) };
}

/** The side that has the merged value, unless each changed it in its own way. */
export function sideToTake({ base, ours, theirs }: Three<Data | undefined>): Side | undefined {
  if (sameData(ours, theirs) || sameData(base, theirs)) return "ours";
  return sameData(base, ours) ? "theirs" : undefined;
}
