import { Vector2, type Material, type WebGLRenderer } from "three";
import type { Registry } from "../../../runtime/index.js";
import { problemAt } from "../../../runtime/internal.js";
import type { Assets } from "../assets/assets.js";
import { hostFaults } from "../faults.js";
import { FIELD_PREFIX } from "./glsl.js";
import { Shaded, type Globals, type Workshop } from "./shaded.js";
import { FieldUniforms } from "./uniforms.js";

/** Makes one material of three.js for each `@material` or `@postProcess` object in use. */
export class Materials {
  readonly globals: Globals = {
    worldTime: { value: 0 },
    resolution: { value: new Vector2(1, 1) },
    frame: { value: null },
  };
  readonly #shaded = new Map<object, Shaded>();
  readonly #workshop: Workshop = { globals: this.globals, variants: new Map(), broken: new Set() };

  constructor(
    private readonly registry: Registry,
    private readonly assets: Assets,
  ) {}

  /** The object's material, which lives until each `acquire` has had its `release`. */
  acquire(object: object): Material {
    let shaded = this.#shaded.get(object);
    if (!shaded) {
      const { id, kind } = this.registry.require(object);
      const fields = new FieldUniforms(this.registry, this.assets, object);
      shaded = new Shaded(id, object, fields, this.#workshop, kind !== "material");
      this.#shaded.set(object, shaded);
    }
    shaded.users++;
    return shaded.material;
  }

  release(object: object): void {
    const shaded = this.#shaded.get(object);
    if (!shaded || --shaded.users > 0) return;
    this.#shaded.delete(object);
    shaded.dispose();
  }

  isBroken(object: object): boolean {
    return this.#shaded.get(object)?.broken ?? false;
  }

  /** Call it before each frame: it reads every field anew. `time` is in milliseconds. */
  update(time = 0): void {
    this.globals.worldTime.value = time / 1000;
    for (const shaded of this.#shaded.values()) shaded.update();
  }

  /** Reports the shaders that this renderer cannot compile. From the next frame they are magenta. */
  watch(renderer: WebGLRenderer): void {
    renderer.debug.onShaderError = (gl, program, vertex, fragment) => {
      const name = /^#define SHADER_NAME (.*)$/m.exec(gl.getShaderSource(vertex) ?? "")?.[1] ?? "";
      const errors = [...errorsOf(gl, vertex, "vertex"), ...errorsOf(gl, fragment, "fragment")];
      const log = errors.join("\n") || gl.getProgramInfoLog(program)?.replaceAll("\0", "").trim();
      this.#workshop.broken.add(name);
      for (const shaded of this.#shaded.values())
        if (shaded.material.name === name) shaded.compile();
      const path = name.replace(/ \d+$/, "");
      this.assets.report(problemAt(path, hostFaults.brokenShader(log)));
    };
  }

  dispose(): void {
    for (const shaded of this.#shaded.values()) shaded.dispose();
    this.#shaded.clear();
  }
}

/** Each with the text of its line, since the number counts what three.js and we put before it. */
function errorsOf(gl: WebGLRenderingContext, shader: WebGLShader, stage: string): string[] {
  const lines = gl.getShaderSource(shader)?.split("\n") ?? [];
  const errors = (gl.getShaderInfoLog(shader) ?? "").matchAll(/^ERROR: \d+:(\d+): (.*)$/gm);
  return Array.from(errors, ([, line, message]) => {
    const text = lines[Number(line) - 1]?.trim();
    return `${message}, in the ${stage} shader at \`${text}\``.replaceAll(FIELD_PREFIX, "");
  });
}
