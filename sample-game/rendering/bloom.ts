// Bloom is a branch of the pipeline: what is bright is blurred at half size, and added to the picture.
import { persistent, postProcess } from "reflectory";
import type { Shader } from "reflectory/three";

/** Keeps the light that is above a threshold. */
@postProcess({ outputs: { frame: { scale: 0.5 } } })
export class BrightPass implements Shader {
  /** In linear light, where 1 is white. */
  @persistent({ min: 0, softMax: 2, step: 0.05 }) threshold = 0.8;

  readonly fragmentShader = `
    void main() {
      vec3 color = texture2D(frame, vUv).rgb;
      float peak = max(color.r, max(color.g, color.b));
      gl_FragColor = vec4(color * max(peak - threshold, 0.0) / max(peak, 0.001), 1.0);
    }`;
}

/** A Gaussian blur, at half the screen's size. */
@postProcess({ outputs: { frame: { scale: 0.5 } } })
export class Blur implements Shader {
  /** How far it reaches, as a share of the picture's height. */
  @persistent({ min: 0, max: 0.05, step: 0.005 }) radius = 0.02;

  readonly fragmentShader = `
    void main() {
      vec2 stride = radius / 3.0 * vec2(resolution.y / resolution.x, 1.0);
      vec4 sum = vec4(0.0);
      for (float x = -3.0; x <= 3.0; x++) {
        for (float y = -3.0; y <= 3.0; y++) {
          float weight = exp(-(x * x + y * y) / 5.0);
          sum += weight * vec4(texture2D(frame, vUv + vec2(x, y) * stride).rgb, 1.0);
        }
      }
      gl_FragColor = vec4(sum.rgb / sum.a, 1.0);
    }`;
}

/** Adds one picture to another. */
@postProcess({ inputs: { base: {}, glow: {} } })
export class Combine implements Shader {
  @persistent({ min: 0, softMax: 3, step: 0.1 }) strength = 1;

  readonly fragmentShader = `
    void main() {
      gl_FragColor = vec4(texture2D(base, vUv).rgb + strength * texture2D(glow, vUv).rgb, 1.0);
    }`;
}
