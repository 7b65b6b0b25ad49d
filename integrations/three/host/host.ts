import { REVISION, WebGLRenderer, type Camera, type Object3D, type Scene } from "three";
import { outdatedPeers, refuse } from "../../../runtime/internal.js";
import type { Problem } from "../../../runtime/index.js";
import { GuiText, type Entity, type Game, type Input } from "../../../world/index.js";
import { Assets } from "../assets/assets.js";
import { hostFaults } from "../faults.js";
import { mounted } from "../media/lengths.js";
import { Mixer } from "../media/mixer.js";
import { Painter } from "../render/painter.js";
import { GuiLayer } from "../scene/gui.js";
import { Overlay } from "../scene/overlay.js";
import { Presenter } from "../scene/presenter.js";
import { Materials } from "../shading/materials.js";
import { Clock, STEP } from "./clock.js";
import { Keyboard } from "./keyboard.js";

/** The options of `mountGame`. */
export interface HostOptions {
  /** The folder that the manifest's locations start from. The default is the page's. */
  baseUrl?: string | URL | undefined;
  /** Called for assets and shaders that fail. Without it, they go to the game's `onProblem`. */
  onProblem?: ((problem: Problem, cause?: unknown) => void) | undefined;
  /** Pixels drawn for each CSS pixel. The default is the screen's, up to 2. */
  pixelRatio?: number | undefined;
  /** Whether edges are smoothed. The default is `true`. */
  antialias?: boolean | undefined;
  /** Whether shadows are drawn. The default is `true`. */
  shadows?: boolean | undefined;
  /** Whether the host starts paused. */
  paused?: boolean | undefined;
  /** If false, an asset is loaded when it is first needed, and the game does not wait for it. */
  preload?: boolean | undefined;
  /** A context of your own, which you then resume, suspend and close. */
  audioContext?: BaseAudioContext | undefined;
  /** Called before each frame is drawn, also while paused. */
  onFrame?: (() => void) | undefined;
}

/** Runs a game in a page: steps and draws the game's current world, and plays its sounds. */
export class Host {
  readonly renderer: WebGLRenderer;
  readonly #game: Game;
  readonly #frame = document.createElement("div");
  readonly #assets: Assets;
  readonly #materials: Materials;
  readonly #presenter: Presenter;
  readonly #painter: Painter;
  readonly #gui: GuiLayer;
  readonly #mixer: Mixer;
  readonly #ownAudio: AudioContext | undefined;
  readonly #disposal = new AbortController();
  readonly #keyboard: Keyboard;
  readonly #clock = new Clock();
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #onFrame: (() => void) | undefined;
  #pixelRatio: number | undefined;
  #paused: boolean;
  #loading: boolean;

