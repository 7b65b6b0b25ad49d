import { definition, persistent, Transform } from "../../runtime/index.js";
import { blend } from "../math.js";

/** One keyframe of a `CustomAnimation`. */
export interface AnimationKey {
  /** In milliseconds. */
  time: number;
  transform: Transform;
}

/** Keyframes that move an entity, relative to where it stands when they start. */
@definition({ requestType: "ANIMATION" })
export class CustomAnimation {
  @persistent name = "";
  /** In order of time, which is in milliseconds. */
  @persistent keys: AnimationKey[] = [];
  /** Starts and ends each stretch between two keys gently. */
  @persistent smooth = false;

  get duration(): number {
    return this.keys.at(-1)?.time ?? 0;
  }

  /**
   * Returns a new transform for this time. Before the first key, it blends from the identity at
   * time 0.
   */
  sample(time: number): Transform {
    const next = this.keys.findIndex((key) => key.time > time);
    const rest = { time: 0, transform: new Transform() };
    const from = this.keys[(next < 0 ? this.keys.length : next) - 1] ?? rest;
    const to = this.keys[next] ?? from;
    const t = to.time > from.time ? Math.max(0, (time - from.time) / (to.time - from.time)) : 0;
    return blend(from.transform, to.transform, this.smooth ? t * t * (3 - 2 * t) : t);
  }
}
