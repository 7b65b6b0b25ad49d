import { Vec3 } from "../../runtime/index.js";
import { CameraRig, CameraView } from "../classes/camera.js";
import { rotate } from "../math.js";
import type { Tree } from "./tree.js";

/** Without an active rig the view stays as it was. */
export function stepCamera(tree: Tree, elapsed: number): void {
  const { state, guard } = tree;
  const chosen = state.scene.camera;
  const rig = chosen && tree.activeEntityOf(chosen) ? chosen : tree.index.ofClass(CameraRig)[0];
  const entity = rig && tree.activeEntityOf(rig);
  if (!rig || !entity) return;
  const { position, rotation } = entity.worldTransform();
  const view = new CameraView();
  view.position = position;
  view.direction = rotate(rotation, new Vec3(0, 0, -1));
  view.up = rotate(rotation, new Vec3(0, 1, 0));
  Object.assign(view.projection, rig.projection);
  if (rig.extension) guard.call(rig.extension, "updateCamera", entity, view, elapsed);
  state.camera = view;
}
