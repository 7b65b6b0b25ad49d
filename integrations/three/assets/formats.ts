// How each type of asset is decoded, and what stands in for one that cannot be.
import {
  BoxGeometry,
  DataTexture,
  Group,
  LoaderUtils,
  LoadingManager,
  Mesh,
  MeshBasicMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  type AnimationClip,
  type Material,
  type Object3D,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { AssetFormat } from "./handle.js";
import { drawSvg, isSvg } from "./svg.js";

export interface ModelData {
  /** Shared by all users of the model. Show a copy, made by `SkeletonUtils.clone`. */
  scene: Object3D;
  clips: readonly AnimationClip[];
}

export const MODEL: AssetFormat<ModelData> = {
  type: "model",
  async decode(bytes, url) {
    // The loader skips a picture that fails, which would silently leave the model untextured.
    let lost: string | undefined;
    const manager = new LoadingManager(undefined, undefined, (part) => (lost = part));
    const folder = LoaderUtils.extractUrlBase(url);
    const { scene, animations } = await new GLTFLoader(manager).parseAsync(bytes, folder);
    if (lost)
      throw new Error(`${/^(blob|data):/.test(lost) ? "A picture in it" : lost} is unreadable`);
    if (!scene) throw new Error("It has no scene");
    scene.traverse((node) => {
      // Tracks address an unnamed node by its uuid, which a copy does not share.
      node.name ||= node.uuid;
      // The file's own materials can do without normals, but one that replaces them cannot.
      const geometry = node instanceof Mesh ? node.geometry : undefined;
      if (geometry && !geometry.hasAttribute("normal")) geometry.computeVertexNormals();
    });
    return { scene, clips: animations };
  },
  placeholder() {
    const box = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ map: chequer() }));
    return { scene: new Group().add(box), clips: [] };
  },
  evict({ scene }) {
    scene.traverse((node) => (node as Partial<Mesh>).geometry?.dispose());
    for (const material of materialsOf(scene)) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    }
  },
  // Materials outlast eviction: they are small, and compiling one again would drop frames.
  dispose({ scene }) {
    for (const material of materialsOf(scene)) material.dispose();
  },
};

export const TEXTURE: AssetFormat<Texture> = {
  type: "texture",
  async decode(bytes) {
    const options = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
    const source = isSvg(bytes) ? await drawSvg(bytes) : new Blob([bytes]);
    const texture = new Texture(await createImageBitmap(source, options));
    // As in glTF, 0, 0 is the top left, so a picture fits a model as the model's own would.
    texture.flipY = false;
    return asColorTexture(texture);
  },
  placeholder: chequer,
  evict: (texture) => texture.dispose(),
};

let fonts = 0;

/** `null` is the placeholder: the page's own font. */
export const FONT: AssetFormat<FontFace | null> = {
  type: "font",
  async decode(bytes) {
    const face = await new FontFace(`reflectory-font-${++fonts}`, bytes).load();
    document.fonts.add(face);
    return face;
  },
  placeholder: () => null,
  dispose: (face) => face && document.fonts.delete(face),
};

/** `null` is the placeholder: silence. */
export const SOUND: AssetFormat<AudioBuffer | null> = {
  type: "sound",
  // A buffer plays in any context, and an offline one needs neither a device nor a gesture.
  decode: (bytes) => new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes),
  placeholder: () => null,
};

/** Magenta and black, four squares a side. */
function chequer(): Texture {
  const pixels = Array.from({ length: 16 }, (_, at) =>
    (at + (at >> 2)) % 2 ? [0, 0, 0, 255] : [255, 0, 255, 255],
  );
  return asColorTexture(new DataTexture(new Uint8Array(pixels.flat()), 4, 4));
}

function asColorTexture(texture: Texture): Texture {
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

function materialsOf(root: Object3D): Material[] {
  const all: Material[] = [];
  root.traverse((node) => all.push(...[(node as Partial<Mesh>).material ?? []].flat()));
  return all;
}
