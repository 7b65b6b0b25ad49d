import {
  Color,
  PerspectiveCamera,
  Scene,
  Vector2,
  type Camera,
  type Material,
  type ShaderMaterial,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { memo, refuse } from "../../../runtime/internal.js";
import { hasHook } from "../../../world/internal.js";
import type { World } from "../../../world/index.js";
import {
  firstColor,
  fits,
  isBackground,
  specOf,
  Targets,
  type Plan,
  type Port,
  type Slot,
  type Step,
  type TargetSpec,
} from "../../../world/pipeline/internal.js";
import { copyColor } from "../convert.js";
import { hostFaults } from "../faults.js";
import type { Materials } from "../shading/materials.js";
import type { Shader } from "../shading/live-material.js";
import { aimCamera, type ViewCamera } from "./camera.js";
import { createCopier, createTarget } from "./render-targets.js";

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

/** A plan to draw in place of the pipeline's own, and who is shown each of its outputs while that lasts. */
export interface Inspection {
  plan: Plan;
  show(output: Port, texture: Texture): void;
}

/** A target, and which of its textures holds a picture. */
interface Picture {
  slot: Slot<WebGLRenderTarget>;
  texture: Texture | null;
}

const SCENE_SPEC = { scale: 1, colors: ["rgba16f"], depth: undefined, multisampled: false };

/** Draws frames: straight to the canvas, or through the stages of the world's pipeline. */
export class Painter implements Graphics {
  readonly scene: Scene = new Scene();
  camera: ViewCamera = new PerspectiveCamera();
  readonly #size = new Vector2();
  readonly #targets = new Targets(createTarget, (target) => target.dispose());
  readonly #textures = new Map<Port, Texture | null>();
  /** The step that is being drawn, with its inputs but for the first colour. That is where `#frame` starts. */
  #step: { stage: object | undefined; spec: TargetSpec; inputs: Map<string, Picture> } | undefined;
  #frame: Picture | undefined;
  /** The renderer's count of renders when the frame was last cleared. */
  #clearedAt = -1;
  #lastPlan: Plan | undefined;
  readonly #quad = new FullScreenQuad();
  readonly #output = new OutputPass();
  readonly #copiers = new Map<number, ShaderMaterial>();
  readonly #passes = new Map<object, Material>();
  readonly #applied = new Set<object>();

  constructor(
    readonly renderer: WebGLRenderer,
    private readonly materials: Materials,
    private readonly antialias: boolean,
  ) {
    this.#output.renderToScreen = true;
    renderer.autoClear = false;
    materials.watch(renderer);
  }

  paint(world: World, inspection?: Inspection): void {
    const { renderer, materials } = this;
    const size = renderer.getDrawingBufferSize(this.#size);
    this.camera = aimCamera(world.camera, size.x / size.y, this.camera);
    materials.update(world.time);

    const { plan: own } = world.stages.compile(world.pipeline);
    const plan = inspection?.plan ?? own;
    this.#targets.startFrame();
    this.#textures.clear();
    this.#drawTo(undefined);
    world.stages.cleanUp(plan, this);
    renderer.setClearColor(copyColor(new Color(), world.scene.background));
    if (inspection || plan.steps.some(({ node }) => node.stage)) {
      for (const step of plan.steps) this.#draw(step, plan, world, inspection);
      const { texture } = this.#read(plan.screen);
      this.#drawTo(undefined);
      const screen = { texture } as WebGLRenderTarget;
      this.#output.render(renderer, screen, screen, 0, false);
    } else {
      renderer.clear();
      if (plan.steps.length > 0) this.drawScene();
    }
    if (own !== this.#lastPlan) this.#targets.trim();
    this.#lastPlan = own;

    for (const stage of this.#passes.keys()) {
      if (!this.#applied.has(stage) && !world.pipeline?.stages.includes(stage))
        this.#dropPass(stage);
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
    const step = this.#step ?? refuse("", hostFaults.shaderOutsideStage);
    if (stage.fragmentShader === undefined) refuse("", hostFaults.noFragmentShader);
    const material = memo(this.#passes, stage, () => materials.acquire(stage));
    this.#applied.add(stage);
    if (materials.isBroken(stage)) return;
    this.#resolve();
    const from = this.#frame!;
    const { colors } = step.spec;
    const spec = stage === step.stage ? step.spec : { ...step.spec, colors: colors.slice(0, 1) };
    const to = this.#take(spec);
    materials.withInputs(stage, from.texture, step.inputs, this.camera, () => this.#pass(material));
    // A shader is compiled as it first draws. One that fails is left out.
    const isBroken = materials.isBroken(stage);
    this.#targets.release((isBroken ? to : from).slot);
    if (isBroken) this.#drawTo(from);
  }

  dispose(): void {
    for (const stage of this.#passes.keys()) this.#dropPass(stage);
    for (const part of [this.#targets, this.#output, ...this.#copiers.values()]) part.dispose();
  }

  #draw(step: Step, plan: Plan, world: World, inspection: Inspection | undefined): void {
    const { stage, kind, inputs: ports, outputs } = step.node;
    const spec = specOf(step, plan);
    const main = firstColor(ports);
    const inputs = new Map<string, Picture>();
    for (const [name, port] of step.inputs)
      if (name !== main?.name) inputs.set(name, this.#read(port));

    const hasShader = (): boolean => (stage as Shader | undefined)?.fragmentShader !== undefined;
    const isHooked = stage !== undefined && hasHook(stage, "renderFrame");
    // The materials of three.js write one colour, so only a hook with materials of its own gets several.
    const colors = isHooked && !hasShader() ? spec.colors : spec.colors.slice(0, 1);
    const canvas = { ...spec, colors, multisampled: this.antialias && kind !== "postProcess" };
    const source = main && step.inputs.get(main.name)!;
    if (source && !isBackground(source)) this.#drawTo(this.#read(source));
    else this.#clear(isHooked || !hasShader() ? canvas : SCENE_SPEC);
    this.#step = { stage, spec, inputs };

    if (isHooked) this.#own(canvas);
    if (!stage) this.drawScene();
    else {
      world.stages.run(stage, this, () => {
        if (hasShader()) this.applyShader(stage);
        else if (kind === "renderMethod") {
          this.#own(canvas);
          this.drawScene();
        } else if (!hasHook(stage, "initRender")) {
          world.game.guard.complain(stage, "stage", hostFaults.emptyStage);
        }
      });
    }
    this.#resolve();
    this.#step = undefined;

    // A stage that drew nothing passes its input on, as each of its colours.
    const { slot, texture } = this.#frame!;
    const drawn = outputs.filter((port) => !port.isMissing && !isBackground(port));
    const isOwn = texture === slot.target.texture && fits(slot.spec, spec);
    let index = 0;
    for (const port of drawn) {
      const color = port.kind === "color" && (isOwn ? slot.target.textures[index++]! : texture);
      const picture = color || slot.target.depthTexture;
      this.#textures.set(port, picture);
      if (picture) inspection?.show(port, picture);
    }
    this.#targets.hold(slot, drawn, plan);
    for (const each of [{ slot }, ...inputs.values()]) this.#targets.release(each.slot);
  }

  /** An output that a step has drawn, or a target of its own for the background. */
  #read(output: Port): Picture {
    const slot = this.#targets.slotOf(output);
    if (slot) return { slot, texture: this.#textures.get(output) ?? null };
    return this.#take(SCENE_SPEC);
  }

  /** Makes the frame a target that the step may draw over: the same one if no other step needs it, or a copy. */
  #own(spec: TargetSpec): void {
    const { slot, texture } = this.#frame!;
    if (slot.users === 1 && texture === slot.target.texture && fits(slot.spec, spec)) return;
    const copier = memo(this.#copiers, spec.colors.length, () => createCopier(spec.colors.length));
    copier.uniforms.frame!.value = texture;
    this.#take(spec);
    this.#pass(copier);
    this.#targets.release(slot);
  }

  /** Starts the frame as the background, with several samples for whatever draws the scene over it. */
  #clear(spec: TargetSpec): void {
    this.#take({ ...spec, multisampled: this.antialias });
    this.#clearedAt = this.antialias ? this.renderer.info.render.frame : -1;
  }

  /** three.js joins the samples of a target into its texture after a render, and not after a clear. */
  #resolve(): void {
    if (this.#clearedAt !== this.renderer.info.render.frame) return;
    this.#drawTo(this.#frame);
    this.renderer.render(new Scene(), this.camera);
  }

  /** Makes a free target the frame, and clears it. */
  #take(spec: TargetSpec): Picture {
    const slot = this.#targets.take(spec);
    const [width, height] = [...this.#size].map((all) => Math.max(1, Math.round(all * spec.scale)));
    slot.target.setSize(width!, height!);
    const picture = { slot, texture: slot.target.texture };
    const { renderer } = this;
    this.#drawTo(picture);
    // three.js converts the colour for the target that is current as it is set.
    renderer.setClearColor(renderer.getClearColor(new Color()), renderer.getClearAlpha());
    renderer.clear();
    return picture;
  }

  #pass(material: Material): void {
    this.#quad.material = material;
    this.#quad.render(this.renderer);
  }

  #drawTo(frame: Picture | undefined): void {
    const target = (this.#frame = frame)?.slot.target ?? null;
    const resolution = this.materials.globals.resolution.value as Vector2;
    resolution.set(target?.width ?? this.#size.x, target?.height ?? this.#size.y);
    this.renderer.setRenderTarget(target);
  }

  #dropPass(stage: object): void {
    this.#passes.delete(stage);
    this.materials.release(stage);
  }
}
