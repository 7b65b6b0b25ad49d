import {
  Color,
  HalfFloatType,
  PerspectiveCamera,
  Scene,
  type Vector2,
  WebGLRenderTarget,
  type Camera,
  type Material,
  type WebGLRenderer,
} from "three";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { memo, refuse } from "../../../runtime/internal.js";
import { hasHook } from "../../../world/internal.js";
import type { World } from "../../../world/index.js";
import { copyColor } from "../convert.js";
import { hostFaults } from "../faults.js";
import type { Materials } from "../shading/materials.js";
import type { Shader } from "../shading/live-material.js";
import { aimCamera, type ViewCamera } from "./camera.js";

/** What the hooks of a `RenderStage` are given. */
export interface Graphics {
  /** Its render target is the frame so far, which is linear and may be brighter than 1. */
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: Camera;
  /** Draws the world over the frame, with a depth buffer that is cleared first. */
  drawScene(): void;
  /** Replaces the frame by what a marked object's `fragmentShader` makes of it. */
  applyShader(stage: Shader): void;
}

/** Draws frames: straight to the canvas, or through the stages of the world's pipeline. */
export class Painter implements Graphics {
  readonly scene: Scene = new Scene();
  camera: ViewCamera = new PerspectiveCamera();
  /** The scene is drawn to the first target, and shader passes alternate between the other two. */
  readonly #targets: WebGLRenderTarget[];
  #frame: WebGLRenderTarget | null = null;
  readonly #quad = new FullScreenQuad();
  readonly #output = new OutputPass();
  readonly #passes = new Map<object, Material>();
  readonly #applied = new Set<object>();

  constructor(
    readonly renderer: WebGLRenderer,
    private readonly materials: Materials,
    antialias: boolean,
  ) {
    this.#targets = [antialias ? 4 : 0, 0, 0].map(
      (samples) => new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples }),
    );
    this.#output.renderToScreen = true;
    renderer.autoClear = false;
    materials.watch(renderer);
  }

  paint(world: World): void {
    const { renderer, materials } = this;
    const size = renderer.getDrawingBufferSize(materials.globals.resolution.value as Vector2);
    this.camera = aimCamera(world.camera, size.x / size.y, this.camera);
    materials.update(world.time);

    const stages = world.pipeline?.stages ?? [];
    const { registry } = world.game.content;
    const isMethod = (stage: object): boolean => registry.of(stage)?.kind === "renderMethod";
    for (const target of this.#targets) target.setSize(size.x, size.y);
    this.#drawTo(stages.length > 0 ? this.#targets[0]! : null);
    renderer.setClearColor(copyColor(new Color(), world.scene.background));
    renderer.clear();
    if (!stages.some(isMethod)) this.drawScene();
    world.render(this, (stage) => {
      if ((stage as Shader).fragmentShader !== undefined) this.applyShader(stage);
      else if (isMethod(stage)) this.drawScene();
      else if (!hasHook(stage, "initRender")) {
        world.game.guard.complain(stage, "stage", hostFaults.emptyStage);
      }
    });
    if (this.#frame) this.#output.render(renderer, this.#frame, this.#frame, 0, false);

    for (const stage of this.#passes.keys()) {
      if (!this.#applied.has(stage) && !stages.includes(stage)) this.#dropPass(stage);
    }
    this.#applied.clear();
  }

  drawScene(): void {
    this.#drawTo(this.#frame);
    this.renderer.clearDepth();
    this.renderer.render(this.scene, this.camera);
  }

  applyShader(stage: Shader): void {
    const { materials } = this;
    const from = this.#frame ?? refuse("", hostFaults.shaderOutsideStage);
    if (stage.fragmentShader === undefined) refuse("", hostFaults.noFragmentShader);
    this.#quad.material = memo(this.#passes, stage, () => materials.acquire(stage));
    this.#applied.add(stage);
    if (materials.isBroken(stage)) return;
    materials.globals.frame.value = from.texture;
    this.#drawTo(this.#targets[from === this.#targets[1] ? 2 : 1]!);
    this.renderer.clear();
    this.#quad.render(this.renderer);
    materials.globals.frame.value = null;
    // A shader is compiled as it first draws. One that fails is left out.
    if (materials.isBroken(stage)) this.#drawTo(from);
  }

  dispose(): void {
    for (const stage of this.#passes.keys()) this.#dropPass(stage);
    for (const target of this.#targets) target.dispose();
    this.#output.dispose();
  }

  #drawTo(target: WebGLRenderTarget | null): void {
    this.renderer.setRenderTarget((this.#frame = target));
  }

  #dropPass(stage: object): void {
    this.#passes.delete(stage);
    this.materials.release(stage);
  }
}
