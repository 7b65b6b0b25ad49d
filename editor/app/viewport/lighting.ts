import { DirectionalLight, Group, HemisphereLight } from "three";

/** Default lights for previews, prefabs, and scenes that have no light yet. */
export function studioLights(): Group {
  const key = new DirectionalLight(0xffffff, 2.2);
  key.position.set(2, 4, 3);
  return new Group().add(key, new HemisphereLight(0xdde6ff, 0x4a4540, 1.4));
}
