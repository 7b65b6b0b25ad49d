import { component, defineKind, persistent, type Int } from "reflectory";
import type { World } from "reflectory/world";
import type { GameDefinition } from "../definitions/game.js";
import type { Condition } from "../definitions/script.js";

/** A kind of the game's own. */
export const quest = defineKind("quest");

/** The HUD shows the first that is not done. */
@quest
export class Errand {
  @persistent({ constant: true }) briefing = "";
  @persistent({ constant: true }) doneIf: Condition[] = [];
}

/** How the game stands. A scene needs one. All of it is in marked fields, and so in every save. */
@component
export class Adventure {
  @persistent({ constant: true }) game!: GameDefinition;
  @persistent({ inline: true }) errands: Errand[] = [];

  @persistent({ hidden: true }) notice: { text: string; time: number } | null = null;
  @persistent({ hidden: true }) timesCaught: Int = 0;
  @persistent({ hidden: true }) lastCaught = -Infinity;
  @persistent({ hidden: true }) victory: { video: string; time: number } | null = null;
}

export function adventureOf(world: World): Adventure {
  const [adventure] = world.all(Adventure);
  if (!adventure) throw new Error('The scene has no Adventure: place the prefab "adventure" in it');
  return adventure;
}

export function notify(world: World, text: string): void {
  adventureOf(world).notice = { text, time: world.time };
}
