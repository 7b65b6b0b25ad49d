// The GLSL that surrounds what a class wrote.
import type { WebGLProgramParametersWithUniforms } from "three";

/** GLSL types by name. */
export type Types = ReadonlyMap<string, string>;

/** The default vertex shader. It handles skins and morph targets, so any material suits any model. */
export const MESH_VERTEX = `
#include <common>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
varying vec2 vUv;
varying vec3 vWorldPosition;
varying vec3 vWorldNormal;
void main() {
  #include <beginnormal_vertex>
  #include <morphnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  #include <morphtarget_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  vUv = uv;
  vWorldPosition = (modelMatrix * vec4(transformed, 1.0)).xyz;
  vWorldNormal = normalize((vec4(transformedNormal, 0.0) * viewMatrix).xyz);
}`;

export const SCREEN_VERTEX = `
varying vec2 vUv;
void main() {
  vUv = uv;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

export const PLACEHOLDER_FRAGMENT = "void main() { gl_FragColor = vec4(1.0, 0.0, 1.0, 1.0); }";

/** Keeps a surface shader's uniforms apart from those of three.js, such as `roughness`. */
export const FIELD_PREFIX = "field_";

const VARYINGS: Types = new Map([
  ["vUv", "vec2"],
  ["vWorldPosition", "vec3"],
  ["vWorldNormal", "vec3"],
]);

/** Matches a name where it is a variable, and not a member, a function or part of a longer name. */
function variable(name: string): RegExp {
  return new RegExp(`(?<![\\w.])${name.replaceAll("$", "\\$")}(?!\\w|\\s*\\()`, "g");
}

/** Puts before `source` a declaration of each name that it uses and does not declare itself. */
export function declare(source: string, types: Types, storage = "uniform"): string {
  const code = source.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, "");
  const own = code.match(/\b(?:uniform|varying|attribute)\s[^;]*;|^\s*in\s[^;()]*;/gm)?.join(" ");
  const lines = [...types]
    .filter(([name]) => variable(name).test(code) && !variable(name).test(own ?? ""))
    .map(([name, type]) => `${storage} ${type} ${name};\n`);
  return lines.join("") + source;
}

/**
 * A whole fragment shader. What it writes is linear, whether it draws to the canvas or a buffer. `outputs`
 * are the colours that follow `gl_FragColor`. WebGL draws nothing unless each is written, so they start black.
 */
export function fragment(source: string, types: Types, outputs: readonly string[] = []): string {
  const whole = declare(declare(source, types), VARYINGS, "varying");
  const converts = source.includes("<colorspace_fragment>");
  if (converts && outputs.length === 0) return whole;
  return `${outputs.map((name, at) => `layout(location = ${at + 1}) out vec4 ${name};\n`).join("")}#define main shade
${whole}
#undef main
void main() {
  ${outputs.map((name) => `${name} = vec4(0.0);`).join(" ")}
  shade();
  ${converts ? "" : "#include <tonemapping_fragment>\n#include <colorspace_fragment>"}
}`;
}

/** Has the standard material of three.js ask `source` what each point of the surface is like. */
export function insertSurface(
  shader: WebGLProgramParametersWithUniforms,
  source: string,
  types: Types,
): void {
  let code = declare(source, types);
  for (const name of types.keys()) code = code.replaceAll(variable(name), `${FIELD_PREFIX}$&`);
  const varyings = "varying vec2 surfaceUv; varying vec3 surfacePosition, surfaceNormal;";
  shader.vertexShader = `${varyings}\n${shader.vertexShader}`.replace(
    "#include <project_vertex>",
    `$&
    surfaceUv = uv;
    surfacePosition = (modelMatrix * vec4(transformed, 1.0)).xyz;
    surfaceNormal = (vec4(transformedNormal, 0.0) * viewMatrix).xyz;`,
  );
  const definitions = `${varyings}
    struct Surface {
      vec2 uv; vec3 position; vec3 normal;
      vec3 color; float alpha; vec3 emissive; float roughness; float metalness;
    };
    ${code}
    void main() {`;
  const call = `
    Surface point = Surface(surfaceUv, surfacePosition, normalize(surfaceNormal),
      diffuseColor.rgb, diffuseColor.a, totalEmissiveRadiance, roughnessFactor, metalnessFactor);
    surface(point);
    diffuseColor = vec4(point.color, point.alpha);
    totalEmissiveRadiance = point.emissive;
    roughnessFactor = point.roughness;
    metalnessFactor = point.metalness;
    #include <alphatest_fragment>
    $&`;
  shader.fragmentShader = shader.fragmentShader
    .replace("#include <lights_physical_fragment>", call)
    .replace("void main() {", () => definitions);
}

/**
 * Has the standard material read its normal map as glTF does. For a mesh without tangents three.js
 * derives them from the UVs, whose v runs down the picture, while the map's green points up it.
 */
export function orientNormalMap(shader: WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace(
    "#include <normal_fragment_maps>",
    `#if defined(USE_NORMALMAP_TANGENTSPACE) && !defined(USE_TANGENT)
      tbn[1] = -tbn[1];
    #endif
    $&`,
  );
}
