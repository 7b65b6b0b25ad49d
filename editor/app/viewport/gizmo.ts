import { MathUtils, Matrix4, Object3D, Quaternion, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { Quat, Transform, Vec3 } from "../../../runtime/index.js";
import type { Entity } from "../../../world/index.js";
import { mirror } from "../../../world/internal.js";
import type { App } from "../app.js";
import { changedFields, rounded } from "../store/entities.js";
import { storeFields } from "../store/fields.js";
import { shortestTurn, spaceOf } from "../store/spaces.js";
import type { SceneView } from "./scene-view.js";

interface DraggedEntity {
  entity: Entity;
  start: Transform;
  /** `world` maps its parent's space to the scene's, and `toParent` maps back. */
  world: Matrix4;
  toParent: Matrix4;
}

const LABELS = { translate: "Move", rotate: "Rotate", scale: "Scale" };

/** Moves, rotates and scales the selection about its last entity. A drag is one undo step. */
export class Gizmo {
  readonly controls: TransformControls;
  /** The object that the controls drag. The entities follow it. */
  readonly pivot = new Object3D();
  #dragged: DraggedEntity[] = [];
  #start = new Object3D();

  constructor(
    private readonly app: App,
    private readonly view: SceneView,
    signal: AbortSignal,
  ) {
    const { camera, canvas } = view;
    // Added before the controls' own listener, so that they see whether Ctrl is held.
    canvas.addEventListener("pointermove", ({ ctrlKey }) => this.#snap(ctrlKey), { signal });
    this.controls = new TransformControls(camera, canvas);
    this.controls.setColors(0xf2555a, 0x6fd66f, 0x4d8dff, 0xffe066);
    this.controls.addEventListener("mouseDown", () => this.#begin());
    this.controls.addEventListener("objectChange", () => this.#follow());
    this.controls.addEventListener("mouseUp", () => this.#commit());
    const escape = (event: KeyboardEvent): void => {
      if (this.#dragged.length === 0 || event.key === "Control") return;
      // No command may run in the middle of a drag.
      event.preventDefault();
      if (event.key === "Escape") this.#cancel();
    };
    addEventListener("keydown", escape, { signal, capture: true });
    canvas.addEventListener("pointercancel", () => this.#cancel(), { signal });
  }

  /** Moves the gizmo to the selection. */
  update(): void {
    const { controls, pivot, app } = this;
    if (controls.dragging) return;
    const last = app.editor.selection.at(-1);
    const object = last && this.view.sync().objectOf(last);
    if (!object) return void controls.detach();
    object.getWorldPosition(pivot.position);
    pivot.quaternion.copy(last.worldTransform().rotation).normalize();
    pivot.scale.set(1, 1, 1);
    controls.attach(pivot);
    controls.mode = app.tools.mode;
    controls.space = app.tools.space;
  }

  #snap(inverted: boolean): void {
    const { snaps, steps } = this.app.tools;
    const on = snaps !== inverted;
    this.controls.translationSnap = on ? steps.translate : null;
    this.controls.rotationSnap = on ? MathUtils.degToRad(steps.rotate) : null;
    this.controls.scaleSnap = on ? steps.scale : null;
  }

  #begin(): void {
    const { tree, selection } = this.app.editor;
    this.#start = this.pivot.clone();
    this.#dragged = tree.outermost(selection).map((entity) => {
      const world = spaceOf(entity.parent).invertible;
      return { entity, start: entity.transform, world, toParent: world.clone().invert() };
    });
  }

  #follow(): void {
    const { pivot } = this;
    pivot.updateMatrix();
    this.#start.updateMatrix();
    const change = pivot.matrix.clone().multiply(this.#start.matrix.clone().invert());
    const turn = pivot.quaternion.clone().multiply(this.#start.quaternion.clone().invert());
    for (const { entity, start, world, toParent } of this.#dragged) {
      const place = new Vector3().copy(start.position).applyMatrix4(world).applyMatrix4(change);
      const position = new Vec3(...rounded(place.applyMatrix4(toParent).toArray(), 4));
      const next = new Transform(position, start.rotation, start.scale);
      if (this.controls.mode === "rotate") {
        const { rotation, scale } = entity.parent?.worldTransform() ?? new Transform();
        const outer = new Quaternion().copy(rotation);
        const local = new Quat(...outer.clone().invert().multiply(turn).multiply(outer).toArray());
        const own = new Quaternion().copy(start.rotation);
        next.rotation = shortestTurn(
          own.premultiply(new Quaternion().copy(mirror(local, scale))).normalize(),
        );
      } else if (this.controls.mode === "scale") {
        next.scale = new Vec3(...rounded(pivot.scale.clone().multiply(start.scale).toArray(), 4));
      }
      // Rotating or scaling about an entity's origin must not round its position into an override.
      if (place.distanceTo(start.position) < 1e-7) next.position = start.position;
      entity.transform = next;
    }
    this.app.editor.valuesChanged.send(this.#dragged.map(({ entity }) => entity));
  }

  #cancel(): void {
    const dragged = this.#dragged.splice(0);
    for (const { entity, start } of dragged) entity.transform = start;
    this.controls.dragging = false;
    this.app.editor.valuesChanged.send(dragged.map(({ entity }) => entity));
  }

  #commit(): void {
    const changes = this.#dragged.splice(0).flatMap(({ entity, start }) => {
      const fields = changedFields(start, entity.transform);
      return fields.length > 0 ? [[entity, Object.fromEntries(fields)] as const] : [];
    });
    if (changes.length > 0) storeFields(this.app.editor, LABELS[this.controls.mode], changes);
  }
}
