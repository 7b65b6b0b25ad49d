import {
  Box3,
  Box3Helper,
  Color,
  Group,
  type PerspectiveCamera,
  Scene as ThreeScene,
  Sphere,
  Vector3,
  WebGLRenderer,
  type Mesh,
  type Object3D,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import {
  copyColor,
  GuiLayer,
  Presenter,
  type Materials,
} from "../../../integrations/three/internal.js";
import { Entity, entityOf, GuiText, Light, Scene, type Pipeline } from "../../../world/index.js";
import type { App } from "../app.js";
import type { Tree } from "../store/tree.js";
import { Gizmo } from "./gizmo.js";
import { createGrid } from "./grid.js";
import { backgroundOf, studioLights } from "./lighting.js";
import { isShown, Markers } from "./markers.js";
import { HELPERS, outline } from "./outlines.js";
import { pipelineOf, PipelineView } from "./pipeline-view.js";
import { listenToPointer } from "./pointer.js";

/** With more selected entities than this, no selection boxes are drawn. */
const MAX_BOXES = 100;
/** After a frame slower than this, in milliseconds, the next waits for the panels to paint. */
const SLOW_FRAME = 25;

/** The bounds of an object's meshes, without its outlines. */
function boundsOf(object: Object3D, box = new Box3()): Box3 {
  object.updateWorldMatrix(true, true);
  object.traverseVisible((part) => {
    const { geometry } = part as Mesh;
    if (!geometry || "isLine" in part) return;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    box.union(geometry.boundingBox!.clone().applyMatrix4(part.matrixWorld));
  });
  return box;
}

/** The 3D view of the open scene or prefab. It is drawn only when something has changed. */
export class SceneView {
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly canvas: HTMLCanvasElement = this.#renderer.domElement;
  readonly #scene = new ThreeScene();
  readonly camera: PerspectiveCamera;
  readonly markers: Markers = new Markers();
  /** Its element goes over the canvas. */
  readonly gui: GuiLayer;
  readonly #studio = studioLights();
  /** What the game has too, as against the grid and the helpers. */
  readonly #content = new Group().add(this.#studio);
  readonly #boxes = new Group();
  readonly #helpers = new Group().add(this.#boxes, this.markers.points);
  readonly #orbit: OrbitControls;
  readonly #gizmo: Gizmo;
  readonly #lifetime = new AbortController();
  readonly #dirty = new Set<Entity>();
  #shown: { presenter: Presenter; materials: Materials } | undefined;
  #pipeline: PipelineView | undefined;
  #tree: Tree | undefined;
  #stage: string | undefined;
  #selected = new Set<Entity>();
  /** The selection, tools and play state at the last update, as JSON. */
  #lastState = "";
  #isLit = false;
  #texts: GuiText[] = [];
  #isDue = false;
  #cost = 0;

  constructor(private readonly app: App) {
    const { signal } = this.#lifetime;
    const { canvas } = this;
    this.camera = app.camera;
    canvas.tabIndex = 0;
    canvas.ariaLabel = "Scene";
    this.gui = new GuiLayer(app.graphics.assets);
    this.#gizmo = new Gizmo(app, this, signal);
    this.#orbit = new OrbitControls(this.camera, canvas);
    this.#orbit.zoomToCursor = true;
    const { controls, pivot } = this.#gizmo;
    this.#scene.add(createGrid(), this.#content, this.#helpers.add(pivot, controls.getHelper()));
    this.camera.layers.enableAll();

    controls.addEventListener("change", () => this.#requestDraw());
    controls.addEventListener("dragging-changed", ({ value }) => (this.#orbit.enabled = !value));
    this.#orbit.addEventListener("change", () => {
      app.viewCentre = [this.#orbit.target.x, 0, this.#orbit.target.z];
      app.cameraMoved.send();
      this.#requestDraw();
    });
    this.#orbit.addEventListener("end", () => this.#saveCamera());
    listenToPointer(app, this, () => controls.dragging);

    const resizes = new ResizeObserver(() => this.#requestDraw());
    resizes.observe(canvas);
    const stops = [
      () => resizes.disconnect(),
      app.requests.listen((request) => request === "frame" && this.#frame(app.editor.selection)),
      app.graphics.assets.subscribe(() => this.#requestDraw()),
      app.editor.valuesChanged.listen((objects) => {
        for (const object of objects) {
          const entity = object instanceof Entity ? object : entityOf(object);
          if (entity) this.#dirty.add(entity);
        }
        this.#requestDraw();
      }),
    ];
    signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
  }

  update(): void {
    const { editor, tools, playMode } = this.app;
    const state = JSON.stringify([editor.focus.ids, tools, playMode.isPlaying]);
    if (state !== this.#lastState || editor.tree !== this.#tree) this.#requestDraw();
    this.#lastState = state;
  }

  dispose(): void {
    this.#lifetime.abort();
    this.#closePipeline();
    for (const part of [this.#orbit, this.#gizmo.controls, this.markers, this.#shown?.presenter])
      part?.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #requestDraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    const draw = (): void => {
      const start = performance.now();
      try {
        if (!this.#lifetime.signal.aborted && !this.app.playMode.isPlaying) this.#draw();
      } finally {
        this.#isDue = false;
      }
      // The frame's cost is known once it has ended, since the browser may wait for WebGL's picture.
      setTimeout(() => (this.#cost = performance.now() - start));
    };
    requestAnimationFrame(() => (this.#cost > SLOW_FRAME ? requestAnimationFrame(draw) : draw()));
  }

  /** Updates the three.js objects of the entities that changed, and returns their presenter. */
  sync(): Presenter {
    const { editor, graphics } = this.app;
    const { tree, selection, focus } = editor;
    const { assets, materials } = graphics;
    if (this.#shown?.materials !== materials) {
      this.#closePipeline();
      this.#shown?.presenter.dispose();
      this.#shown = { presenter: new Presenter({ assets, materials }), materials };
      this.#content.add(this.#shown.presenter.root);
      materials.watch(this.#renderer);
    }
    const { presenter } = this.#shown;
    const selected = new Set(selection);
    for (const entity of selected) if (!this.#selected.delete(entity)) this.#dirty.add(entity);
    const changed = tree === this.#tree ? [...this.#dirty, ...this.#selected] : tree.entities;
    if (tree === this.#tree) presenter.update(changed);
    else presenter.updateAll(tree.roots);
    if (tree !== this.#tree) {
      this.markers.clear();
      this.#isLit = tree.root instanceof Scene && tree.entities.some((e) => e.get(Light));
      this.#texts = tree.entities.flatMap((e) => e.components.filter((c) => c instanceof GuiText));
    }
    for (const entity of changed) {
      const object = presenter.objectOf(entity);
      if (!object) continue;
      outline(entity, object, selected.has(entity));
      this.markers.mark(entity, object, selected.has(entity));
    }
    if (tree !== this.#tree || changed.length > 0) this.markers.place();
    [this.#tree, this.#selected] = [tree, selected];
    this.#dirty.clear();
    if (focus.stage !== this.#stage) this.#restoreCamera((this.#stage = focus.stage));
    return presenter;
  }

  /** Restores a document's camera. The first time, it frames everything once the models load. */
  #restoreCamera(stage: string | undefined): void {
    const view = this.app.preferences.read<number[]>(`camera-${stage}`);
    this.camera.position.fromArray(view ?? [7, 6, 11]);
    this.#orbit.target.fromArray(view ?? [0, 0, 0, 0, 1, 0], 3);
    this.#orbit.update();
    if (view) return;
    void this.app.graphics.assets.settled().then(() => {
      const isUntouched = !this.app.preferences.read(`camera-${stage}`);
      if (stage === this.#stage && isUntouched && !this.#lifetime.signal.aborted) this.#frame([]);
    });
  }

  #saveCamera(): void {
    const view = [...this.camera.position.toArray(), ...this.#orbit.target.toArray()];
    this.app.preferences.write(`camera-${this.#stage}`, view);
  }

  /** Frames the entities. A whole scene is framed by positions, since a sky would dwarf the rest. */
  #frame(entities: readonly Entity[]): void {
    const presenter = this.sync();
    const { tree } = this.app.editor;
    const isScene = entities.length === 0 && tree.root instanceof Scene;
    const box = new Box3();
    for (const entity of entities.length > 0 ? entities : tree.entities) {
      const object = presenter.objectOf(entity)!;
      if (!isScene) boundsOf(object, box);
      box.expandByPoint(object.getWorldPosition(new Vector3()));
    }
    if (isScene) box.expandByPoint(new Vector3());
    const { center, radius } = box.getBoundingSphere(new Sphere());
    const distance = isScene ? Math.max(14, 1.4 * radius) : Math.max(6, 2.8 * radius);
    const back = this.camera.position.clone().sub(this.#orbit.target).setLength(distance);
    this.camera.position.copy(center).add(back);
    this.#orbit.target.copy(center);
    this.#orbit.update();
    this.#saveCamera();
  }

  #draw(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const presenter = this.sync();
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(clientWidth * ratio), Math.round(clientHeight * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.#renderer.setSize(width, height, false);
    }
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();

    for (const box of this.#boxes.children.splice(0)) (box as Box3Helper).dispose();
    for (const entity of this.#selected.size > MAX_BOXES ? [] : this.#selected) {
      const box = boundsOf(presenter.objectOf(entity)!);
      if (!box.isEmpty()) this.#boxes.add(new Box3Helper(box, 0xffa94d));
    }
    this.#studio.visible = !this.#isLit || this.app.tools.workLight;
    this.#gizmo.update();
    this.markers.pixelRatio = ratio;
    this.gui.show(this.#texts.filter((text) => isShown(presenter.objectOf(entityOf(text)!)!)));

    const { editor, tools } = this.app;
    const pipeline = tools.pipeline && pipelineOf(editor);
    if (typeof pipeline === "object") return this.#drawWith(pipeline, presenter);
    this.#closePipeline();
    this.#scene.background = copyColor(new Color(), backgroundOf(editor.tree.root));
    this.#shown!.materials.update();
    this.#renderer.render(this.#scene, this.camera);
  }

  /** Draws the content through a pipeline, and the helpers over the result. */
  #drawWith(pipeline: Pipeline, presenter: Presenter): void {
    const [renderer, { camera }] = [this.#renderer, this];
    this.#pipeline ??= new PipelineView(this.app, renderer, () => this.#requestDraw());
    this.#pipeline.paint(pipeline, this.#content, camera);
    // As in the game, what a stage has changed on the objects lasts for one frame.
    presenter.updateAll(this.app.editor.tree.roots);

    // The canvas has only the pipeline's colours. The content's depth hides the helpers behind it.
    const { color } = renderer.state.buffers;
    this.#scene.background = null;
    renderer.clearDepth();
    color.setMask(false);
    color.setLocked(true);
    renderer.render(this.#scene, camera);
    color.setLocked(false);
    this.#helpers.traverse(({ layers }) => layers.enable(HELPERS));
    camera.layers.set(HELPERS);
    renderer.render(this.#scene, camera);
    camera.layers.enableAll();
  }

  #closePipeline(): void {
    this.#pipeline?.dispose();
    this.#pipeline = undefined;
  }
}
