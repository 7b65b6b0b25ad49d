import { actor, persistent, Vec2 } from "reflectory";
import type { Actor, Entity } from "reflectory/world";
import { between, lengthOf, placeOf } from "../floor.js";
import { Body } from "../physics/body.js";
import { Interactive } from "./interactive.js";

/** Lets the player pull a body closer, so that none is lost in a corner. */
@actor
export class Tuggable extends Interactive implements Actor {
  override prompt = "Tug";
  @persistent({ min: 0, softMax: 20, unit: "m/s", constant: true }) strength = 9;

  play(entity: Entity): void {
    this.available = entity.get(Body)?.motion === "pushed";
  }

  interaction(entity: Entity): boolean {
    const [body, player] = [entity.get(Body), entity.world.player];
    if (!body || !player) return false;
    const way = between(placeOf(entity), placeOf(player));
    const scale = this.strength / (lengthOf(way) || 1);
    body.velocity = new Vec2(way.x * scale, way.y * scale);
    return true;
  }
}
