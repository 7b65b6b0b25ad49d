// Picking in the viewport, and dropping into it.
import { Plane, Raycaster, Vector2, Vector3, type Intersection } from "three";
import { Vec3 } from "../../../runtime/index.js";
import { Model, type Entity } from "../../../world/index.js";
import { headOf, referenceTo } from "../../../world/internal.js";
import type { App } from "../app.js";
import { dragged, isPlaceable, place } from "../shell/dragging.js";
import { rounded } from "../store/entities.js";
import { documentOf, idOfObject } from "../store/live-objects.js";
import { isShown } from "./markers.js";
import type { SceneView } from "./scene-view.js";

const GROUND = new Plane(new Vector3(0, 1, 0));
const raycaster = new Raycaster();
raycaster.layers.enableAll();
raycaster.params.Line.threshold = 0.05;

/** Handles clicks and drops. A press that moves selects nothing, and one on the gizmo only a marker. */
export function listenToPointer(app: App, view: SceneView, isOnGizmo: () => boolean): void {
  const { canvas } = view;
  let down: { x: number; y: number; onGizmo: boolean } | undefined;
  canvas.onpointerdown = ({ x, y }) => {
    down = { x, y, onGizmo: isOnGizmo() };
    canvas.focus();
  };
  canvas.onclick = (event) => {
    if (!down || Math.hypot(event.x - down.x, event.y - down.y) >= (down.onGizmo ? 1 : 4)) return;
    pick(app, view, event, down.onGizmo);
  };
  canvas.ondragenter = canvas.ondragover = (event) => {
    const payload = dragged(event);
    if (isPlaceable(payload) || payload.material) event.preventDefault();
  };
  canvas.ondrop = (event) => drop(app, view, event);
}

/** The first click on an instance selects all of it, and the next the part under the pointer. */
function pick({ editor }: App, view: SceneView, event: MouseEvent, onGizmo: boolean): void {
  const { liveObjects, focus, selection } = editor;
  const toggles = event.shiftKey || event.ctrlKey || event.metaKey;
  const hits = hitsOf(view, event);
  const reach = hits.find(({ object }) => "isMesh" in object)?.distance ?? Infinity;
  const size = new Vector2(view.canvas.clientWidth, view.canvas.clientHeight);
  const marked = view.markers.under(pointerOf(view, event), size, view.camera, reach);
  if (onGizmo && marked.length === 0) return;
  // Where markers lie on each other, each click takes the next.
  const next = toggles ? 0 : marked.indexOf(selection.at(-1)!) + 1;
  let entity = marked[next] ?? marked[0] ?? (hits[0] && view.sync().entityOf(hits[0].object));
  const head = entity && headOf(idOfObject(entity));
  if (head && !focus.ids.some((id) => headOf(id) === head)) {
    entity = liveObjects.get(focus.stage, head) as Entity;
  }
  if (!toggles) editor.select(entity ? [entity] : []);
  else if (entity) editor.toggleSelected(entity);
}

/** The pointer's place in the view, from -1 to 1. */
function pointerOf({ canvas }: SceneView, { clientX, clientY }: MouseEvent): Vector2 {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
}

function hitsOf(view: SceneView, event: MouseEvent): Intersection[] {
  const { root } = view.sync();
  root.updateMatrixWorld();
  view.camera.updateMatrixWorld();
  raycaster.setFromCamera(pointerOf(view, event), view.camera);
  return raycaster.intersectObject(root).filter(({ object }) => isShown(object));
}

function drop({ editor, tools }: App, view: SceneView, event: DragEvent): void {
  const payload = dragged(event);
  const hit = hitsOf(view, event).find(({ object }) => "isMesh" in object);
  if (payload.material) {
    const model = hit && view.sync().entityOf(hit.object)?.get(Model);
    const value = referenceTo(idOfObject(payload.material), documentOf(payload.material));
    if (!model) return editor.notify("Drop a material onto a model.");
    editor.set("Change material", [model], "material", value);
  } else if (isPlaceable(payload)) {
    const { ray } = raycaster;
    const point =
      hit?.point ?? ray.intersectPlane(GROUND, new Vector3()) ?? ray.at(10, new Vector3());
    const step = tools.snaps ? tools.steps.translate : 0.01;
    const snapped = point.toArray().map((value) => Math.round(value / step) * step);
    place(editor, payload, { position: new Vec3(...rounded(snapped)) });
    view.canvas.focus();
  }
}
