// The pictures on the nodes: what each makes of the open scene, seen through the viewport's camera.
import { Group, WebGLRenderer } from "three";
import { Presenter, type Materials } from "../../../integrations/three/internal.js";
import { memo } from "../../../runtime/internal.js";
import { Light, Pipeline } from "../../../world/index.js";
import { NodePosition } from "../../../world/pipeline/internal.js";
import type { App } from "../app.js";
import { NODE } from "../styles/graph.js";
import { studioLights } from "../viewport/lighting.js";
import { PipelineView, whyNotDrawn } from "../viewport/pipeline-view.js";
import type { OpenPipeline } from "./open-pipeline.js";

const SIZE = { width: NODE.width, height: NODE.preview };
/** The pipeline is drawn this many times as large as a picture, so that a blur keeps its look. */
const OVERSIZE = 3;
/** The pictures are drawn once nothing has changed for this long, in milliseconds. */
const PAUSE = 120;

export class NodePreviews {
  readonly #canvases = new Map<string, HTMLCanvasElement>();
  readonly #studio = studioLights();
  readonly #content = new Group().add(this.#studio);
  readonly #stops: (() => void)[];
  #renderer: WebGLRenderer | undefined;
  #drawer: { materials: Materials; presenter: Presenter; view: PipelineView } | undefined;
  #pipeline: OpenPipeline | undefined;
  /** What the pictures were drawn from. */
  #sources: unknown[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly app: App) {
    try {
      this.#renderer = new WebGLRenderer();
      this.#renderer.setSize(OVERSIZE * SIZE.width, OVERSIZE * SIZE.height, false);
    } catch {
      // Without WebGL the pictures stay black, and the viewport says why.
    }
    // A view puts the content back into its parent after each paint.
    new Group().add(this.#content);
    const request = (): void => this.#request();
    this.#stops = [
      app.editor.valuesChanged.listen((objects) => {
        if (!objects.every((object) => object instanceof NodePosition)) request();
      }),
      app.cameraMoved.listen(request),
      app.graphics.assets.subscribe(request),
    ];
  }

  pictureOf(key: string): HTMLCanvasElement {
    return memo(this.#canvases, key, () => Object.assign(document.createElement("canvas"), SIZE));
  }

  show(pipeline: OpenPipeline): void {
    const { editor, tools } = this.app;
    // Edits come through `valuesChanged`.
    const sources = [pipeline.name, editor.liveObjects, editor.tree, tools.workLight];
    if (sources.some((source, index) => source !== this.#sources[index])) this.#request();
    [this.#pipeline, this.#sources] = [pipeline, sources];
    for (const key of this.#canvases.keys()) {
      if (!pipeline.graph.nodes.has(key)) this.#canvases.delete(key);
    }
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
    this.#closeDrawer();
    this.#renderer?.dispose();
    this.#renderer?.forceContextLoss();
  }

  #request(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), PAUSE);
  }

  #closeDrawer(): void {
    this.#drawer?.view.dispose();
    this.#drawer?.presenter.dispose();
    this.#drawer = undefined;
  }

  #draw(): void {
    const shown = this.#pipeline;
    if (!shown || ![...this.#canvases.values()][0]?.isConnected) {
      // The panel is hidden. It calls `show` when it is next seen.
      this.#sources = [];
      return;
    }
    const [pipeline] = this.app.editor.rootsOf(shown.name);
    const canDraw = pipeline instanceof Pipeline && !whyNotDrawn(this.app.editor, pipeline);
    const pictures = canDraw && this.#renderer ? this.#paint(pipeline, this.#renderer) : undefined;
    for (const { key, stage } of shown.graph.nodes.values()) {
      const context = this.pictureOf(key).getContext("2d")!;
      const picture = pictures?.get(stage ?? key);
      if (picture) context.putImageData(picture, 0, 0);
      else context.reset();
    }
  }

  #paint(pipeline: Pipeline, renderer: WebGLRenderer): Map<object | string, ImageData> {
    const { editor, graphics, tools, camera } = this.app;
    const { assets, materials } = graphics;
    if (this.#drawer?.materials !== materials) {
      this.#closeDrawer();
      const presenter = new Presenter({ assets, materials });
      const view = new PipelineView(this.app, renderer, () => this.#request());
      this.#content.add(presenter.root);
      this.#drawer = { materials, presenter, view };
    }
    const { presenter, view } = this.#drawer;
    presenter.updateAll(editor.tree.roots);
    this.#studio.visible = tools.workLight || !editor.tree.entities.some((each) => each.get(Light));
    return view.preview(pipeline, this.#content, camera, SIZE);
  }
}
