// The game is played on the floor, where a Vec2's y is the scene's z.
import { Quat, Vec2, Vec3 } from "reflectory";
import type { Entity } from "reflectory/world";

export function placeOf(entity: Entity): Vec2 {
  const { x, z } = entity.worldTransform().position;
  return new Vec2(x, z);
}

/** The entity's ancestors, if any, must be neither rotated nor scaled. */
export function moveTo(entity: Entity, to: Vec2): void {
  const { x, y } = between(placeOf(entity), to);
  const { position } = entity;
  entity.position = new Vec3(position.x + x, position.y, position.z + y);
}

export function between(from: Vec2, to: Vec2): Vec2 {
  return new Vec2(to.x - from.x, to.y - from.y);
}

export function lengthOf({ x, y }: Vec2): number {
  return Math.hypot(x, y);
}

export function heading(radians: number): Quat {
  return new Quat(0, Math.sin(radians / 2), 0, Math.cos(radians / 2));
}

/** Turns an upright entity's -z axis towards a direction, by `share` of the angle between them. */
export function turnTowards(entity: Entity, direction: Vec2, share: number): void {
  const now = 2 * Math.atan2(entity.rotation.y, entity.rotation.w);
  const gap = Math.atan2(-direction.x, -direction.y) - now;
  entity.rotation = heading(now + Math.atan2(Math.sin(gap), Math.cos(gap)) * share);
}

/** The share of a gap to close in one step, so that easing is the same at any frame rate. */
export function ease(elapsed: number, lag: number): number {
  return lag > 0 ? 1 - Math.exp(-elapsed / lag) : 1;
}
