import { DirectionalLight, Group, HemisphereLight } from "three";
import { Color } from "../../../runtime/index.js";
import { Scene } from "../../../world/index.js";

const BACKDROP = new Color(0.165, 0.18, 0.22);

/** A scene's own background, or the one that prefabs are shown on. */
export function backgroundOf(root: object | undefined): Color {
  return root instanceof Scene ? root.background : BACKDROP;
}

/** Default lights for previews, prefabs, and scenes that have no light yet. */
export function studioLights(): Group {
  const key = new DirectionalLight(0xffffff, 2.2);
  key.position.set(2, 4, 3);
  return new Group().add(key, new HemisphereLight(0xdde6ff, 0x4a4540, 1.4));
}
