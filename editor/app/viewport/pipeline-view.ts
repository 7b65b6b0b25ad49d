// Draws the open scene through its pipeline, with the painter of the game's host.
import {
  NoToneMapping,
  Vector3,
  type Object3D,
  type PerspectiveCamera,
  type WebGLRenderer,
} from "three";
import { mounted, Overlay, Painter, Previews } from "../../../integrations/three/internal.js";
import { Vec3, type Problem } from "../../../runtime/index.js";
import { describeProblem, hasFault } from "../../../runtime/internal.js";
import { createGame, Pipeline, Scene } from "../../../world/index.js";
import { Content, Library, World, WorldState } from "../../../world/internal.js";
import { graphFaults } from "../../../world/pipeline/internal.js";
import type { App } from "../app.js";
import type { Editor } from "../store/editor.js";
import { settingsOf } from "../store/settings.js";
import { backgroundOf } from "./lighting.js";

/** The pipeline that the game would draw the open document with, or why the viewport cannot. */
export function pipelineOf(editor: Editor): Pipeline | string {
  const { tree } = editor;
  const own = tree.root instanceof Scene ? tree.root.pipeline : null;
  const pipeline = own ?? settingsOf(editor)?.pipeline;
  if (!(pipeline instanceof Pipeline) || pipeline.stages.length === 0) {
    return "Neither this scene nor the game has a pipeline with stages";
  }
  return whyNotDrawn(editor, pipeline) ?? pipeline;
}

/** Why the editor cannot run a pipeline's stages, if it cannot. */
export function whyNotDrawn({ schema }: Editor, pipeline: Pipeline): string | undefined {
  for (const stage of pipeline.stages) {
    const type = schema.gameRegistry.of(stage);
    if (type?.sideEffects) return `${schema.label(type.id)} has side effects, so only Play runs it`;
  }
  return undefined;
}

/**
 * The stages are given a world of the editor's own objects. That world is never opened or stepped, so
 * no hook runs but the stages', and an edit shows at once. It lasts as long as the project's code.
 */
export class PipelineView {
  readonly #painter: Painter;
  readonly #world: World;
  #previews: Previews | undefined;

  /** `redraw` is called when a picture that a stage asked for has loaded. */
  constructor(
    private readonly app: App,
    private readonly renderer: WebGLRenderer,
    redraw: () => void,
  ) {
    const { editor, graphics } = app;
    // The Problems panel lists a graph's faults, and a graph has some whenever it is half wired.
    const onProblem = (problem: Problem): void => {
      if (!hasFault(problem, ...Object.values(graphFaults))) editor.fail(describeProblem(problem));
    };
    const content = new Content(new Library(editor.code.registry, new Map()), {});
    const game = createGame(content, { onProblem });
    const state = Object.assign(new WorldState(), { scene: new Scene() });
    this.#world = new World(game, state, { name: undefined, highestId: 0 }, undefined);
    mounted.set(game, { assets: graphics.assets, overlay: new Overlay(graphics.assets, redraw) });
    this.#painter = new Painter(renderer, graphics.materials, true);
  }

  /** Draws `objects` to the canvas. Only those on layer 0 are seen. */
  paint(pipeline: Pipeline, objects: Object3D, camera: PerspectiveCamera): void {
    this.#withWorld(pipeline, objects, camera, (world) => this.#painter.paint(world));
  }

  /** Paints likewise, and gives a picture of each node's first output, by its stage or else its key. */
  preview(
    pipeline: Pipeline,
    objects: Object3D,
    camera: PerspectiveCamera,
    { width, height }: { width: number; height: number },
  ): Map<object | string, ImageData> {
    const previews = (this.#previews ??= new Previews(this.#painter, width, height));
    const pictures = new Map<object | string, ImageData>();
    this.#withWorld(pipeline, objects, camera, (world) => {
      const { nodes } = world.stages.compile(pipeline).graph;
      for (const [key, outputs] of previews.paint(world)) {
        pictures.set(nodes.get(key)!.stage ?? key, [...outputs.values()][0]!);
      }
    });
    return pictures;
  }

  #withWorld(
    pipeline: Pipeline,
    objects: Object3D,
    camera: PerspectiveCamera,
    draw: (world: World) => void,
  ): void {
    const { tree, focus } = this.app.editor;
    const world = this.#world;
    const background = backgroundOf(tree.root);
    Object.assign(world.scene, { pipeline, background, entities: tree.roots });
    for (const entity of tree.entities) {
      entity.activeInTree = entity.active && (entity.parent?.activeInTree ?? true);
    }
    world.tree.state.document = focus.stage ?? "";
    world.tree.changed();

    const turned = (axis: Vector3): Vec3 =>
      new Vec3(...axis.applyQuaternion(camera.quaternion).toArray());
    world.camera.position = new Vec3(...camera.position.toArray());
    world.camera.direction = turned(new Vector3(0, 0, -1));
    world.camera.up = turned(new Vector3(0, 1, 0));
    const { fov: fieldOfView, near, far } = camera;
    Object.assign(world.camera.projection, { fieldOfView, near, far });

    const home = objects.parent!;
    this.#painter.scene.add(objects);
    this.renderer.shadowMap.enabled = true;
    try {
      draw(world);
    } finally {
      this.renderer.shadowMap.enabled = false;
      home.add(objects);
    }
  }

  /** Cleans the stages up, and leaves the renderer as the viewport needs it without them. */
  dispose(): void {
    this.#world.closeStages();
    this.#previews?.dispose();
    this.#painter.dispose();
    this.renderer.setRenderTarget(null);
    Object.assign(this.renderer, { autoClear: true, toneMapping: NoToneMapping });
  }
}
