import { PlaneGeometry, Sprite as ThreeSprite, type Object3D, type Texture } from "three";
import type { Sprite } from "../../../world/index.js";
import type { Handle } from "../assets/handle.js";
import { copyColor } from "../convert.js";
import type { Resources, View } from "./view.js";

export class SpriteView implements View {
  readonly #object = new ThreeSprite();
  #handle: Handle<Texture> | undefined;

  constructor(
    private readonly sprite: Sprite,
    parent: Object3D,
    private readonly resources: Resources,
  ) {
    // Its clear corners must not hide what is drawn behind it later.
    this.#object.material.depthWrite = false;
    this.#object.geometry = new PlaneGeometry();
    parent.add(this.#object);
  }

  update(): void {
    const { asset, size, color, visible } = this.sprite;
    const { material } = this.#object;
    const handle = asset ? this.resources.assets.texture(asset) : undefined;
    if (handle !== this.#handle) {
      this.#handle?.release();
      this.#handle = handle?.retain();
    }
    const map = handle?.value ?? null;
    if (map !== material.map) {
      material.map = map;
      material.needsUpdate = true;
      if (map) this.#setUvs(map);
    }
    copyColor(material.color, color);
    material.opacity = color.a;
    this.#object.scale.set(size.x, size.y, 1);
    this.#object.visible = visible && (!handle || map !== null);
  }

  dispose(): void {
    this.#object.removeFromParent();
    this.#object.material.dispose();
    this.#object.geometry.dispose();
    this.#handle?.release();
  }

  /** Sets UVs from the top left, inset by half a texel: a texture repeats, so its far edge would show. */
  #setUvs({ width, height }: Texture): void {
    const [u, v] = [0.5 / width, 0.5 / height];
    const { uv } = this.#object.geometry.attributes;
    uv!.array.set([u, v, 1 - u, v, u, 1 - v, 1 - u, 1 - v]);
    uv!.needsUpdate = true;
  }
}
