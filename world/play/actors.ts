import { Vec3 } from "../../runtime/index.js";
import type { Entity } from "../classes/entity.js";
import type { ActorInformation, PlayerSighting } from "../hooks.js";
import { inverse, lengthOf, rotate, subtract } from "../math.js";
import type { Tree } from "./tree.js";

/** Whether nothing stands between two entities. */
export type LineOfSight = (from: Entity, to: Entity) => boolean;

function sight(actor: Entity, player: Entity, lineOfSight: LineOfSight): PlayerSighting {
  const { position, rotation } = actor.worldTransform();
  const offset = subtract(player.worldTransform().position, position);
  const distance = lengthOf(offset);
  const length = distance || 1;
  const { x, z } = rotate(inverse(rotation), offset);
  const sideways = Math.abs(x) > Math.abs(z);
  return {
    entity: player,
    distance,
    direction: new Vec3(offset.x / length, offset.y / length, offset.z / length),
    side: sideways ? (x > 0 ? "right" : "left") : z > 0 ? "back" : "front",
    get visible(): boolean {
      return lineOfSight(actor, player);
    },
  };
}

export function stepActors(tree: Tree, elapsed: number, lineOfSight: LineOfSight): void {
  const { player } = tree.world;
  tree.each("play", "actor", (actor, entity) => {
    const seen = player?.activeInTree ? sight(entity, player, lineOfSight) : null;
    const information: ActorInformation = { time: tree.state.time, elapsed, player: seen };
    tree.guard.call(actor, "play", entity, information);
  });
}
