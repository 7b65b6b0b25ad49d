// Small pictures of what each node of a pipeline draws. Only the editor imports this.
import { PerspectiveCamera, ShaderMaterial, WebGLRenderTarget, type Texture } from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import type { World } from "../../../world/index.js";
import { hasHook } from "../../../world/internal.js";
import { compile, SCREEN_NODE, type Port } from "../../../world/pipeline/internal.js";
import { SCREEN_VERTEX } from "../shading/glsl.js";
import type { Painter } from "./painter.js";

/** A colour is shown in sRGB without tone mapping. A depth is white at the camera, and half as bright at 10 m. */
const FRAGMENT = `
  #include <packing>
  uniform sampler2D picture;
  uniform bool isDepth, isPerspective;
  uniform float near, far;
  varying vec2 vUv;
  void main() {
    vec4 value = texture2D(picture, vec2(vUv.x, 1.0 - vUv.y));
    float z = isPerspective
      ? perspectiveDepthToViewZ(value.r, near, far)
      : orthographicDepthToViewZ(value.r, near, far);
    vec3 color = sRGBTransferOETF(clamp(value, 0.0, 1.0)).rgb;
    gl_FragColor = vec4(isDepth ? vec3(10.0 / (10.0 + abs(z))) : color, 1.0);
  }`;

export class Previews {
  readonly #target: WebGLRenderTarget;
  readonly #material = new ShaderMaterial({
    uniforms: Object.fromEntries(
      ["picture", "isDepth", "isPerspective", "near", "far"].map((name) => [name, { value: null }]),
    ),
    vertexShader: SCREEN_VERTEX,
    fragmentShader: FRAGMENT,
  });
  readonly #quad = new FullScreenQuad(this.#material);

  constructor(
    private readonly painter: Painter,
    width: number,
    height: number,
  ) {
    this.#target = new WebGLRenderTarget(width, height, { depthBuffer: false });
  }

  /**
   * Paints a frame, with the nodes that do not reach the screen too, and gives their outputs by the node's
   * key and the port's name. The screen's is "frame". A node that is left out for a fault has none.
   */
  paint(
    world: World,
    isWanted = (_key: string): boolean => true,
  ): Map<string, Map<string, ImageData>> {
    const { graph, plan: own } = world.stages.compile(world.pipeline);
    const plan = compile(graph, "all");
    const pictures = new Map<string, Map<string, ImageData>>();
    const show = (port: Port, texture: Texture): void => {
      const names = [port, ...(port === plan.screen ? [{ node: SCREEN_NODE, name: "frame" }] : [])];
      let image: ImageData | undefined;
      for (const { node, name } of names.filter((each) => isWanted(each.node))) {
        image ??= this.#shrink(port, texture);
        pictures.set(node, new Map(pictures.get(node)).set(name, image));
      }
    };
    this.painter.paint(world, { plan, show });
    // Cleaning up such a stage may undo what another has set up, so all start anew.
    const extra = plan.steps.slice(own.steps.length);
    if (extra.some(({ node }) => node.stage && hasHook(node.stage, "cleanupRender"))) {
      world.closeStages();
    }
    return pictures;
  }

  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }

  #shrink({ kind }: Port, picture: Texture): ImageData {
    const { renderer, camera } = this.painter;
    const { near, far } = camera;
    const [isDepth, isPerspective] = [kind === "depth", camera instanceof PerspectiveCamera];
    for (const [name, value] of Object.entries({ picture, isDepth, isPerspective, near, far })) {
      this.#material.uniforms[name]!.value = value;
    }
    const { width, height } = this.#target;
    const image = new ImageData(width, height);
    renderer.setRenderTarget(this.#target);
    this.#quad.render(renderer);
    renderer.readRenderTargetPixels(this.#target, 0, 0, width, height, image.data);
    return image;
  }
}
