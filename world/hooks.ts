// The hooks that a world calls. A class needs no base: it defines the methods that it wants, and
// may declare them with `implements`. Times are in milliseconds.
import type { Vec3 } from "../runtime/index.js";
import type { CameraView } from "./classes/camera.js";
import type { Entity } from "./classes/entity.js";
import type { World } from "./play/world.js";

/** A value that one extension passes to another. A `Parameter` is a message too. */
export interface Message {
  key: string;
  value: unknown;
}

/** The methods that any component, actor or player extension may have. */
export interface Lifecycle {
  /** Called on entering a world, whether loaded or restored. Rebuild unsaved state here. */
  onAttach?(entity: Entity): void;
  /** Called when the entity and its ancestors are active: after `onAttach`, and on each activation. */
  onEnable?(entity: Entity): void;
  /** Called once, before the first update. Restoring a save does not repeat it. */
  onStart?(entity: Entity): void;
  /** Called in each step while the entity is active, with the elapsed milliseconds. */
  onUpdate?(entity: Entity, elapsed: number): void;
  /** Called when the entity, or an ancestor of it, stops being active. */
  onDisable?(entity: Entity): void;
  /** Called when the object is removed, its entity is destroyed, or the world unloads. */
  onDetach?(entity: Entity): void;
}

/** What an action's `run` is given. */
export interface ActionContext {
  world: World;
  /** The entity of the volume, or the one given to `world.run`. */
  entity: Entity | null;
  /** The entity that entered or left. */
  visitor: Entity | null;
}

/** The methods of a `@trigger` class. */
export interface TriggerAction {
  /** Performs the action. Return `false` if it failed. */
  run(context: ActionContext): boolean | void;
  /** Returns what `world.getResults` gives to others. Keep these values in saved fields. */
  getResults?(): readonly Message[];
}

/** What an actor knows of the player, in the scene's space. */
export interface PlayerSighting {
  entity: Entity;
  distance: number;
  /** From the actor to the player, of length 1 unless they stand in one place. */
  direction: Vec3;
  /** The player's side of the actor, which faces along its own -z. */
  side: "front" | "back" | "left" | "right";
  /** The result of the game's `lineOfSight`, which is called when this is read. */
  readonly visible: boolean;
}

/** What an actor's `play` is given. Times are in milliseconds. */
export interface ActorInformation {
  time: number;
  elapsed: number;
  /** `null` while there is no active player. */
  player: PlayerSighting | null;
}

/** The methods that an `@actor` class may have. */
export interface Actor extends Lifecycle {
  /** Called in each step while the entity is active. */
  play?(entity: Entity, information: ActorInformation): void;
  /** Called by `world.interact`. Return `false` to decline. */
  interaction?(entity: Entity, messages: readonly Message[]): boolean | void;
}

/** The controls during one step. Their names are the host's: in a browser, a key's `code`. */
export interface Input {
  held: ReadonlySet<string>;
  /** The controls that went down since the previous step. */
  pressed: ReadonlySet<string>;
}

/** The methods that a `@playerExtension` class may have. */
export interface PlayerExtension extends Lifecycle {
  /** Called in each step, before the updates. */
  processInput?(entity: Entity, input: Input, elapsed: number): void;
  /** Called by `world.interact`. Return `false` to decline. */
  interact?(entity: Entity, messages: readonly Message[]): boolean | void;
}

/** The method that a `@cameraRig` class must have. */
export interface CameraExtension {
  /**
   * Called in each step. `camera` starts with the place and the projection of the rig, and the
   * method may change it.
   */
  updateCamera(entity: Entity, camera: CameraView, elapsed: number): void;
}

/**
 * The methods that a `@renderMethod` or `@postProcess` class may have. `graphics` is what the host
 * draws with.
 */
export interface RenderStage<Graphics = unknown> {
  /** Called before the stage's first frame in a world. */
  initRender?(graphics: Graphics, world: World): void;
  renderFrame?(graphics: Graphics, world: World): void;
  /** Called when the stage has left the pipeline, or the world unloads. */
  cleanupRender?(graphics: Graphics, world: World): void;
}
