import { component, persistent, Vec3 } from "reflectory";
import type { Entity, Lifecycle } from "reflectory/world";
import { heading } from "../floor.js";

/** Turns and bobs its entity, to catch the eye. Give it an entity of its own below the pickup. */
@component
export class Spin implements Lifecycle {
  @persistent({ min: 0.1, softMax: 10, unit: "s", constant: true }) period = 2.4;
  @persistent({ softMin: 0, softMax: 2, unit: "m", constant: true }) height = 0.65;

  onUpdate(entity: Entity): void {
    const { x, z } = entity.worldTransform().position;
    const phase = (entity.world.time / 1000 / this.period) * 2 * Math.PI + (x + z) * 0.7;
    entity.rotation = heading(phase);
    entity.position = new Vec3(0, this.height + Math.sin(phase) * 0.07, 0);
  }
}