  /** @internal */
  constructor(element: HTMLElement, game: Game, options: HostOptions) {
    const { antialias = true, shadows = true, paused = false, preload = true } = options;
    const { content } = (this.#game = game);
    if (mounted.has(game)) refuse("", hostFaults.alreadyMounted);
    if (options.pixelRatio !== undefined) this.pixelRatio = options.pixelRatio;
    this.renderer = createRenderer(antialias);
    this.renderer.shadowMap.enabled = shadows;
    this.#assets = new Assets({
      find: (id) => content.asset(id),
      base: options.baseUrl ?? ".",
      onProblem: options.onProblem ?? game.report,
    });
    this.#materials = new Materials(content.registry, this.#assets);
    this.#presenter = new Presenter({ assets: this.#assets, materials: this.#materials });
    this.#painter = new Painter(this.renderer, this.#materials, antialias);
    this.scene.add(this.#presenter.root);
    this.#gui = new GuiLayer(this.#assets);
    this.#ownAudio = options.audioContext ? undefined : new AudioContext();
    this.#mixer = new Mixer(options.audioContext ?? this.#ownAudio!, this.#assets);
    this.#onFrame = options.onFrame;

    const canvas = this.renderer.domElement;
    canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%";
    // The ratio counts only where the element has no height of its own.
    this.#frame.style.cssText = "position:relative;width:100%;height:100%;aspect-ratio:16/9";
    const overlay = new Overlay(this.#assets);
    mounted.set(game, { assets: this.#assets, overlay });
    this.#frame.append(canvas, this.#gui.element, overlay.element);
    element.append(this.#frame);

    const { signal } = this.#disposal;
    this.#keyboard = new Keyboard(signal);
    this.#paused = paused;
    this.#loading = preload;
    if (preload) this.#assets.preload(content.assets);
    void this.#assets.settled().finally(() => {
      this.#loading = false;
      this.#syncRunning();
    });
    // A browser allows sound only once the player has done something.
    for (const type of ["keydown", "pointerup", "visibilitychange"]) {
      document.addEventListener(type, () => this.#syncRunning(), { signal, capture: true });
    }
    // Steps have a timer of their own, since a busy GPU holds frames back while the page is idle.
    this.#timer = setInterval(() => this.#advance(), STEP);
    requestAnimationFrame(() => this.#loop());
  }

  /** The three.js scene. Fog, an environment and objects of your own may be added to it. */
  get scene(): Scene {
    return this.#painter.scene;
  }

  /** The camera that drew the last frame. It follows `world.camera`. */
  get camera(): Camera {
    return this.#painter.camera;
  }

  /** While it is set, frames are drawn, but the world and its sounds stand still. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.#syncRunning();
  }

  get pixelRatio(): number {
    return this.#pixelRatio ?? Math.min(devicePixelRatio, 2);
  }

  set pixelRatio(ratio: number) {
    if (!(ratio > 0 && ratio < Infinity))
      refuse("pixelRatio", hostFaults.invalidHostSetting(ratio));
    this.#pixelRatio = ratio;
  }

  /** Scales every sound. */
  get volume(): number {
    return this.#mixer.output.gain.value;
  }

  set volume(volume: number) {
    if (!(volume >= 0 && volume < Infinity))
      refuse("volume", hostFaults.invalidHostSetting(volume));
    this.#mixer.output.gain.value = volume;
  }

  /**
   * Resolves once every asset has loaded or been replaced by a placeholder, and a frame has been
   * drawn.
   */
  async ready(): Promise<void> {
    this.draw();
    await this.#assets.settled();
    this.draw();
  }

  /** Runs one step by hand, also while paused. */
  step(input?: Input): void {
    this.#game.world?.step(STEP, input);
    if (!this.#disposal.signal.aborted) this.#mixer.update(this.#game.world);
  }

  /** Draws a frame now. The canvas can be read until the caller next yields. */
  draw(): void {
    if (!this.#disposal.signal.aborted) this.#onFrame?.();
    if (this.#disposal.signal.aborted) return;
    const { world } = this.#game;
    this.#resize();
    this.#presenter.updateAll(world?.scene.entities ?? []);
    this.#gui.show(world?.all(GuiText) ?? []);
    this.#mixer.update(world);
    if (world) this.#painter.paint(world);
    else this.renderer.clear();
  }

  /** The object that showed an entity in the last frame. */
  objectOf(entity: Entity): Object3D | undefined {
    return this.#presenter.objectOf(entity);
  }

  /** The entity that an object belongs to, such as a mesh that a ray has hit. */
  entityOf(object: Object3D): Entity | undefined {
    return this.#presenter.entityOf(object);
  }

  /** Removes the host from the page and frees all that it loaded. The game is left unchanged. */
  dispose(): void {
    if (this.#disposal.signal.aborted) return;
    this.#disposal.abort();
    clearInterval(this.#timer);
    mounted.delete(this.#game);
    this.#game.world?.closeStages();
    const parts = [this.#mixer, this.#presenter, this.#painter, this.#materials, this.#assets];
    for (const part of parts) part.dispose();
    void this.#ownAudio?.close();
    this.renderer.dispose();
    // A page may have only a few contexts, and waiting for the collector would use them up.
    this.renderer.forceContextLoss();
    this.#frame.remove();
  }

  get #running(): boolean {
    return !this.#paused && !this.#loading && !document.hidden && !this.#disposal.signal.aborted;
  }

  /** Brings the clock, the keys and the sound in line with whether the game runs. */
  #syncRunning(): void {
    const running = (this.#keyboard.enabled = this.#running);
    if (!running) this.#clock.stop();
    if (this.#disposal.signal.aborted) return;
    // `resume` and `suspend` reject only if the context is closed meanwhile.
    (running ? this.#ownAudio?.resume() : this.#ownAudio?.suspend())?.catch(() => {});
  }

  #loop(): void {
    if (this.#disposal.signal.aborted) return;
    // Requested first, so that a frame which throws does not end the loop.
    requestAnimationFrame(() => this.#loop());
    this.#advance();
    this.draw();
  }

  #advance(): void {
    if (!this.#running) return;
    this.#clock.advance((time) => {
      this.step(this.#keyboard.take(time));
      return this.#running;
    });
  }

  #resize(): void {
    const pixels = (length: number): number => Math.max(1, Math.round(length * this.pixelRatio));
    const [width, height] = [pixels(this.#frame.clientWidth), pixels(this.#frame.clientHeight)];
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) {
      this.renderer.setSize(width, height, false);
    }
  }
}

function createRenderer(antialias: boolean): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias });
  } catch (error) {
    return refuse("", hostFaults.noWebGl(error), error);
  }
}

/**
 * Runs a game in an element: steps its world, draws it with three.js, and plays its sounds. The
 * picture fills the element.
 * @throws {ReflectError} if three.js is too old, the browser has no WebGL 2, or the game is mounted
 * already.
 * @example
 * ```ts
 * const host = mountGame(document.querySelector("main")!, game, { baseUrl: "build/" });
 * host.volume = 0.5;
 *
 * host.dispose(); // When the player leaves.
 * ```
 */
export function mountGame(element: HTMLElement, game: Game, options: HostOptions = {}): Host {
  const outdated = outdatedPeers("The three.js host", { three: `0.${REVISION}` });
  if (outdated) refuse("", hostFaults.outdatedThree(outdated));
  return new Host(element, game, options);
}
