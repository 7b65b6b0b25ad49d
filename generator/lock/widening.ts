import { is, present, type LockedType } from "./lock.js";

/** For a scalar, the scalars that hold all its values. */
export const WIDER: Record<string, LockedType[]> = {
  Int: ["number", "bigint"],
  Float32: ["number"],
};

/**
 * Whether every saved value of a type reads the same without it. That is not so for a bigint, which
 * may be saved as a number, a struct, which may lack its `$type`, or an object type, which fills in properties.
 */
export function describesItself(whole: LockedType): boolean {
  const type = present(whole);
  if (typeof type === "string") {
    return ["boolean", "string", "number", "Int", "untyped"].includes(type);
  }
  if (is(type, "list")) return describesItself(type.list);
  if (is(type, "tuple")) return type.tuple.every(describesItself);
  if (is(type, "oneOf")) return type.oneOf.every(describesItself);
  if (is(type, "recursion")) return true;
  if (is(type, "record")) return describesItself(type.record[1]);
  return is(type, "literals") || is(type, "asset") || is(type, "reference");
}

const ABOVE_UINT16 = ["Int32Array", "Uint32Array", "Float32Array", "Float64Array"];

/** For each typed array, its items' type and the arrays that hold all its values. */
export const ARRAYS: Record<string, [item: LockedType, ...wider: string[]]> = {
  Int8Array: ["Int", "Int16Array", "Int32Array", "Float32Array", "Float64Array"],
  Uint8Array: ["Int", "Uint8ClampedArray", "Int16Array", "Uint16Array", ...ABOVE_UINT16],
  Uint8ClampedArray: ["Int", "Uint8Array", "Int16Array", "Uint16Array", ...ABOVE_UINT16],
  Int16Array: ["Int", "Int32Array", "Float32Array", "Float64Array"],
  Uint16Array: ["Int", ...ABOVE_UINT16],
  Int32Array: ["Int", "Float64Array"],
  Uint32Array: ["Int", "Float64Array"],
  Float32Array: ["Float32", "Float64Array"],
  Float64Array: ["number"],
  BigInt64Array: ["bigint"],
  BigUint64Array: ["bigint"],
};
