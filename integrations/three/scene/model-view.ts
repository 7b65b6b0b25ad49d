import { Mesh, SkinnedMesh, type Material, type Object3D } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { memo, problemAt } from "../../../runtime/internal.js";
import type { Model } from "../../../world/index.js";
import type { ModelData } from "../assets/formats.js";
import type { Handle } from "../assets/handle.js";
import { hostFaults } from "../faults.js";
import { Poser } from "./pose.js";
import type { Resources, View } from "./view.js";

interface Copy {
  handle: Handle<ModelData>;
  root: Object3D;
  /** Each mesh, with its material from the model's file. */
  meshes: Map<Mesh, Material | Material[]>;
  poser: Poser;
}

/** The unknown clips that have been reported, since many entities may share one mistake. */
const reported = new WeakMap<ModelData, Set<string>>();

export class ModelView implements View {
  #copy: Copy | undefined;
  #source: object | null = null;
  #material: Material | undefined;

  constructor(
    private readonly model: Model,
    private readonly parent: Object3D,
    private readonly resources: Resources,
  ) {}

  update(): void {
    const { asset, material, visible, castShadow, animation } = this.model;
    const handle = asset ? this.resources.assets.model(asset) : undefined;
    if (handle !== this.#copy?.handle) {
      this.#removeCopy();
      if (handle?.value) this.#copy = this.#build(handle.retain(), handle.value);
    }
    // A placeholder keeps its own look.
    this.#setMaterial(handle?.failed ? null : material);
    if (!this.#copy) return;
    const { root, meshes, poser } = this.#copy;
    root.visible = visible;
    for (const [mesh, own] of meshes) {
      mesh.material = this.#material ?? own;
      mesh.castShadow = castShadow;
    }
    poser.pose(animation);
  }

  dispose(): void {
    this.#removeCopy();
    this.#setMaterial(null);
  }

  #setMaterial(source: object | null): void {
    if (source === this.#source) return;
    const { materials } = this.resources;
    this.#material = source ? materials.acquire(source) : undefined;
    if (this.#source) materials.release(this.#source);
    this.#source = source;
  }

  #build(handle: Handle<ModelData>, data: ModelData): Copy {
    const root = clone(data.scene);
    const meshes: Copy["meshes"] = new Map();
    root.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      meshes.set(node, node.material);
      node.receiveShadow = true;
      // A skinned mesh's bounds are those of one pose only.
      if (node instanceof SkinnedMesh) node.frustumCulled = false;
    });
    this.parent.add(root);
    const onUnknown = (name: string): void => {
      const names = memo(reported, data, () => new Set());
      if (handle.failed || names.has(name)) return;
      names.add(name);
      const { assets } = this.resources;
      const known = data.clips.map((clip) => clip.name);
      const fault = hostFaults.unknownClip(name, known);
      assets.report(problemAt(assets.describe(this.model.asset), fault));
    };
    return { handle, root, meshes, poser: new Poser(root, data.clips, onUnknown) };
  }

  #removeCopy(): void {
    if (!this.#copy) return;
    const { root, meshes, handle } = this.#copy;
    this.#copy = undefined;
    root.removeFromParent();
    for (const mesh of meshes.keys()) if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
    handle.release();
  }
}
