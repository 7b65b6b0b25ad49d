import type { Pipeline } from "../classes/documents.js";
import { hasHook } from "./guard.js";
import type { Tree } from "./tree.js";

/** Calls the hooks of a pipeline's stages. */
export class Stages {
  /** The initialised stages, each with the graphics that it was initialised with. */
  readonly #ready = new Map<object, unknown>();

  constructor(private readonly tree: Tree) {}

  render(pipeline: Pipeline | null, graphics: unknown, drawPlain?: (stage: object) => void): void {
    const { guard, world } = this.tree;
    const stages = pipeline?.stages.slice() ?? [];
    for (const [stage, earlier] of this.#ready) {
      if (stages.includes(stage) && earlier === graphics) continue;
      this.#ready.delete(stage);
      guard.call(stage, "cleanupRender", earlier, world);
    }
    for (const stage of stages) {
      if (!this.#ready.has(stage)) {
        this.#ready.set(stage, graphics);
        guard.call(stage, "initRender", graphics, world);
      }
      if (hasHook(stage, "renderFrame")) guard.call(stage, "renderFrame", graphics, world);
      else drawPlain?.(stage);
    }
  }
}
