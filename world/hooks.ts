// The hooks that a world calls. A class needs no base: it defines the methods that it wants, and
// may declare them with `implements`. Times are in milliseconds.
import type { Vec3 } from "../runtime/index.js";
import type { CameraView } from "./classes/camera.js";
import type { Entity } from "./classes/entity.js";
import type { World } from "./play/world.js";

/** A value that one extension passes to another. An entry of a parameter vector is one. */
export interface Message {
  key: string;
  value: unknown;
}

/** For all that an entity holds: components, actors and player extensions. */
export interface Lifecycle {
  /** Called on entering a world, whether loaded or restored. Rebuild unsaved state here. */
  onAttach?(entity: Entity): void;
  /** Called when the entity and its ancestors are active: after `onAttach`, and on each activation. */
  onEnable?(entity: Entity): void;
  /** Called once, before the first update. Restoring a save does not repeat it. */
  onStart?(entity: Entity): void;
  onUpdate?(entity: Entity, elapsed: number): void;
  onDisable?(entity: Entity): void;
  /** Called when the object is removed, its entity is destroyed, or the world unloads. */
  onDetach?(entity: Entity): void;
}

export interface ActionContext {
  world: World;
  /** The entity of the volume, or the one given to `world.run`. */
  entity: Entity | null;
  /** The entity that entered or left. */
  visitor: Entity | null;
}

/** For a `@trigger` class. */
export interface TriggerAction {
  /** Returns `false` if the action failed. */
  run(context: ActionContext): boolean | void;
  /** What `world.getResults` gives to others. Keep it in saved fields. */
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

export interface ActorInformation {
  time: number;
  elapsed: number;
  /** `null` while there is no active player. */
  player: PlayerSighting | null;
}

/** For an `@actor` class. */
export interface Actor extends Lifecycle {
  play?(entity: Entity, information: ActorInformation): void;
  /** Answers `world.interact`. `false` declines. */
  interaction?(entity: Entity, messages: readonly Message[]): boolean | void;
}

/** The controls during one step. Their names are the host's: in a browser, a key's `code`. */
export interface Input {
  held: ReadonlySet<string>;
  /** The controls that went down since the previous step. */
  pressed: ReadonlySet<string>;
}

/** For a `@playerExtension` class. */
export interface PlayerExtension extends Lifecycle {
  processInput?(entity: Entity, input: Input, elapsed: number): void;
  /** Answers `world.interact`. `false` declines. */
  interact?(entity: Entity, messages: readonly Message[]): boolean | void;
}

/** For a `@cameraRig` class. */
export interface CameraExtension {
  /** `camera` comes set to the rig's entity and projection. Change what you like. */
  updateCamera(entity: Entity, camera: CameraView, elapsed: number): void;
}

/** For a `@renderMethod` or `@postProcess` class. `graphics` is whatever the host draws with. */
export interface RenderStage<Graphics = unknown> {
  /** Called before the stage's first frame in a world. */
  initRender?(graphics: Graphics, world: World): void;
  renderFrame?(graphics: Graphics, world: World): void;
  /** Called when the stage has left the pipeline, or the world unloads. */
  cleanupRender?(graphics: Graphics, world: World): void;
}
