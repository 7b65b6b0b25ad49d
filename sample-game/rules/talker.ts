import { actor, Vec2 } from "reflectory";
import type { Actor, ActorInformation, Entity } from "reflectory/world";
import { ease, turnTowards } from "../floor.js";
import { adventureOf } from "./adventure.js";
import { Conversation } from "./conversation.js";
import { Figure } from "./figure.js";
import { Interactive } from "./interactive.js";
import { fire } from "./scripts.js";

/** Lets the player talk to its entity's figure, about the topics of that figure's definition. */
@actor
export class Talker extends Interactive implements Actor {
  override prompt = "Talk";

  play(entity: Entity, { player, elapsed }: ActorInformation): void {
    const figure = entity.get(Figure);
    if (!figure || !player) return;
    if (player.distance < this.reach * 2) {
      turnTowards(entity, new Vec2(player.direction.x, player.direction.z), ease(elapsed, 250));
    }
    const conversation = player.entity.get(Conversation);
    const speaking = conversation?.partner === figure && conversation.lines.length > 0;
    figure.pose = adventureOf(entity.world).victory ? "cheer" : speaking ? "talk" : "idle";
  }

  interaction(entity: Entity): boolean {
    const figure = entity.get(Figure);
    const conversation = entity.world.player?.get(Conversation);
    if (!figure || !conversation) return false;
    Object.assign(conversation, { partner: figure, lines: [], choice: 0 });
    fire(figure.definition, "greet", entity);
    return true;
  }
}
