// Each marked field is a uniform of its name. The content has several materials of each class.
import { Color, material, persistent } from "reflectory";
import type { Shader } from "reflectory/three";

/** Facets that swell and glint: the sea, and the fountain. */
@material
export class Water implements Shader {
  @persistent deep = new Color(0.1, 0.2, 0.4);
  @persistent shallow = new Color(0.2, 0.4, 0.6);
  @persistent glint = new Color(0.9, 0.7, 0.7);
  @persistent({ min: 0.05, softMax: 5, unit: "m" }) facetSize = 1.5;
  @persistent({ min: 0, softMax: 4 }) speed = 1;

  readonly fragmentShader = `
    void main() {
      vec2 place = vWorldPosition.xz / facetSize;
      place += 0.16 * sin(place.yx * 1.7 + worldTime * speed * 0.6);
      place.x += place.y * 0.5;
      vec2 within = fract(place);
      vec2 facet = floor(place) + (within.x > within.y ? vec2(0.6, 0.3) : vec2(0.3, 0.6));
      float chance = fract(sin(dot(facet, vec2(12.9898, 78.233))) * 43758.5453);
      float swell = 0.5 + 0.28 * sin(facet.y * 0.9 + facet.x * 0.3 + worldTime * speed)
        + 0.22 * sin(chance * 40.0 + worldTime * speed * 1.3);
      vec3 color = mix(deep.rgb, shallow.rgb, swell);
      gl_FragColor = vec4(mix(color, glint.rgb, glint.a * smoothstep(0.88, 1.0, swell)), 1.0);
    }`;
}

/** Gives off light, in one colour at the model's origin and another 1 m out: flames, and gazes. */
@material
export class Glow implements Shader {
  @persistent inner = new Color(1, 0.9, 0.4);
  @persistent outer = new Color(1, 0.3, 0.1);
  @persistent({ min: 0, softMax: 5 }) brightness = 1;
  /** How far its top sways. */
  @persistent({ min: 0, softMax: 0.5, unit: "m" }) flicker = 0;

  readonly materialOptions = { transparent: true, depthWrite: false };

  readonly vertexShader = `
    varying float reach;
    void main() {
      reach = length(position);
      float phase = worldTime * 9.0 + modelMatrix[3].x + modelMatrix[3].z - position.y * 5.0;
      vec3 sway = vec3(sin(phase), 1.5 * sin(phase * 1.3 + position.x * 9.0), cos(phase * 0.7));
      vec3 place = position + sway * flicker * position.y;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
    }`;

  readonly fragmentShader = `
    varying float reach;
    void main() {
      vec4 color = mix(inner, outer, min(reach, 1.0));
      gl_FragColor = vec4(color.rgb * brightness, color.a);
    }`;
}
