import { MathUtils, Matrix4, Object3D, Quaternion, Vector3, type Camera } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Presenter } from "../../../integrations/three/internal.js";
import { Quat, Transform, Vec3 } from "../../../runtime/index.js";
import { sameData } from "../../../runtime/internal.js";
import type { Entity } from "../../../world/index.js";
import type { App } from "../app.js";
import { rounded, transformData } from "../store/entities.js";
import { storeFields } from "../store/fields.js";

interface Held {
  entity: Entity;
  start: Transform;
  /** From the entity's space to the scene's, and from the scene's to its parent's. */
  world: Matrix4;
  inward: Matrix4;
}

const LABELS = { translate: "Move", rotate: "Rotate", scale: "Scale" };

/** Moves, turns and scales the selection about its last entity. A drag is one step of undo. */
export class Gizmo {
  readonly controls: TransformControls;
  /** What the controls drag. The entities follow it. */
  readonly pivot = new Object3D();
  #held: Held[] = [];
  #start = new Object3D();

  constructor(
    private readonly app: App,
    camera: Camera,
    canvas: HTMLElement,
    private readonly presenter: () => Presenter,
    signal: AbortSignal,
  ) {
    // Before the controls' own listener, so that it sees whether Ctrl is held.
    canvas.addEventListener("pointermove", ({ ctrlKey }) => this.#snap(ctrlKey), { signal });
    this.controls = new TransformControls(camera, canvas);
    this.controls.setColors(0xf2555a, 0x6fd66f, 0x4d8dff, 0xffe066);
    this.controls.addEventListener("mouseDown", () => this.#begin());
    this.controls.addEventListener("objectChange", () => this.#follow());
    this.controls.addEventListener("mouseUp", () => this.#commit());
    const escape = (event: KeyboardEvent): void => {
      if (this.#held.length === 0 || event.key === "Control") return;
      // No command may run on entities that are halfway to somewhere.
      event.preventDefault();
      if (event.key === "Escape") this.#cancel();
    };
    addEventListener("keydown", escape, { signal, capture: true });
    canvas.addEventListener("pointercancel", () => this.#cancel(), { signal });
  }

  /** Goes to the selection. */
  update(): void {
    const { controls, pivot, app } = this;
    if (controls.dragging) return;
    const last = app.editor.selection.at(-1);
    const object = last && this.presenter().objectOf(last);
    if (!object) return void controls.detach();
    object.getWorldPosition(pivot.position);
    const { x, y, z, w } = last.worldTransform().rotation;
    pivot.quaternion.set(x, y, z, w).normalize();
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
    this.#held = tree.outermost(selection).map((entity) => {
      const { matrixWorld, parent } = this.presenter().objectOf(entity)!;
      const inward = parent!.matrixWorld.clone().invert();
      return { entity, start: entity.transform, world: matrixWorld.clone(), inward };
    });
  }

  #follow(): void {
    const { pivot } = this;
    pivot.updateMatrix();
    this.#start.updateMatrix();
    const change = pivot.matrix.clone().multiply(this.#start.matrix.clone().invert());
    const turn = pivot.quaternion.clone().multiply(this.#start.quaternion.clone().invert());
    for (const { entity, start, world, inward } of this.#held) {
      const place = new Vector3().setFromMatrixPosition(world).applyMatrix4(change);
      const position = new Vec3(...rounded(place.applyMatrix4(inward).toArray(), 4));
      const next = new Transform(position, start.rotation, start.scale);
      if (this.controls.mode === "rotate") {
        const { x, y, z, w } = entity.parent?.worldTransform().rotation ?? new Quat();
        const outer = new Quaternion(x, y, z, w);
        const own = new Quaternion(
          start.rotation.x,
          start.rotation.y,
          start.rotation.z,
          start.rotation.w,
        );
        const whole = outer.clone().invert().multiply(turn).multiply(outer).multiply(own);
        next.rotation = new Quat(...whole.normalize().toArray());
      } else if (this.controls.mode === "scale") {
        next.scale = new Vec3(...rounded(pivot.scale.clone().multiply(start.scale).toArray(), 4));
      }
      // Turning or scaling about its own origin must not round its position, and so override it.
      if (place.distanceTo(start.position) < 1e-7) next.position = start.position;
      entity.transform = next;
    }
    this.app.editor.touched.send(this.#held.map(({ entity }) => entity));
  }

  #cancel(): void {
    const held = this.#held.splice(0);
    for (const { entity, start } of held) entity.transform = start;
    this.controls.dragging = false;
    this.app.editor.touched.send(held.map(({ entity }) => entity));
  }

  #commit(): void {
    const changes = this.#held.splice(0).flatMap(({ entity, start }) => {
      const old = transformData(start);
      const fields = Object.entries(transformData(entity.transform)).filter(
        ([name, value]) => !sameData(value, old[name]),
      );
      return fields.length > 0 ? [[entity, Object.fromEntries(fields)] as const] : [];
    });
    if (changes.length > 0) storeFields(this.app.editor, LABELS[this.controls.mode], changes);
  }
}
