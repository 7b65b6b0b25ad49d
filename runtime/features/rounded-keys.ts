// Two keys of a map, or items of a set, may be one once they are rounded to single precision.
import { defineFaults, type Fault } from "../problems/fault.js";
import type { Write } from "./methods.js";

const faults = /* @__PURE__ */ defineFaults({
  sameFloat32: (one: number, other: number) =>
    `${one} and ${other} are the same Float32, so only one of them would load`,
});

/** Counts each `Float32` that is written, which tells a container that its keys are such. Without the feature it is -1. */
export const float32s: { written: number } = { written: -1 };

/** Like `write`, but for a key that is rounded to an earlier one it gives what `refuse` does. */
export function writingDistinct<Result>(
  write: Write<Result>,
  refuse: (fault: Fault) => Result,
): Write<Result> {
  if (float32s.written < 0) return write;
  let earlier: Map<number, number> | undefined;
  return (key) => {
    const { written } = float32s;
    const result = write(key);
    if (written === float32s.written || typeof key !== "number") return result;
    const other = (earlier ??= new Map()).get(Math.fround(key));
    earlier.set(Math.fround(key), key);
    return other === undefined ? result : refuse(faults.sameFloat32(other, key));
  };
}
