import { actor, persistent } from "reflectory";
import { entityOf, type ActionSlot, type Actor, type Entity } from "reflectory/world";
import type { Condition } from "../definitions/script.js";
import { between, lengthOf, placeOf } from "../floor.js";
import { notify } from "./adventure.js";
import { holds } from "./scripts.js";

/** Something that answers when the player presses E beside it. */
export abstract class Interactive {
  @persistent({ constant: true }) prompt = "Use";
  @persistent({ min: 0, softMax: 4, unit: "m", constant: true }) reach = 1.8;
  @persistent available = true;
}

export function nearestInReach(player: Entity): Interactive | undefined {
  const distanceTo = (part: Interactive): number =>
    lengthOf(between(placeOf(player), placeOf(entityOf(part)!)));
  return player.world
    .all(Interactive)
    .filter((part) => part.available && distanceTo(part) <= part.reach)
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

/** A lever, a lock or a beacon. It can be tried until it works, and then never again. */
@actor
export class Usable extends Interactive implements Actor {
  @persistent({ constant: true }) needs: Condition[] = [];
  /** Shown while the player lacks what it needs. */
  @persistent({ constant: true }) refusal = "";
  /** If one of these fails, it has not worked. */
  @persistent({ inline: true }) attempt: ActionSlot[] = [];
  @persistent({ inline: true }) success: ActionSlot[] = [];

  interaction(entity: Entity): boolean {
    const { world } = entity;
    if (!holds(world, this.needs)) notify(world, this.refusal);
    else if (world.run(this.attempt, entity, world.player)) {
      this.available = false;
      world.run(this.success, entity, world.player);
    }
    return !this.available;
  }
}
