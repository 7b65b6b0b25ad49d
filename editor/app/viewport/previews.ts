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
import { documentOf } from "../store/live-objects.js";
import type { Graphics } from "./graphics.js";
import { studioLights } from "./lighting.js";

const SIZE = 192;

interface Picture {
  canvas: HTMLCanvasElement;
  /** The picture is redrawn when any of these is replaced. */
  inputs: unknown[];
  /** The documents that it shows. It is also redrawn when a value changes in one of them. */
  documents(): unknown[];
  draw(context: CanvasRenderingContext2D): Promise<void>;
  isStale: boolean;
  isVisible: boolean;
}

function drawWave(context: CanvasRenderingContext2D, samples: Float32Array): void {
  const bars = 32;
  const perBar = samples.length / bars;
  const peaks = Array.from({ length: bars }, (_, bar) => {
    const part = samples.subarray(bar * perBar, (bar + 1) * perBar);
    return part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  });
  const scale = (0.6 * SIZE) / (Math.max(...peaks) || 1);
  context.fillStyle = "#6ba4ff";
  peaks.forEach((peak, bar) => {
    const height = Math.max(3, peak * scale);
    context.fillRect(16 + (bar * (SIZE - 32)) / bars, (SIZE - height) / 2, 3, height);
  });
}

/** The materials of an entity's models, and of its descendants'. */
function materialsOf(root: Entity): object[] {
  // A damaged prefab may have no root, or an entity within itself.
  const entities = new Set(root instanceof Entity ? [root] : []);
  for (const { children } of entities) for (const child of children) entities.add(child);
  const parts = [...entities].flatMap(({ components }) => components);
  return parts.flatMap((part) => (part instanceof Model && part.material) || []);
}

/** Pictures of models, prefabs, materials and sounds. They are drawn one at a time, once in view. */
export class Previews {
  /** By a key for the place in the page that shows the picture. */
  readonly #pictures = new Map<string, Picture>();
  readonly #visibility = new IntersectionObserver((entries) => {
    for (const picture of this.#pictures.values()) {
      const entry = entries.findLast(({ target }) => target === picture.canvas);
      if (entry) picture.isVisible = entry.isIntersecting;
    }
    void this.#drawPending();
  });
  readonly #scene = new Scene().add(studioLights());
  readonly #sphere = new Mesh(new SphereGeometry(1, 48, 24));
  #renderer: WebGLRenderer | undefined;
  /** Releases the last material, which is held so that its shader stays compiled during a drag. */
  #release = (): void => {};
  #isWorking = false;

  constructor(
    editor: Editor,
    private readonly graphics: Graphics,
  ) {
    editor.valuesChanged.listen((objects) => {
      const edited = new Set<unknown>(objects.map(documentOf));
      for (const picture of this.#pictures.values())
        picture.isStale ||= picture.documents().some((name) => edited.has(name));
      void this.#drawPending();
    });
  }

  model(key: string, { id }: AssetInfo): HTMLCanvasElement {
    return this.#picture(key, [id, this.graphics.revisionOf(id)], (context) => {
      const entity = new Entity();
      entity.add(new Model()).asset = id;
      return this.#drawEntity(context, entity);
    });
  }

  prefab(key: string, prefab: Prefab): HTMLCanvasElement {
    const documents = (): unknown[] => [prefab, ...materialsOf(prefab.root)].map(documentOf);
    const draw: Picture["draw"] = (context) => this.#drawEntity(context, prefab.root);
    return this.#picture(key, [prefab, this.graphics.revision], draw, documents);
  }

  material(key: string, material: object): HTMLCanvasElement {
    const draw: Picture["draw"] = async (context) => {
      const { materials, assets } = this.graphics;
      materials.acquire(material);
      this.#release();
      this.#release = () => materials.release(material);
      materials.update();
      await assets.settled();
      materials.update();
      this.#sphere.material = materials.acquire(material);
      materials.release(material);
      this.#render(context, this.#sphere, new Sphere(undefined, 1.08));
    };
    return this.#picture(key, [material, this.graphics.revision], draw, () => [
      documentOf(material),
    ]);
  }

  sound(key: string, { id }: AssetInfo): HTMLCanvasElement {
    return this.#picture(key, [id, this.graphics.revisionOf(id)], async (context) => {
      const handle = this.graphics.assets.sound(id);
      await handle.loaded;
      context.clearRect(0, 0, SIZE, SIZE);
      if (handle.value) drawWave(context, handle.value.getChannelData(0));
    });
  }

  #picture(
    key: string,
    inputs: unknown[],
    draw: Picture["draw"],
    documents: Picture["documents"] = () => [],
  ): HTMLCanvasElement {
    let picture = this.#pictures.get(key);
    if (!picture) {
      const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
      picture = { canvas, inputs, documents, draw, isStale: true, isVisible: false };
      canvas.ariaBusy = "true";
      this.#pictures.set(key, picture);
      this.#visibility.observe(canvas);
    } else if (inputs.some((part, index) => part !== picture!.inputs[index])) {
      Object.assign(picture, { inputs, documents, draw, isStale: true });
      void this.#drawPending();
    }
    return picture.canvas;
  }

  async #drawPending(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    for (;;) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const due = [...this.#pictures.values()].filter((each) => each.isStale && each.isVisible);
      const picture = due.find((each) => each === this.#pictures.get("inspector")) ?? due[0];
      if (!picture) break;
      picture.isStale = false;
      // Without WebGL, or with a class that throws, the tile shows only its name.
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
      this.#render(context, presenter.root, box.getBoundingSphere(new Sphere()));
    } finally {
      presenter.dispose();
    }
  }

  #render(context: CanvasRenderingContext2D, object: Object3D, { center, radius }: Sphere): void {
    this.#renderer ??= new WebGLRenderer({ alpha: true, antialias: true });
    const renderer = this.#renderer;
    if (renderer.domElement.width !== SIZE) renderer.setSize(SIZE, SIZE, false);
    this.graphics.materials.watch(renderer);
    const reach = Math.max(radius, 0.01);
    const camera = new PerspectiveCamera(30, 1, reach, 8 * reach);
    camera.position.set(0.6, 0.45, 0.8).setLength(3.9 * reach);
    camera.position.add(center);
    camera.lookAt(center);
    renderer.render(this.#scene.add(object), camera);
    object.removeFromParent();
    context.clearRect(0, 0, SIZE, SIZE);
    context.drawImage(renderer.domElement, 0, 0);
  }
}
