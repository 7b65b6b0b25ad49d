import type { Fault } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";

/** A Limon array has sixteen slots, and its count takes one. */
export const MOST_ITEMS = 15;
/** Limon keeps only this many bytes of a string that it loads. */
const MOST_BYTES = 62;

export type NumberType = "int" | "long" | "float" | "double";

export const NUMBER_NAMES: Record<NumberType, string> = {
  int: "a 32-bit integer",
  long: "a 64-bit integer",
  float: "a 32-bit float",
  double: "a 64-bit float",
};

/** What is wrong with a string that Limon would cut short. */
export function lengthFault(text: string): Fault | undefined {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes <= MOST_BYTES) return undefined;
  return limonFaults.textTooLong(bytes, MOST_BYTES);
}

/** C++ conversions fail on a decimal that is too small for full precision, as on one too large. */
export function inRange(value: number | bigint, type: NumberType): boolean {
  if (type === "int") return value >= -(2 ** 31) && value < 2 ** 31;
  if (type === "long") return value >= -(2n ** 63n) && value < 2n ** 63n;
  const size = Math.abs(type === "float" ? Math.fround(Number(value)) : Number(value));
  const least = type === "float" ? 2 ** -126 : 2 ** -1022;
  return Number(value) === 0 || (size >= least && size < Infinity);
}
