import { Quat, ReflectError, Vec3, type TriggerRef } from "../../runtime/index.js";
import {
  refuse,
  type Class,
  type ContextOption,
  type DocumentData,
  type Source,
} from "../../runtime/internal.js";
import type { ActionSlot } from "../classes/actions.js";
import type { CustomAnimation } from "../classes/animation.js";
import type { CameraView } from "../classes/camera.js";
import type { Pipeline, Prefab, Scene } from "../classes/documents.js";
import { Entity, entityOf, withDescendants } from "../classes/entity.js";
import type { WorldState } from "../classes/state.js";
import type { Input, Message, TriggerAction } from "../hooks.js";
import { resultsOf, runActions, stepVolumes, unsetParameters } from "./actions.js";
import { stepActors } from "./actors.js";
import { animate, stepAnimations, type AnimateOptions } from "./animations.js";
import { stepCamera } from "./camera.js";
import { playFaults } from "./faults.js";
import type { Game } from "./game.js";
import { hasHook } from "./guard.js";
import { loadSpawn } from "./load-spawn.js";
import { StartupGate, openListeners } from "./startup-gate.js";
import { stepModels } from "./models.js";
import { Stages } from "./stages.js";
import { schedule, stepTimedEvents } from "./timed-events.js";
import { Tree } from "./tree.js";

export interface SpawnOptions extends ContextOption {
  parent?: Entity | undefined;
  /** Relative to the parent. Each is copied, and replaces the prefab's. */
  position?: Vec3 | undefined;
  rotation?: Quat | undefined;
}

const NO_INPUT: Input = { held: new Set(), pressed: new Set() };
const INTERACTION_HOOKS: Record<string, string> = {
  actor: "interaction",
  playerExtension: "interact",
};

/** A scene in play. A `Game` loads and unloads it. Times are in milliseconds. */
export class World {
  /** @internal */
  readonly tree: Tree;
  /** @internal */
  readonly startup: StartupGate = new StartupGate();
  /** @internal */
  readonly stages: Stages;
  readonly #state: WorldState;
  readonly #context: unknown;
  #stepping = false;

  /** @internal */
  constructor(
    readonly game: Game,
    state: WorldState,
    /** @internal The `source` in the origin of every object that the world has loaded or spawned. */
    readonly source: Source,
    context: unknown,
  ) {
    this.#state = state;
    this.#context = context;
    this.tree = new Tree(this, game.content.registry, state, game.guard);
    this.stages = new Stages(this.tree);
  }

  /** The name of the scene's document. */
  get name(): string {
    return this.#state.document;
  }

  get scene(): Scene {
    return this.#state.scene;
  }

  /** The total time that the world has been stepped for. */
  get time(): number {
    return this.#state.time;
  }

  get camera(): CameraView {
    return this.#state.camera;
  }

  /** The scene's pipeline, or else the game's. */
  get pipeline(): Pipeline | null {
    return this.scene.pipeline ?? this.game.content.settings?.pipeline ?? null;
  }

  /** Every entity, active or not, each before its children. */
  get entities(): readonly Entity[] {
    return this.tree.index.entities;
  }

  /** The first active entity that is tagged "player". */
  get player(): Entity | undefined {
    return this.tagged("player")[0];
  }

  /** The first entity of this name, active or not. */
  find(name: string): Entity | undefined {
    return this.entities.find((entity) => entity.name === name);
  }

  /** The active entities with this tag. */
  tagged(tag: string): readonly Entity[] {
    return this.tree.index.tagged(tag);
  }

  /** The components of this class on active entities. It is the same list until the tree changes. */
  all<Part>(type: Class<Part>): readonly Part[] {
    return this.tree.index.ofClass(type);
  }

  /** Puts an entity last in the scene: a new one, or one that had a parent. */
  add(entity: Entity): Entity {
    this.tree.place(entity, null);
    return entity;
  }

