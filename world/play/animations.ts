import { Transform } from "../../runtime/index.js";
import { refuse } from "../../runtime/internal.js";
import type { CustomAnimation } from "../classes/animation.js";
import type { Entity } from "../classes/entity.js";
import { Playback } from "../classes/state.js";
import { compose, decompose } from "../math.js";
import { playFaults } from "./faults.js";
import type { Tree } from "./tree.js";

/** The options of `World.animate`. */
export interface AnimateOptions {
  looped?: boolean | undefined;
  /** A negative speed plays the animation backwards, from its end. */
  speed?: number | undefined;
}

export function animate(
  { state: { playbacks } }: Tree,
  entity: Entity,
  animation: CustomAnimation,
  { looped = false, speed = 1 }: AnimateOptions,
): void {
  if (!Number.isFinite(speed)) refuse(entity.name, playFaults.invalidSpeed(speed));
  let playback = playbacks.get(entity);
  if (playback?.animation !== animation) {
    playbacks.set(entity, (playback = new Playback()));
    playback.animation = animation;
    playback.time = speed < 0 ? animation.duration : 0;
    const pose = speed < 0 ? animation.sample(playback.time) : new Transform();
    playback.origin = decompose(entity.transform, pose);
  }
  playback.looped = looped;
  playback.speed = speed;
}

export function stepAnimations({ state: { playbacks } }: Tree, elapsed: number): void {
  for (const [entity, playback] of playbacks) {
    const { animation, origin, looped, speed } = playback;
    if (!animation) playbacks.delete(entity);
    if (!animation || !entity.activeInTree) continue;
    const { duration } = animation;
    const time = playback.time + elapsed * speed;
    const ended = !looped && (speed < 0 ? time <= 0 : time >= duration);
    if (ended) playbacks.delete(entity);
    playback.time =
      looped && duration > 0
        ? time - Math.floor(time / duration) * duration
        : Math.max(0, Math.min(time, duration));
    Object.assign(entity.transform, compose(origin, animation.sample(playback.time)));
  }
}
