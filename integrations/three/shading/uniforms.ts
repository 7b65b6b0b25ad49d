import {
  Color as ThreeColor,
  DataTexture,
  Euler,
  Matrix3,
  Matrix4,
  NoColorSpace,
  Quaternion,
  Vector2,
  Vector3,
  Vector4,
  type IUniform,
  type Texture,
} from "three";
import { memo, openView, type Field } from "../../../runtime/internal.js";
import { Color, Quat, Transform, Vec2, Vec3, Vec4, type Registry } from "../../../runtime/index.js";
import type { Assets } from "../assets/assets.js";
import type { Handle } from "../assets/handle.js";
import { copyColor } from "../convert.js";

/** A GLSL type, and a value that three.js can upload as that. */
type Typed = [type: string, value: unknown];

/** What a sampler reads while it has no texture, so that multiplying by it changes nothing. */
export const BLANK: Texture = /* @__PURE__ */ createBlank();

function createBlank(): Texture {
  const white = new DataTexture(new Uint8Array(4).fill(255), 1, 1);
  white.needsUpdate = true;
  return white;
}

/** The fields whose pictures hold numbers and not colours, by the names that three.js has for them. */
const DATA_MAP = /(alpha|ao|bump|displacement|metalness|normal|roughness)Map$/;

const dataTextures = new WeakMap<Texture, Texture>();

/** The same picture, read without the conversion from sRGB. It leaves the GPU with the original. */
function asData(texture: Texture): Texture {
  return memo(dataTextures, texture, () => {
    const copy = Object.assign(texture.clone(), { colorSpace: NoColorSpace });
    texture.addEventListener("dispose", () => copy.dispose());
    return copy;
  });
}

/** The uniforms of one marked object: one for each persistent field that GLSL has a type for. */
export class FieldUniforms {
  /** By the field's name. Each entry stays the same object, so materials may share it. */
  readonly values: Record<string, IUniform> = Object.create(null);
  /** The GLSL type of each, such as `vec3` or `float[4]`. */
  readonly types = new Map<string, string>();
  readonly #fields: readonly Field[];
  readonly #view: Record<string, unknown>;
  readonly #textures = new Map<string, Handle<Texture>>();

  constructor(
    registry: Registry,
    private readonly assets: Assets,
    object: object,
  ) {
    const binding = registry.require(object);
    this.#fields = binding.fields;
    this.#view = openView(binding, object);
  }

  /** Reads the fields again, and says whether a type changed, so that shaders need compiling. */
  update(): boolean {
    let retyped = false;
    for (const field of this.#fields) {
      const typed = this.#convert(field, this.#view[field.key]);
      // A field that has become unset keeps its last value, so the shader goes on compiling.
      if (!typed) continue;
      (this.values[field.key] ??= { value: null }).value = typed[1];
      retyped ||= this.types.get(field.key) !== typed[0];
      this.types.set(field.key, typed[0]);
    }
    return retyped;
  }

  dispose(): void {
    for (const handle of this.#textures.values()) handle.release();
    this.#textures.clear();
  }

  #convert({ key, descriptor, choice }: Field, value: unknown): Typed | undefined {
    if (descriptor.requestType === "ASSET") {
      if (descriptor.assetType !== "texture") return undefined;
      return ["sampler2D", this.#texture(key, value as string | null | undefined)];
    }
    if (choice) return ["int", [...choice.options.values()].indexOf(value as never)];
    const whole = descriptor.valueType.startsWith("LONG");
    if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return convertOne(value, whole);
    const items = Array.from(value as ArrayLike<unknown>, (item) => convertOne(item, whole));
    const type = items[0]?.[0];
    if (!type || items.some((item) => item?.[0] !== type)) return undefined;
    return [`${type}[${items.length}]`, items.map((item) => item![1])];
  }

  #texture(key: string, id: string | null | undefined): Texture {
    const handle = id ? this.assets.texture(id) : undefined;
    const earlier = this.#textures.get(key);
    if (handle !== earlier) {
      if (handle) this.#textures.set(key, handle.retain());
      else this.#textures.delete(key);
      earlier?.release();
    }
    if (!handle?.value) return BLANK;
    return DATA_MAP.test(key) ? asData(handle.value) : handle.value;
  }
}

function convertOne(value: unknown, whole: boolean): Typed | undefined {
  if (typeof value === "boolean") return ["bool", value];
  if (typeof value === "number") return [whole ? "int" : "float", value];
  if (typeof value === "bigint") return ["int", Number(value)];
  if (value instanceof Color) {
    const { r, g, b } = copyColor(new ThreeColor(), value);
    return ["vec4", new Vector4(r, g, b, value.a)];
  }
  if (value instanceof ThreeColor) return ["vec3", new Vector3().setFromColor(value)];
  if (isAny(value, [Vec2, Vector2])) return ["vec2", new Vector2().copy(value as Vec2)];
  if (isAny(value, [Vec3, Vector3, Euler])) return ["vec3", new Vector3().copy(value as Vec3)];
  if (isAny(value, [Vec4, Vector4, Quat, Quaternion])) {
    return ["vec4", new Vector4().copy(value as Vec4)];
  }
  if (value instanceof Matrix3) return ["mat3", value];
  if (value instanceof Matrix4) return ["mat4", value];
  if (!(value instanceof Transform)) return undefined;
  const { position, rotation: q, scale } = value;
  const turn = new Quaternion(q.x, q.y, q.z, q.w);
  const [at, size] = [new Vector3().copy(position), new Vector3().copy(scale)];
  return ["mat4", new Matrix4().compose(at, turn, size)];
}

function isAny(value: unknown, types: (new () => object)[]): boolean {
  return types.some((type) => value instanceof type);
}
