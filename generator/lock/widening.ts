import type { LockedType } from "./lock.js";

/** For a scalar, the scalars that hold all its values. */
export const WIDER: Record<string, LockedType[]> = {
  Int: ["number", "bigint"],
  Float32: ["number"],
};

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
