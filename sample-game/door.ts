import { persistent, trigger, type Int, type TriggerRef } from "reflectory";
import type { Motion, Prop } from "./scenery.js";

/** Plays a motion on a door. */
@trigger({ label: "Open a door" })
export class DoorAction {
  @persistent door!: Prop;
  @persistent motion!: Motion;
  @persistent looped = false;
  /** Shown while the door is locked. */
  @persistent lockedMessage = "It will not move.";
  /** The door stays locked until this has happened. */
  @persistent unlockedBy!: TriggerRef;
  @persistent({ min: 0, unit: "ms" }) delay: Int = 0;
}
