import { persistent, playerExtension, Vec2 } from "reflectory";
import {
  entityOf,
  type Entity,
  type Input,
  type PlayerExtension,
  type World,
} from "reflectory/world";
import type { Topic } from "../definitions/actor.js";
import { ease, lengthOf, turnTowards } from "../floor.js";
import { Body } from "../physics/body.js";
import { adventureOf } from "./adventure.js";
import { Conversation } from "./conversation.js";
import { Figure } from "./figure.js";
import { nearestInReach } from "./interactive.js";
import { holds, runScript } from "./scripts.js";

const UP = ["KeyW", "ArrowUp"];
const DOWN = ["KeyS", "ArrowDown"];
const LEFT = ["KeyA", "ArrowLeft"];
const RIGHT = ["KeyD", "ArrowRight"];
const USE = ["KeyE", "Space", "Enter"];

/** For how many milliseconds being thrown out takes the controls away. */
const DAZED = 500;

function axis(keys: ReadonlySet<string>, less: string[], more: string[]): number {
  const any = (codes: string[]): number => Number(codes.some((code) => keys.has(code)));
  return any(more) - any(less);
}

@playerExtension
export class Walker implements PlayerExtension {
  @persistent({ min: 0, softMax: 10, unit: "m/s", constant: true }) speed = 4.2;
  /** How long it takes to get going, and to stop. */
  @persistent({ min: 0, softMax: 500, unit: "ms", constant: true }) lag = 50;

  processInput(entity: Entity, { held }: Input, elapsed: number): void {
    const [body, figure] = [entity.get(Body), entity.get(Figure)];
    if (!body || !figure) return;
    const { victory, lastCaught } = adventureOf(entity.world);
    const busy =
      victory || entity.get(Conversation)?.partner || entity.world.time < lastCaught + DAZED;
    const wish = busy ? new Vec2() : new Vec2(axis(held, LEFT, RIGHT), axis(held, UP, DOWN));
    const length = lengthOf(wish);
    const approach = (now: number, wished: number): number =>
      now + ((wished * this.speed) / (length || 1) - now) * ease(elapsed, this.lag);
    body.velocity = new Vec2(approach(body.velocity.x, wish.x), approach(body.velocity.y, wish.y));
    if (length > 0 || victory)
      turnTowards(entity, victory ? new Vec2(0, 1) : wish, ease(elapsed, 70));
    figure.pose = victory ? "cheer" : length > 0 ? "walk" : "idle";
  }
}

/** Uses what is in reach, and holds the player's end of a conversation. */
@playerExtension
export class Interactor implements PlayerExtension {
  processInput(entity: Entity, { pressed }: Input): void {
    const { world } = entity;
    const use = USE.some((code) => pressed.has(code));
    const conversation = entity.get(Conversation);
    if (adventureOf(world).victory) return;
    if (!conversation?.partner) {
      const target = use && nearestInReach(entity);
      if (target) world.interact(entityOf(target)!);
    } else if (pressed.has("Escape")) conversation.partner = null;
    else if (conversation.lines.length === 0)
      choose(world, conversation, axis(pressed, UP, DOWN), use);
    else if (use) conversation.lines.shift();
  }
}

/** What the player can bring up now. The choice after the last is to leave. */
export function topicsOf(world: World, partner: Figure): Topic[] {
  return partner.definition.topics.filter(({ offeredIf }) => holds(world, offeredIf));
}

function choose(world: World, conversation: Conversation, move: number, confirm: boolean): void {
  const partner = conversation.partner!;
  const topics = topicsOf(world, partner);
  const choices = topics.length + 1;
  conversation.choice = (conversation.choice + move + choices) % choices;
  if (!confirm) return;
  const topic = topics[conversation.choice];
  if (topic) runScript(topic.script, entityOf(partner)!, partner.definition);
  else conversation.partner = null;
  // The next topic comes up, so that pressing on hears them all and then leaves.
  const left = topicsOf(world, partner);
  const next = conversation.choice + Number(left[conversation.choice] === topic);
  conversation.choice = Math.min(next, left.length);
}
