import { Vector2, type IUniform, type Material, type Texture, type WebGLRenderer } from "three";
import type { Registry } from "../../../runtime/index.js";
import { memo, portsOf, problemAt } from "../../../runtime/internal.js";
import type { Assets } from "../assets/assets.js";
import { hostFaults } from "../faults.js";
import { FIELD_PREFIX } from "./glsl.js";
import { LiveMaterial } from "./live-material.js";
import { FieldUniforms } from "./uniforms.js";

/** Makes one material of three.js for each `@material` or `@postProcess` object in use. */
export class Materials {
  /** The uniforms that the host gives every shader. */
  readonly globals: Record<"worldTime" | "resolution" | "frame", IUniform> = {
    worldTime: { value: 0 },
    resolution: { value: new Vector2(1, 1) },
    frame: { value: null },
  };
  /** A number for each shader source that was compiled. A material's name is the class id and this. */
  readonly variants = new Map<string, number>();
  /** The materials, by name, that did not compile. three.js reports a shared program only once. */
  readonly broken = new Set<string>();
  readonly #live = new Map<object, LiveMaterial>();

  constructor(
    private readonly registry: Registry,
    private readonly assets: Assets,
  ) {}

  /** The object's material, which lives until each `acquire` has had its `release`. */
  acquire(object: object): Material {
    const live = memo(this.#live, object, () => {
      const binding = this.registry.require(object);
      const { id, kind } = binding;
      const fields = new FieldUniforms(this.registry, this.assets, object);
      return new LiveMaterial(id, object, fields, this, kind !== "material", portsOf(binding));
    });
    live.users++;
    return live.material;
  }

  release(object: object): void {
    const live = this.#live.get(object);
    if (!live || --live.users > 0) return;
    this.#live.delete(object);
    live.dispose();
  }

  isBroken(object: object): boolean {
    return this.#live.get(object)?.broken ?? false;
  }

  /** Calls `draw` while a stage's shader has its inputs. Each that `others` does not name is `frame`. */
  withInputs(
    stage: object,
    frame: Texture | null,
    others: ReadonlyMap<string, { texture: Texture | null }>,
    { near, far }: { near: number; far: number },
    draw: () => void,
  ): void {
    const { inputs } = this.#live.get(stage)!;
    for (const name in inputs)
      inputs[name]!.value = (others.get(name) ?? { texture: frame }).texture;
    if (inputs.cameraNear) [inputs.cameraNear.value, inputs.cameraFar!.value] = [near, far];
    this.globals.frame.value = frame;
    draw();
    this.globals.frame.value = null;
  }

  /** Call it before each frame: it reads every field anew. `time` is in milliseconds. */
  update(time = 0): void {
    this.globals.worldTime.value = time / 1000;
    for (const live of this.#live.values()) live.update();
  }

  /** Reports the shaders that this renderer cannot compile. From the next frame they are magenta. */
  watch(renderer: WebGLRenderer): void {
    renderer.debug.onShaderError = (gl, program, vertex, fragment) => {
      const name = /^#define SHADER_NAME (.*)$/m.exec(gl.getShaderSource(vertex) ?? "")?.[1] ?? "";
      const errors = [...errorsOf(gl, vertex, "vertex"), ...errorsOf(gl, fragment, "fragment")];
      const log = errors.join("\n") || gl.getProgramInfoLog(program)?.replaceAll("\0", "").trim();
      this.broken.add(name);
      for (const live of this.#live.values()) if (live.material.name === name) live.compile();
      const path = name.replace(/ \d+$/, "");
      this.assets.report(problemAt(path, hostFaults.brokenShader(log)));
    };
  }

  dispose(): void {
    for (const live of this.#live.values()) live.dispose();
    this.#live.clear();
  }
}

/** A shader's errors. Each quotes its line, since line numbers include the code put before it. */
function errorsOf(gl: WebGLRenderingContext, shader: WebGLShader, stage: string): string[] {
  const lines = gl.getShaderSource(shader)?.split("\n") ?? [];
  const errors = (gl.getShaderInfoLog(shader) ?? "").matchAll(/^ERROR: \d+:(\d+): (.*)$/gm);
  return Array.from(errors, ([, line, message]) => {
    const text = lines[Number(line) - 1]?.trim();
    return `${message}, in the ${stage} shader at \`${text}\``.replaceAll(FIELD_PREFIX, "");
  });
}
