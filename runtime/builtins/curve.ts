/** A point of a `Curve`. */
export interface CurveKey {
  time: number;
  value: number;
  /** The slope on arriving. Without it, the curve arrives along the line from the key before. */
  inSlope?: number;
  /** The slope on leaving. Without it, the curve leaves along the line to the next key. */
  outSlope?: number;
}

/**
 * A number that changes over time. Its keys are in order of time.
 * @example
 * ```ts
 * const fade = new Curve([
 *   { time: 0, value: 1 },
 *   { time: 2, value: 0 },
 * ]);
 * fade.evaluate(1); // gives 0.5
 * ```
 */
export class Curve {
  constructor(public keys: CurveKey[] = []) {}

  /**
   * Returns the value at `time`, by cubic Hermite interpolation. The curve is level before its
   * first key and after its last, and is 0 if it has no keys.
   */
  evaluate(time: number): number {
    const next = this.keys.findIndex((key) => key.time > time);
    const from = this.keys[(next < 0 ? this.keys.length : next) - 1];
    const to = this.keys[next];
    if (!from || !to) return (from ?? to)?.value ?? 0;

    const span = to.time - from.time;
    const rise = to.value - from.value;
    const t = (time - from.time) / span;
    const leaving = from.outSlope === undefined ? 0 : from.outSlope * span - rise;
    const arriving = to.inSlope === undefined ? 0 : rise - to.inSlope * span;
    return from.value + t * (rise + (1 - t) * ((1 - t) * leaving + t * arriving));
  }
}
