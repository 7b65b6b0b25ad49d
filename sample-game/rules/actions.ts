// The actions that designers put in volumes, on things that can be used, and on a scene's load.
import { persistent, trigger, type Int } from "reflectory";
import {
  entityOf,
  type ActionContext,
  type CustomAnimation,
  type Entity,
  type Message,
  type Model,
  type TriggerAction,
} from "reflectory/world";
import type { Item } from "../definitions/game.js";
import type { Step } from "../definitions/script.js";
import { Body } from "../physics/body.js";
import { adventureOf } from "./adventure.js";
import { Inventory } from "./inventory.js";
import { fire, runScript } from "./scripts.js";

@trigger({ label: "Start the adventure" })
export class Begin implements TriggerAction {
  run({ world }: ActionContext): void {
    const adventure = adventureOf(world);
    fire(adventure.game, "start", entityOf(adventure)!);
  }
}

@trigger({ label: "Run a script" })
export class RunScript implements TriggerAction {
  @persistent({ constant: true }) script: Step[] = [];

  run({ world, entity }: ActionContext): void {
    runScript(this.script, entity ?? entityOf(adventureOf(world))!);
  }
}

/** Gives the visitor an item and removes the volume's entity, unless the visitor has no room. */
@trigger({ label: "Pick up" })
export class Collect implements TriggerAction {
  @persistent({ constant: true }) item!: Item;
  @persistent({ min: 1, constant: true }) count: Int = 1;
  @persistent({ constant: true }) afterwards: Step[] = [];

  run({ world, entity, visitor }: ActionContext): boolean {
    if (!entity || !visitor?.get(Inventory)?.change(this.item, this.count)) return false;
    runScript(this.afterwards, entity);
    world.destroy(entity);
    return true;
  }
}

/** Holds fast whatever entered. From then on its result unlocks the doors that refer to it. */
@trigger({ label: "Latch" })
export class Latch implements TriggerAction {
  @persistent({ readOnly: true }) latched = false;

  run({ visitor }: ActionContext): void {
    this.latched = true;
    const body = visitor?.get(Body);
    if (body?.motion === "pushed") body.motion = "fixed";
  }

  getResults(): Message[] {
    return [{ key: "unlocked", value: this.latched }];
  }
}

@trigger({ label: "Move a model" })
export class Animate implements TriggerAction {
  @persistent model!: Model;
  @persistent motion!: CustomAnimation;

  run({ world }: ActionContext): void {
    world.animate(this.model, this.motion);
  }
}

@trigger({ label: "Show an entity" })
export class Activate implements TriggerAction {
  @persistent target!: Entity;

  run(): void {
    this.target.active = true;
  }
}
