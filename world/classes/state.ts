// A world's state beyond its scene. These classes are marked so that a save game is a document.
import { persistent, struct, Transform, type Int } from "../../runtime/index.js";
import type { ActionSlot, TriggerVolume } from "./actions.js";
import type { CustomAnimation } from "./animation.js";
import { worldPart, type AnyObject } from "./any.js";
import { CameraView } from "./camera.js";
import type { StartedSound } from "./components.js";
import type { Scene } from "./documents.js";
import type { Entity } from "./entity.js";

@struct
export class TimedEvent {
  @persistent id: Int = 0;
  @persistent due = 0;
  @persistent target: AnyObject | null = null;
  /** Empty for an action. */
  @persistent method = "";
}

/** A list of actions that is being run. It is saved if one of them saves the game. */
@struct
export class ActionRun {
  /** Those that are still to come. */
  @persistent slots: ActionSlot[] = [];
  @persistent entity: Entity | null = null;
  @persistent visitor: Entity | null = null;
  /** The volume whose entry this is. */
  @persistent entered: TriggerVolume | null = null;
}

/** A custom animation that is playing. */
@struct
export class Playback {
  @persistent animation: CustomAnimation | null = null;
  /** Where the animation's keys are seen from. */
  @persistent origin: Transform = new Transform();
  @persistent time = 0;
  @persistent speed = 1;
  @persistent looped = false;
}

export type SavedVariable =
  | { type: "boolean"; value: boolean }
  | { type: "number"; value: number }
  | { type: "string"; value: string };

@worldPart
export class WorldState {
  /** The name of the scene's document. */
  @persistent document = "";
  @persistent({ inline: true }) scene!: Scene;
  @persistent time = 0;
  /** The last number given to a spawn, a timed event or a sound. It only ever rises. */
  @persistent counter: Int = 0;
  @persistent camera: CameraView = new CameraView();
  /** In the order they are due. */
  @persistent timedEvents: TimedEvent[] = [];
  @persistent playbacks = new Map<Entity, Playback>();
  @persistent sounds: StartedSound[] = [];
  /** The volumes ever entered, each with who is inside and whether that entry succeeded. */
  @persistent visits = new Map<TriggerVolume, Map<Entity, boolean>>();
  /** The innermost last. */
  @persistent runs: ActionRun[] = [];
  /** The components whose `onStart` is still to come. */
  @persistent waiting = new Set<AnyObject>();

  // The fields below are filled in only in a save game.
  @persistent variables = new Map<string, SavedVariable>();
  /** The prefab's document for each spawn, by the id of its root. */
  @persistent spawned = new Map<string, string>();
  /** The ids of what the scene and those prefabs supply and the world no longer has. */
  @persistent destroyed: string[] = [];
  /** The objects that only `constant` fields lead to. */
  @persistent held: AnyObject[] = [];
}
