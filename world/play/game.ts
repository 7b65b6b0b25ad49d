import {
  Builder,
  checkDocument,
  encodeDocument,
  parseBinary,
  parseJson,
  printDocument,
  refuse,
  warnInConsole,
  type ContextOption,
  type DocumentData,
  type Source,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { ActionSlot } from "../classes/actions.js";
import type { Scene } from "../classes/documents.js";
import { WorldState } from "../classes/state.js";
import { objectsOf, finishLoading, type Content } from "../content/content.js";
import { readSave } from "../saves/read.js";
import { writeSave } from "../saves/write.js";
import { isReady, resumeActions, runActions } from "./actions.js";
import type { LineOfSight } from "./actors.js";
import { stepCamera } from "./camera.js";
import { playFaults } from "./faults.js";
import { Guard, type Report } from "./guard.js";
import { World } from "./world.js";

/** The value of one of a game's variables. */
export type Variable = boolean | number | string;

/** The options of `createGame`. */
export interface GameOptions extends ContextOption {
  /**
   * Called for an extension that threw, with the error as `cause`, and for each warning of a load.
   * Without it, problems go to the console.
   */
  onProblem?: ((problem: Problem, cause?: unknown) => void) | undefined;
  /** Says whether an actor can see the player. By default every actor can. */
  lineOfSight?: LineOfSight | undefined;
}

/**
 * Plays content. A game runs one world at a time, and has variables that last from one world to the
 * next.
 * @example
 * ```ts
 * game.load("cave");
 * game.variables.set("coins", 3);
 * const save = game.save();
 *
 * game.restore(save);
 * game.variables.get("coins"); // gives 3
 * ```
 */
export class Game {
  /** Values that are kept from world to world, and in save games. */
  readonly variables = new Map<string, Variable>();
  /** @internal */
  readonly guard: Guard;
  /** @internal */
  readonly lineOfSight: LineOfSight;
  /** @internal */
  readonly report: Report;
  readonly #context: unknown;
  #world: World | undefined;

  /** @internal */
  constructor(
    readonly content: Content,
    { onProblem = warnInConsole, lineOfSight = () => true, context = content.context }: GameOptions,
  ) {
    this.#context = context;
    this.report = onProblem;
    this.lineOfSight = lineOfSight;
    this.guard = new Guard(content.registry, onProblem);
  }

  /** The running world. An action may load another, so read this anew for each step. */
  get world(): World | undefined {
    return this.#world;
  }

  /**
   * Replaces the running world by a new one. Without a name it loads the first scene.
   * @throws {ReflectError} if the scene cannot be loaded. The running world then stays as it was.
   */
  load(scene: string = this.#firstScene(), { context = this.#context }: ContextOption = {}): World {
    const { content } = this;
    const builder = new Builder(content.registry, context);
    if (!content.scenes.includes(scene)) refuse(scene, playFaults.noSuchScene(content.scenes));
    const objects = objectsOf(
      new Map([[scene, content.shared.scene(scene, builder)]]),
      this.report,
      builder,
    )[0]!;
    finishLoading(content.registry, [objects], builder);
    const state = new WorldState();
    state.document = scene;
    state.scene = objects.root as Scene;
    const world = this.#swap(state, objects.table.source, context);
    for (const { target } of objects.table.reached) {
      if (target instanceof ActionSlot) target.enabled &&= isReady(world.tree, target, null);
    }
    world.open();
    // A host draws the world while it waits.
    if (world.startup.waiting) stepCamera(world.tree, 0);
    world.startup.whenReady(() => {
      runActions(world.tree, state.scene.onLoad, null, null);
      stepCamera(world.tree, 0);
    }, state.scene.onLoad.length > 0);
    return world;
  }

  /** Ends the running world, if there is one. */
  unload(): void {
    const world = this.#world;
    this.#world = undefined;
    world?.unload();
  }

  /**
   * Returns a save game: the state of the running world, and the variables.
   * @throws {ReflectError} if there is no world, or a value does not have its field's type.
   */
  save(): Uint8Array {
    return encodeDocument(this.content.registry, this.#write());
  }

  /** Like `save`, as text that people can read. */
  saveAsJson(): string {
    return printDocument(this.#write(), false);
  }

  /**
   * Replaces the running world and the variables with those of a save game. The save is applied
   * over the current content.
   * @throws {ReflectError} if the save cannot be loaded. The world and the variables are then
   * unchanged.
   */
  restore(
    save: Uint8Array | ArrayBuffer | string,
    { context = this.#context }: ContextOption = {},
  ): World {
    const document =
      typeof save === "string" ? checkDocument(parseJson(save)) : parseBinary(save as Uint8Array);
    const { state, source, gone, isNew, warnings } = readSave(this.content, document, context);
    for (const warning of warnings) this.report(warning);
    const world = this.#swap(state, source, context);
    this.variables.clear();
    for (const [name, { value }] of state.variables) this.variables.set(name, value);
    state.variables.clear();
    world.tree.forget(gone);
    world.open(isNew);
    world.startup.whenReady(() => resumeActions(world.tree), false);
    return world;
  }

  #write(): DocumentData {
    const world = this.#world ?? refuse("", playFaults.noWorld);
    if (world.startup.blocksSaving) {
      refuse(world.name, playFaults.scriptsPending);
    }
    return writeSave(world);
  }

  #swap(state: WorldState, source: Source, context: unknown): World {
    this.unload();
    return (this.#world = new World(this, state, source, context));
  }

  #firstScene(): string {
    const { settings, scenes } = this.content;
    if (settings?.firstScene) return settings.firstScene;
    if (scenes.length === 1) return scenes[0]!;
    if (scenes.length === 0) refuse("", playFaults.noSuchScene(scenes));
    return refuse("", playFaults.noFirstScene(scenes));
  }
}

/**
 * Makes a game that plays this content. Call its `load` to start a world.
 * @example
 * ```ts
 * const game = createGame(openContent(registry, files), { onProblem: console.warn });
 * game.load("cave").step(16);
 * ```
 */
export function createGame(content: Content, options: GameOptions = {}): Game {
  return new Game(content, options);
}
