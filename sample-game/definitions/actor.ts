import { definition, persistent, struct, type Asset } from "reflectory";
import { Displayable } from "./displayable.js";
import type { Condition, Step } from "./script.js";

export type Pose = "idle" | "walk" | "talk" | "cheer";

/** How an actor plays one pose. */
@struct
export class AnimationSheet {
  /** The name of an animation in the model. */
  @persistent clip = "idle";
  @persistent({ min: 0.001, softMax: 3 }) speed = 1;
  /** How long it takes over from the pose before. */
  @persistent({ min: 0, softMax: 1000, unit: "ms" }) blend = 250;
  /** One of the actor's sounds, which follows the actor while the pose lasts. */
  @persistent sound?: string;
}

@struct
export class Topic {
  /** What the player says. */
  @persistent prompt = "";
  @persistent offeredIf: Condition[] = [];
  @persistent script: Step[] = [];
}

@definition({ label: "Actor" })
export class ActorDefinition extends Displayable {
  @persistent sheets = new Map<Pose, AnimationSheet>();
  @persistent({ group: "Conversation" }) portrait?: Asset<"texture">;
  @persistent({ group: "Conversation" }) topics: Topic[] = [];
}
