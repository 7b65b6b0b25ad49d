import { persistent, trigger, type Int, type TriggerRef } from "reflectory";
import {
  entityOf,
  type ActionContext,
  type CustomAnimation,
  type Model,
  type TriggerAction,
} from "reflectory/world";
import { notify } from "./rules/adventure.js";

/** Its parameter vector is MODEL, ANIMATION, SWITCH, FREE_TEXT, TRIGGER and FREE_NUMBER. */
@trigger({ label: "Open a door" })
export class DoorAction implements TriggerAction {
  @persistent door!: Model;
  @persistent motion!: CustomAnimation;
  @persistent looped = false;
  /** Shown while the door is locked. */
  @persistent lockedMessage = "It will not move.";
  /** The door stays locked until an action of this event gives the result "unlocked". */
  @persistent unlockedBy!: TriggerRef;
  @persistent({ min: 0, unit: "ms" }) delay: Int = 0;

  run({ world }: ActionContext): boolean {
    const results = world.getResults(this.unlockedBy);
    const unlocked = results.some(({ key, value }) => key === "unlocked" && value === true);
    // A timed event names its method, so a game that is saved meanwhile still opens the door.
    if (unlocked) world.schedule(this.delay, this as DoorAction, "open");
    else notify(world, this.lockedMessage);
    return unlocked;
  }

  open(): void {
    entityOf(this.door)?.world.animate(this.door, this.motion, { looped: this.looped });
  }
}
