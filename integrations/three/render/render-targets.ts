import {
  DepthTexture,
  FloatType,
  HalfFloatType,
  ShaderMaterial,
  UnsignedByteType,
  UnsignedIntType,
  WebGLRenderTarget,
  type TextureDataType,
} from "three";
import type { TargetSpec } from "../../../world/pipeline/internal.js";
import { SCREEN_VERTEX } from "../shading/glsl.js";

const TYPES: Record<string, TextureDataType> = {
  rgba8: UnsignedByteType,
  rgba16f: HalfFloatType,
  rgba32f: FloatType,
  depth24: UnsignedIntType,
  depth32f: FloatType,
};

export function createTarget({ colors, depth, multisampled }: TargetSpec): WebGLRenderTarget {
  // WebGL 2 does not promise several samples of 32-bit floats.
  const samples = multisampled && !colors.includes("rgba32f") ? 4 : 0;
  const target = new WebGLRenderTarget(1, 1, { samples, count: colors.length });
  target.textures.forEach((texture, at) => (texture.type = TYPES[colors[at]!]!));
  if (depth) target.depthTexture = new DepthTexture(1, 1, TYPES[depth]);
  return target;
}

/** Copies the uniform `frame` to each colour texture of a target that has `count`. */
export function createCopier(count: number): ShaderMaterial {
  const others = Array.from({ length: count - 1 }, (_, at) => at + 1);
  return new ShaderMaterial({
    uniforms: { frame: { value: null } },
    depthTest: false,
    depthWrite: false,
    vertexShader: SCREEN_VERTEX,
    fragmentShader: `uniform sampler2D frame;
      varying vec2 vUv;
      ${others.map((at) => `layout(location = ${at}) out vec4 copy${at};`).join("")}
      void main() { ${others.map((at) => `copy${at} = `).join("")}gl_FragColor = texture2D(frame, vUv); }`,
  });
}
