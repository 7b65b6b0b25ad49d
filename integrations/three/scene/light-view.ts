import {
  AmbientLight,
  DirectionalLight,
  MathUtils,
  PointLight,
  SpotLight,
  type Object3D,
} from "three";
import type { Light } from "../../../world/index.js";
import { copyColor } from "../convert.js";
import type { View } from "./view.js";

type AnyLight = AmbientLight | DirectionalLight | PointLight | SpotLight;

/** How far to each side of its entity a directional light casts shadows, in metres. */
const SHADOW_REACH = 20;

const CREATE: Record<Light["type"], () => AnyLight> = {
  ambient: () => new AmbientLight(),
  point: () => new PointLight(),
  spot: () => Object.assign(aim(new SpotLight()), { penumbra: 0.25 }),
  directional() {
    const light = aim(new DirectionalLight());
    const { camera, mapSize } = light.shadow;
    camera.right = camera.top = SHADOW_REACH;
    camera.left = camera.bottom = -SHADOW_REACH;
    // Also behind the entity, since where a sun stands should not matter.
    camera.far = 3 * SHADOW_REACH;
    camera.near = -camera.far;
    mapSize.set(2048, 2048);
    return light;
  },
};

/** Points a light along its parent's -z. three.js starts it above the parent, aimed at a target. */
function aim<Aimed extends SpotLight | DirectionalLight>(light: Aimed): Aimed {
  light.position.set(0, 0, 0);
  light.target.position.set(0, 0, -1);
  light.add(light.target);
  return light;
}

export class LightView implements View {
  #type: Light["type"] | undefined;
  #object: AnyLight | undefined;

  constructor(
    private readonly light: Light,
    private readonly parent: Object3D,
  ) {}

  update(): void {
    const { type, color, intensity, range, angle, castShadow } = this.light;
    if (!this.#object || type !== this.#type) {
      this.dispose();
      this.#type = type;
      this.parent.add((this.#object = CREATE[type]()));
    }
    const object = this.#object;
    copyColor(object.color, color);
    object.intensity = intensity;
    if (object instanceof AmbientLight) return;
    object.castShadow = castShadow;
    object.shadow.normalBias = 0.04;
    if ("distance" in object) object.distance = range;
    if ("angle" in object) object.angle = MathUtils.degToRad(angle);
  }

  dispose(): void {
    this.#object?.removeFromParent().dispose();
  }
}
