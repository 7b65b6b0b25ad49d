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
import { homeOf, idOfObject } from "../store/mirror.js";

const GROUND = new Plane(new Vector3(0, 1, 0));

function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

export class Pointer {
  readonly #caster = new Raycaster();

  constructor(
    private readonly app: App,
    private readonly camera: Camera,
    private readonly canvas: HTMLElement,
    private readonly presenter: () => Presenter,
  ) {
    this.#caster.params.Line.threshold = 0.05;
    canvas.ondragenter = canvas.ondragover = (event) => {
      const load = dragged(event);
      if (isPlaceable(load) || load.material) event.preventDefault();
    };
    canvas.ondrop = (event) => this.#drop(event);
  }

  /** The first click on an instance takes all of it, and the next the part under the pointer. */
  pick(event: MouseEvent): void {
    const { editor } = this.app;
    const { selection, mirror, focus } = editor;
    const [hit] = this.#hits(event);
    let entity = hit && this.presenter().entityOf(hit.object);
    const head = entity && headOf(idOfObject(entity));
    if (head && !focus.ids.some((id) => headOf(id) === head)) {
      entity = mirror.get(focus.stage, head) as Entity;
    }
    if (!event.shiftKey && !event.ctrlKey && !event.metaKey) editor.select(entity ? [entity] : []);
    else if (entity) {
      const others = selection.filter((each) => each !== entity);
      editor.select(others.length < selection.length ? others : [...others, entity]);
    }
  }

  #hits({ clientX, clientY }: MouseEvent): Intersection[] {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const point = new Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const { root } = this.presenter();
    root.updateMatrixWorld();
    this.camera.updateMatrixWorld();
    this.#caster.setFromCamera(point, this.camera);
    return this.#caster.intersectObject(root).filter(({ object }) => isShown(object));
  }

  #drop(event: DragEvent): void {
    const { editor, tools } = this.app;
    const load = dragged(event);
    const hit = this.#hits(event).find(({ object }) => "isMesh" in object);
    if (load.material) {
      const model = hit && this.presenter().entityOf(hit.object)?.get(Model);
      const value = referenceTo(idOfObject(load.material), homeOf(load.material));
      if (!model) return editor.say("Drop a material onto a model.");
      editor.change("Change material", (drafts) =>
        drafts.set(homeOf(model)!, idOfObject(model), "material", value),
      );
    } else if (isPlaceable(load)) {
      const { ray } = this.#caster;
      const point =
        hit?.point ?? ray.intersectPlane(GROUND, new Vector3()) ?? ray.at(10, new Vector3());
      const step = tools.snaps ? tools.steps.translate : 0.01;
      const snapped = point.toArray().map((value) => Math.round(value / step) * step);
      place(editor, load, { position: new Vec3(...rounded(snapped)) });
      this.canvas.focus();
    }
  }
}
