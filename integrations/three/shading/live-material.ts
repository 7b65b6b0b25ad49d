import {
  AlwaysDepth,
  Color,
  MeshStandardMaterial,
  ShaderMaterial,
  Texture,
  Vector3,
  Vector4,
  type IUniform,
  type Material,
  type MeshStandardMaterialParameters,
} from "three";
import type { Ports } from "../../../runtime/internal.js";
import {
  declare,
  FIELD_PREFIX,
  fragment,
  insertSurface,
  MESH_VERTEX,
  orientNormalMap,
  PLACEHOLDER_FRAGMENT,
  SCREEN_VERTEX,
  type Types,
} from "./glsl.js";
import type { Materials } from "./materials.js";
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
  readonly materialOptions?: MeshStandardMaterialParameters;
}

/** The GLSL types of `Materials.globals`. */
const GLOBAL_TYPES = { worldTime: "float", resolution: "vec2", frame: "sampler2D" };

/** One marked object as a material of three.js, which stays the same object as its values change. */
export class LiveMaterial {
  readonly material: Material;
  /** Whether the shader did not compile, so that the placeholder is drawn. */
  broken = false;
  users = 0;
  /** A stage's inputs, with `cameraNear` and `cameraFar` if one of them is a depth. */
  readonly inputs: Record<string, IUniform> = Object.create(null);
  readonly #inputTypes = new Map<string, string>();

  constructor(
    private readonly id: string,
    private readonly source: Shader,
    private readonly fields: FieldUniforms,
    private readonly shared: Materials,
    private readonly fullScreen: boolean,
    private readonly ports: Required<Ports>,
  ) {
    for (const [name, { kind }] of fullScreen ? Object.entries(ports.inputs) : []) {
      this.#inputTypes.set(name, "sampler2D");
      if (kind === "depth") this.#inputTypes.set("cameraNear", "float").set("cameraFar", "float");
    }
    for (const name of this.#inputTypes.keys()) this.inputs[name] = { value: null };
    const whole = fullScreen || source.fragmentShader !== undefined;
    this.material = whole ? new ShaderMaterial() : new MeshStandardMaterial();
    if (fullScreen) {
      // WebGL writes no depth without a test.
      const writes = Object.values(ports.outputs).some(({ kind }) => kind === "depth");
      this.material.setValues({ depthTest: writes, depthWrite: writes });
      if (writes) this.material.depthFunc = AlwaysDepth;
    }
    this.material.setValues(source.materialOptions);
    fields.update();
    this.compile();
    this.update();
  }

  update(): void {
    const { material, source } = this;
    if (this.fields.update()) {
      // three.js looks for new uniforms only when it has no program for the material.
      material.dispose();
      this.compile();
    }
    if (material instanceof MeshStandardMaterial && source.surfaceShader === undefined) {
      assignProperties(material, this.fields.values);
    }
  }

  dispose(): void {
    this.material.dispose();
    this.fields.dispose();
  }

  /** Has three.js compile the shader at the next draw: as written, or the placeholder if that failed. */
  compile(): void {
    const { material, source, id } = this;
    const { globals, variants } = this.shared;
    const types: Types = new Map([
      ...Object.entries(GLOBAL_TYPES),
      ...this.#inputTypes,
      ...this.fields.types,
    ]);
    const uniforms = { ...globals, ...this.inputs, ...this.fields.values };
    const { surfaceShader, vertexShader, fragmentShader } = source;
    const text = JSON.stringify([id, surfaceShader, vertexShader, fragmentShader, ...types]);
    if (!variants.has(text)) variants.set(text, variants.size);
    material.name = `${id} ${variants.get(text)}`;
    const broken = (this.broken = this.shared.broken.has(material.name));
    const key = `${material.name} ${broken}`;
    material.customProgramCacheKey = () => key;
    material.needsUpdate = true;
    if (material instanceof ShaderMaterial) {
      const standard = this.fullScreen ? SCREEN_VERTEX : MESH_VERTEX;
      const own = broken ? undefined : source;
      material.uniforms = uniforms;
      material.vertexShader = own?.vertexShader ? declare(own.vertexShader, types) : standard;
      const colors = Object.entries(this.ports.outputs).filter(([, { kind }]) => kind !== "depth");
      const outputs = colors.slice(1).map(([name]) => name);
      material.fragmentShader = fragment(
        own?.fragmentShader ?? PLACEHOLDER_FRAGMENT,
        types,
        outputs,
      );
    } else if (surfaceShader !== undefined) {
      material.onBeforeCompile = (shader) => {
        if (broken) shader.fragmentShader = PLACEHOLDER_FRAGMENT;
        else insertSurface(shader, surfaceShader, types);
        for (const [name, uniform] of Object.entries(uniforms)) {
          shader.uniforms[FIELD_PREFIX + name] = uniform;
        }
      };
    } else if (types.has("normalMap")) material.onBeforeCompile = orientNormalMap;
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