  /** Adds a copy of a prefab, given as itself or by its document's name, and gives the copy's root. */
  spawn(prefab: Prefab | string, options?: SpawnOptions): Entity {
    const { tree } = this;
    const parent = options?.parent ?? null;
    const template = this.game.content.findTemplate(prefab);
    if (!template) refuse(typeof prefab === "string" ? prefab : "", playFaults.noSuchPrefab);
    const { position: at, rotation: turn, context = this.#context } = options ?? {};
    const serial = ++this.#state.counter;
    const entity = template.hasStandIns
      ? loadSpawn(this.game.content.shared, template, serial, this.source, context)
      : template.instantiate(serial, this.source, context);
    if (at) entity.position = new Vec3(at.x, at.y, at.z);
    if (turn) entity.rotation = new Quat(turn.x, turn.y, turn.z, turn.w);
    tree.place(entity, parent, true);
    return entity;
  }

  /** Removes an entity with all below it. By the next step, saved fields that held them are unset. */
  destroy(entity: Entity): void {
    this.tree.destroy(entity);
  }

  /**
   * Runs an action, or calls a method, after `delay`. It is saved with the game, hence no callback.
   * @returns the id to cancel it by.
   */
  schedule(delay: number, action: TriggerAction): number;
  schedule<Method extends string>(
    delay: number,
    target: Record<NoInfer<Method>, () => unknown>,
    method: Method,
  ): number;
  schedule(delay: number, target: object, method: string = ""): number {
    return schedule(this.tree, delay, target, method);
  }

  /** Cancels a timed event, and returns whether it was still pending. */
  cancel(id: number): boolean {
    const { timedEvents } = this.#state;
    const index = timedEvents.findIndex((event) => event.id === id);
    return index >= 0 && timedEvents.splice(index, 1).length > 0;
  }

  /** Runs the enabled ones among a component's own actions, and says whether none failed. */
  run(actions: readonly ActionSlot[], entity?: Entity, visitor?: Entity): boolean {
    return runActions(this.tree, actions, entity ?? null, visitor ?? null);
  }

  /** @throws {ReflectError} naming each unset parameter of its action. It then stays as it was. */
  enable(slot: ActionSlot): void {
    const problems = unsetParameters(this.tree.registry, slot.action);
    if (problems.length > 0) throw new ReflectError(problems);
    slot.enabled = true;
  }

  /** What the actions of one event of one volume give as their results. */
  getResults(trigger: TriggerRef): Message[] {
    return resultsOf(this.tree, trigger);
  }

  /** Sends messages to an entity's actors and player extensions, and returns whether any accepted. */
  interact(entity: Entity, messages: readonly Message[] = []): boolean {
    const { registry, guard } = this.tree;
    const answers = entity.components.slice().map((part) => {
      const hook = INTERACTION_HOOKS[registry.of(part)?.kind ?? ""];
      if (!hook || !hasHook(part, hook) || !this.tree.activeEntityOf(part)) return false;
      return guard.call(part, hook, entity, messages) !== false;
    });
    return answers.includes(true);
  }

  /**
   * Plays a custom animation on an entity, or on a component's entity. If that very animation is
   * playing there, it goes on from where it is with the new options.
   */
  animate(target: object, animation: CustomAnimation, options: AnimateOptions = {}): void {
    const entity = target instanceof Entity ? target : entityOf(target);
    if (entity?.tree !== this.tree) refuse(animation.name, playFaults.foreignAnimationTarget);
    animate(this.tree, entity, animation, options);
  }

  /** The custom animation that is playing on an entity, or on a component's entity. */
  animationOf(target: object): CustomAnimation | undefined {
    const playback = this.#state.playbacks.get(entityOf(target) ?? (target as Entity));
    return playback?.animation ?? undefined;
  }

  /** Leaves the entity where the animation has brought it, and says whether one was playing. */
  stopAnimation(target: object): boolean {
    return this.#state.playbacks.delete(entityOf(target) ?? (target as Entity));
  }

  /** In order: models' clocks, input, updates, timed events, camera, volumes, animations, actors. */
  step(elapsed = 16, input: Input = NO_INPUT): void {
    const { tree } = this;
    const { guard } = tree;
    if (!(elapsed >= 0 && elapsed < Infinity)) refuse(this.name, playFaults.invalidStep(elapsed));
    if (this.#stepping) refuse(this.name, playFaults.nestedStep);
    if (!tree.running) refuse(this.name, playFaults.worldUnloaded);
    if (this.startup.waiting) return;
    this.#stepping = true;
    try {
      tree.sweep();
      this.#state.time += elapsed;
      stepModels(tree, elapsed);
      tree.each("processInput", "playerExtension", (part, entity) => {
        guard.call(part, "processInput", entity, input, elapsed);
      });
      tree.each("onUpdate", undefined, (part, entity) => {
        guard.call(part, "onUpdate", entity, elapsed);
      });
      stepTimedEvents(tree);
      stepCamera(tree, elapsed);
      stepVolumes(tree);
      stepAnimations(tree, elapsed);
      stepActors(tree, elapsed, this.game.lineOfSight);
      if (tree.running) tree.sweep();
    } finally {
      this.#stepping = false;
    }
  }

  /**
   * Calls the pipeline's stages for one frame. A host passes whatever it draws with as `graphics`.
   * `drawPlain` is called, in its turn, for each stage that has no `renderFrame`.
   */
  render(graphics: unknown, drawPlain?: (stage: object) => void): void {
    if (this.tree.running) this.stages.render(this.pipeline, graphics, drawPlain);
  }

  /** @internal The scene's document, expanded. A save game leaves out the constants that it has. */
  get authored(): DocumentData {
    return this.game.content.shared.expander.expand(this.name).document;
  }

  /** @internal `isNew` says which components have yet to start. */
  open(isNew?: (component: object) => boolean): void {
    for (const listener of openListeners) listener(this);
    this.tree.enter(withDescendants(this.scene.entities), isNew);
  }

  /** @internal Cleans up the stages when a host detaches. The next host initialises them again. */
  closeStages(): void {
    this.stages.cleanUp();
  }

  /** @internal */
  unload(): void {
    this.closeStages();
    this.tree.unload();
    this.startup.unload();
  }
}
