// Runs the steps and checks the conditions that designers put in the content.
import type { Entity, World } from "reflectory/world";
import type { Condition, Step } from "../definitions/script.js";
import type { GameEvent, Scripted } from "../definitions/scripted.js";
import { adventureOf, notify } from "./adventure.js";
import { playCue } from "./audio.js";
import { Conversation } from "./conversation.js";
import { Inventory } from "./inventory.js";

/** Runs the script that a definition has for an event, if it has one. */
export function fire(owner: Scripted, event: GameEvent, at: Entity): void {
  runScript(owner.scripts.get(event) ?? [], at, owner);
}

export function runScript(steps: readonly Step[], at: Entity, owner?: Scripted): void {
  for (const step of steps) runStep(step, at, owner);
}

export function holds(world: World, conditions: readonly Condition[]): boolean {
  return conditions.every((condition) =>
    condition.kind === "flag"
      ? world.game.variables.has(condition.flag) === condition.isSet
      : (world.player?.get(Inventory)?.count(condition.item) ?? 0) >= condition.count,
  );
}

function runStep(step: Step, at: Entity, owner: Scripted | undefined): unknown {
  const { world } = at;
  const adventure = adventureOf(world);
  switch (step.kind) {
    case "say": {
      const conversation = world.player?.get(Conversation);
      return conversation?.partner ? conversation.lines.push(step.text) : notify(world, step.text);
    }
    case "notify":
      return notify(world, step.text);
    case "play": {
      const cue = owner?.sounds.get(step.sound) ?? adventure.game.sounds.get(step.sound);
      if (!cue) throw new Error(`There is no sound "${step.sound}"`);
      return playCue(cue, at);
    }
    case "give":
      return world.player?.get(Inventory)?.change(step.item, step.count);
    case "take":
      return world.player?.get(Inventory)?.change(step.item, -step.count);
    case "set":
      return world.game.variables.set(step.flag, true);
    case "win":
      return (adventure.victory ??= { video: step.video, time: world.time });
  }
}
