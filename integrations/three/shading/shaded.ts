import {
  Color,
  MeshStandardMaterial,
  ShaderMaterial,
  Texture,
  Vector3,
  Vector4,
  type IUniform,
  type Material,
  type MaterialParameters,
} from "three";
import {
  declare,
  FIELD_PREFIX,
  fragment,
  insertSurface,
  MESH_VERTEX,
  PLACEHOLDER_FRAGMENT,
  SCREEN_VERTEX,
  type Types,
} from "./glsl.js";
import { BLANK, type FieldUniforms } from "./uniforms.js";

/** For a `@material` or `@postProcess` class. Its persistent fields are the shaders' uniforms. */
export interface Shader {
  /** GLSL with `void surface(inout Surface s)`, for a material that has light and shadow. */
  readonly surfaceShader?: string;
  /** GLSL with `void main()`, which writes a linear colour to `gl_FragColor`. */
  readonly fragmentShader?: string;
  /** Goes with `fragmentShader`. The default gives `vUv`, `vWorldPosition` and `vWorldNormal`. */
  readonly vertexShader?: string;
  /** Such as `transparent`, `side` and `blending`. */
  readonly materialOptions?: MaterialParameters;
}

/** The uniforms that the host gives every shader. */
export type Globals = Record<"worldTime" | "resolution" | "frame", IUniform>;

const GLOBAL_TYPES = { worldTime: "float", resolution: "vec2", frame: "sampler2D" };

/** One marked object as a material of three.js, which stays the same object as its values change. */
export class Shaded {
  readonly material: Material;
  /** Its shader did not compile, and it draws the placeholder. */
  broken = false;
  users = 0;

  constructor(
    name: string,
    private readonly source: Shader,
    private readonly fields: FieldUniforms,
    private readonly globals: Globals,
    private readonly fullScreen: boolean,
  ) {
    const whole = fullScreen || source.fragmentShader !== undefined;
    this.material = whole ? new ShaderMaterial() : new MeshStandardMaterial();
    if (fullScreen) this.material.depthTest = this.material.depthWrite = false;
    this.material.setValues({ ...source.materialOptions, name });
    fields.update();
    this.#compile();
    this.update();
  }

  update(): void {
    if (this.fields.update()) {
      this.broken = false;
      this.#compile();
    }
    const { material, source } = this;
    if (material instanceof MeshStandardMaterial && source.surfaceShader === undefined) {
      assignProperties(material, this.fields.values);
    }
  }

  fail(): void {
    this.broken = true;
    this.#compile();
  }

  dispose(): void {
    this.material.dispose();
    this.fields.dispose();
  }

  #compile(): void {
    const { material, source, broken } = this;
    const types: Types = new Map([...Object.entries(GLOBAL_TYPES), ...this.fields.types]);
    const uniforms = { ...this.globals, ...this.fields.values };
    // three.js looks at `uniforms` only when it has no program for the material.
    if (!broken) material.dispose();
    material.needsUpdate = true;
    if (material instanceof ShaderMaterial) {
      const standard = this.fullScreen ? SCREEN_VERTEX : MESH_VERTEX;
      const own = broken ? undefined : source;
      material.uniforms = uniforms;
      material.vertexShader = own?.vertexShader ? declare(own.vertexShader, types) : standard;
      material.fragmentShader = fragment(own?.fragmentShader ?? PLACEHOLDER_FRAGMENT, types);
    } else if (source.surfaceShader !== undefined) {
      const code = source.surfaceShader;
      const key = JSON.stringify([material.name, broken, code, ...types]);
      material.customProgramCacheKey = () => key;
      material.onBeforeCompile = (shader) => {
        if (broken) shader.fragmentShader = PLACEHOLDER_FRAGMENT;
        else insertSurface(shader, code, types);
        for (const [name, uniform] of Object.entries(uniforms)) {
          shader.uniforms[FIELD_PREFIX + name] = uniform;
        }
      };
    }
  }
}

/** A class without a shader sets those properties of the standard material that its fields name. */
function assignProperties(material: MeshStandardMaterial, values: Record<string, IUniform>): void {
  const properties = material as unknown as Record<string, unknown>;
  for (const [key, { value }] of Object.entries(values)) {
    const now = properties[key];
    if (now instanceof Color && (value instanceof Vector4 || value instanceof Vector3)) {
      now.setRGB(value.x, value.y, value.z);
    } else if (value instanceof Texture && /^map$|Map$/.test(key) && key in material) {
      const map = value === BLANK ? null : value;
      if ((now === null) !== (map === null)) material.needsUpdate = true;
      properties[key] = map;
    } else if (typeof now === typeof value && typeof now !== "object" && now !== value) {
      if (["id", "version"].includes(key)) continue;
      properties[key] = value;
      if (typeof value === "boolean") material.needsUpdate = true;
    }
  }
}
