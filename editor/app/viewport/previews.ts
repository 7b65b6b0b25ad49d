import {
  Box3,
  Mesh,
  PerspectiveCamera,
  Scene,
  Sphere,
  SphereGeometry,
  WebGLRenderer,
  type Object3D,
} from "three";
import { Presenter } from "../../../integrations/three/internal.js";
import { Entity, Model, type AssetInfo, type Prefab } from "../../../world/index.js";
import type { Editor } from "../store/editor.js";
import { homeOf } from "../store/mirror.js";
import type { Graphics } from "./graphics.js";
import { studioLights } from "./lighting.js";

const SIZE = 192;

interface Picture {
  canvas: HTMLCanvasElement;
  /** What it shows. It is drawn again when any of these changes, or the first is touched. */
  basis: unknown[];
  draw(context: CanvasRenderingContext2D): Promise<void>;
  isStale: boolean;
  isVisible: boolean;
}

function drawWave(context: CanvasRenderingContext2D, samples: Float32Array): void {
  const bars = 32;
  const peaks = Array.from({ length: bars }, (_, bar) => {
    const part = samples.subarray(
      (bar * samples.length) / bars,
      ((bar + 1) * samples.length) / bars,
    );
    return part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  });
  const scale = (0.6 * SIZE) / (Math.max(...peaks) || 1);
  context.fillStyle = "#6ba4ff";
  peaks.forEach((peak, bar) => {
    const height = Math.max(3, peak * scale);
    context.fillRect(16 + (bar * (SIZE - 32)) / bars, (SIZE - height) / 2, 3, height);
  });
}

/** Pictures of models, prefabs, materials and sounds. They are drawn one at a time, once in view. */
export class Previews {
  /** By the place in the page that each is for. */
  readonly #pictures = new Map<string, Picture>();
  readonly #sights = new IntersectionObserver((entries) => {
    for (const picture of this.#pictures.values()) {
      const entry = entries.findLast(({ target }) => target === picture.canvas);
      if (entry) picture.isVisible = entry.isIntersecting;
    }
    void this.#work();
  });
  readonly #scene = new Scene().add(studioLights());
  readonly #ball = new Mesh(new SphereGeometry(1, 48, 24));
  #renderer: WebGLRenderer | undefined;
  /** Keeps the last material's shader compiled, so that a drag is followed at once. */
  #release = (): void => {};
  #isWorking = false;

  constructor(
    editor: Editor,
    private readonly graphics: Graphics,
  ) {
    editor.touched.listen((objects) => {
      const touched = new Set<unknown>([...objects, ...objects.map(homeOf)]);
      for (const picture of this.#pictures.values())
        picture.isStale ||= touched.has(picture.basis[0]);
      void this.#work();
    });
  }

  model(place: string, { id }: AssetInfo): HTMLCanvasElement {
    return this.#picture(place, [id, this.graphics.revisionOf(id)], (context) => {
      const entity = new Entity();
      entity.add(new Model()).asset = id;
      return this.#drawEntity(context, entity);
    });
  }

  prefab(place: string, prefab: Prefab): HTMLCanvasElement {
    return this.#picture(place, [homeOf(prefab), prefab], (context) =>
      this.#drawEntity(context, prefab.root),
    );
  }

  material(place: string, material: object): HTMLCanvasElement {
    return this.#picture(place, [material], async (context) => {
      const { materials, assets } = this.graphics;
      materials.acquire(material);
      this.#release();
      this.#release = () => materials.release(material);
      materials.update();
      await assets.settled();
      materials.update();
      this.#ball.material = materials.acquire(material);
      materials.release(material);
      this.#shoot(context, this.#ball, new Sphere(undefined, 1.08));
    });
  }

  sound(place: string, { id }: AssetInfo): HTMLCanvasElement {
    return this.#picture(place, [id, this.graphics.revisionOf(id)], async (context) => {
      const handle = this.graphics.assets.sound(id);
      await handle.loaded;
      context.clearRect(0, 0, SIZE, SIZE);
      if (handle.value) drawWave(context, handle.value.getChannelData(0));
    });
  }

  #picture(place: string, basis: unknown[], draw: Picture["draw"]): HTMLCanvasElement {
    let picture = this.#pictures.get(place);
    if (!picture) {
      const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
      picture = { canvas, basis, draw, isStale: true, isVisible: false };
      canvas.ariaBusy = "true";
      this.#pictures.set(place, picture);
      this.#sights.observe(canvas);
    } else if (basis.some((part, index) => part !== picture!.basis[index])) {
      Object.assign(picture, { basis, draw, isStale: true });
      void this.#work();
    }
    return picture.canvas;
  }

  async #work(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    for (;;) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const due = [...this.#pictures.values()].filter((each) => each.isStale && each.isVisible);
      const picture = due.find((each) => each === this.#pictures.get("inspector")) ?? due[0];
      if (!picture) break;
      picture.isStale = false;
      // Without WebGL, or with a class that throws, the tile has its name alone.
      await picture.draw(picture.canvas.getContext("2d")!).catch(() => {});
      picture.canvas.ariaBusy = "false";
    }
    this.#isWorking = false;
  }

  async #drawEntity(context: CanvasRenderingContext2D, entity: Entity): Promise<void> {
    const { assets, materials } = this.graphics;
    const presenter = new Presenter({ assets, materials });
    try {
      presenter.show([entity]);
      materials.update();
      await assets.settled();
      materials.update();
      const box = new Box3().setFromObject(presenter.root);
      // A prefab's own lights would each need shaders of their own.
      presenter.root.traverse((object) => (object.visible &&= !("isLight" in object)));
      context.canvas.classList.toggle("blank", box.isEmpty());
      this.#shoot(context, presenter.root, box.getBoundingSphere(new Sphere()));
    } finally {
      presenter.dispose();
    }
  }

  #shoot(context: CanvasRenderingContext2D, object: Object3D, { center, radius }: Sphere): void {
    this.#renderer ??= new WebGLRenderer({ alpha: true, antialias: true });
    const renderer = this.#renderer;
    if (renderer.domElement.width !== SIZE) renderer.setSize(SIZE, SIZE, false);
    this.graphics.materials.watch(renderer);
    const reach = Math.max(radius, 0.01);
    const camera = new PerspectiveCamera(30, 1, reach, 8 * reach);
    camera.position
      .set(0.6, 0.45, 0.8)
      .setLength(3.9 * reach)
      .add(center);
    camera.lookAt(center);
    renderer.render(this.#scene.add(object), camera);
    object.removeFromParent();
    context.clearRect(0, 0, SIZE, SIZE);
    context.drawImage(renderer.domElement, 0, 0);
  }
}
