import { OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import type { CameraView } from "../../../world/index.js";

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** Sets a camera to a view. It gives a new one if the kind of projection differs. */
export function aimCamera(view: CameraView, aspect: number, earlier?: ViewCamera): ViewCamera {
  const { type, fieldOfView, halfHeight, near, far } = view.projection;
  const Kind = type === "perspective" ? PerspectiveCamera : OrthographicCamera;
  const camera = earlier instanceof Kind ? earlier : new Kind();
  if (camera instanceof PerspectiveCamera) {
    camera.fov = fieldOfView;
    camera.aspect = aspect;
    // At 0 every point would have the same depth.
    camera.near = Math.max(near, 0.001);
  } else {
    camera.top = halfHeight;
    camera.bottom = -halfHeight;
    camera.right = halfHeight * aspect;
    camera.left = -camera.right;
    camera.near = near;
  }
  camera.far = far;
  camera.updateProjectionMatrix();
  camera.position.copy(view.position);
  camera.up.copy(view.up);
  camera.lookAt(new Vector3().copy(view.position).add(view.direction));
  camera.updateMatrixWorld();
  return camera;
}
