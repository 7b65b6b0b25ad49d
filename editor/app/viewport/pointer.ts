// Picking in the viewport, and dropping into it.
import {
  Plane,
  Raycaster,
  Vector2,
  Vector3,
  type Camera,
  type Intersection,
  type Object3D,
} from "three";
import type { Presenter } from "../../../integrations/three/internal.js";
import { Vec3 } from "../../../runtime/index.js";
import { Model, type Entity } from "../../../world/index.js";
import { headOf, referenceTo } from "../../../world/internal.js";
import type { App } from "../app.js";
import { dragged, isPlaceable, place } from "../shell/dragging.js";
import { rounded } from "../store/entities.js";
import { documentOf, idOfObject } from "../store/live-objects.js";

const GROUND = new Plane(new Vector3(0, 1, 0));

function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

export class Pointer {
  readonly #raycaster = new Raycaster();

  constructor(
    private readonly app: App,
    private readonly camera: Camera,
    private readonly canvas: HTMLElement,
    private readonly presenter: () => Presenter,
  ) {
    this.#raycaster.params.Line.threshold = 0.05;
    canvas.ondragenter = canvas.ondragover = (event) => {
      const payload = dragged(event);
      if (isPlaceable(payload) || payload.material) event.preventDefault();
    };
    canvas.ondrop = (event) => this.#drop(event);
  }

  /** The first click on an instance selects all of it, and the next the part under the pointer. */
  pick(event: MouseEvent): void {
    const { editor } = this.app;
    const { liveObjects, focus } = editor;
    const [hit] = this.#hits(event);
    let entity = hit && this.presenter().entityOf(hit.object);
    const head = entity && headOf(idOfObject(entity));
    if (head && !focus.ids.some((id) => headOf(id) === head)) {
      entity = liveObjects.get(focus.stage, head) as Entity;
    }
    if (!event.shiftKey && !event.ctrlKey && !event.metaKey) editor.select(entity ? [entity] : []);
    else if (entity) editor.toggleSelected(entity);
  }

  #hits({ clientX, clientY }: MouseEvent): Intersection[] {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    const { root } = this.presenter();
    root.updateMatrixWorld();
    this.camera.updateMatrixWorld();
    this.#raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
    return this.#raycaster.intersectObject(root).filter(({ object }) => isShown(object));
  }

  #drop(event: DragEvent): void {
    const { editor, tools } = this.app;
    const payload = dragged(event);
    const hit = this.#hits(event).find(({ object }) => "isMesh" in object);
    if (payload.material) {
      const model = hit && this.presenter().entityOf(hit.object)?.get(Model);
      const value = referenceTo(idOfObject(payload.material), documentOf(payload.material));
      if (!model) return editor.notify("Drop a material onto a model.");
      editor.set("Change material", [model], "material", value);
    } else if (isPlaceable(payload)) {
      const { ray } = this.#raycaster;
      const point =
        hit?.point ?? ray.intersectPlane(GROUND, new Vector3()) ?? ray.at(10, new Vector3());
      const step = tools.snaps ? tools.steps.translate : 0.01;
      const snapped = point.toArray().map((value) => Math.round(value / step) * step);
      place(editor, payload, { position: new Vec3(...rounded(snapped)) });
      this.canvas.focus();
    }
  }
}
