import type { Pipeline } from "../classes/documents.js";
import { compile, type Plan } from "../pipeline/compile.js";
import type { Graph } from "../pipeline/graph.js";
import { liveGraph } from "../pipeline/read.js";
import { hasHook } from "./guard.js";
import type { Tree } from "./tree.js";

/** All that a pipeline's graph is made of. A game may change any of it between two frames. */
function partsOf(pipeline: Pipeline | null): unknown[] {
  const parts: unknown[] = [pipeline, ...(pipeline?.stages ?? [])];
  for (const { from, output, to, input, fromChain } of pipeline?.connections ?? []) {
    parts.push(output, from, input, to, fromChain);
  }
  return parts;
}

/** Calls the hooks of a pipeline's stages. */
export class Stages {
  /** The initialised stages, each with the graphics that it was initialised with. */
  readonly #ready = new Map<object, unknown>();
  #compiled: { parts: unknown[]; graph: Graph; plan: Plan } | undefined;

  constructor(private readonly tree: Tree) {}

  /** The pipeline as it is now. It is compiled, and its faults are reported, only when it has changed. */
  compile(pipeline: Pipeline | null): { graph: Graph; plan: Plan } {
    const [parts, known] = [partsOf(pipeline), this.#compiled];
    if (known?.parts.length === parts.length && known.parts.every((it, at) => it === parts[at])) {
      return known;
    }
    const { guard, world } = this.tree;
    const graph = liveGraph(world.game.content.registry, pipeline);
    for (const { node, fault, isError } of graph.faults) {
      const { stage, missing } = graph.nodes.get(node)!;
      // To take a stage out of `stages` is how a game turns it off.
      const isOff = stage && missing === "stage";
      if (isError && !isOff) guard.complain(stage ?? pipeline!, String(fault), fault);
    }
    this.#compiled = { parts, graph, plan: compile(graph) };
    return this.#compiled;
  }

  render(pipeline: Pipeline | null, graphics: unknown, drawPlain?: (stage: object) => void): void {
    const { plan } = this.compile(pipeline);
    this.cleanUp(plan, graphics);
    for (const { node } of plan.steps) if (node.stage) this.run(node.stage, graphics, drawPlain);
  }

  /** Cleans up each stage that the plan lacks, or that was initialised with other graphics. */
  cleanUp(plan?: Plan, graphics?: unknown): void {
    const { guard, world } = this.tree;
    const stages = new Set(plan?.steps.map(({ node }) => node.stage));
    for (const [stage, earlier] of this.#ready) {
      if (stages.has(stage) && earlier === graphics) continue;
      this.#ready.delete(stage);
      guard.call(stage, "cleanupRender", earlier, world);
    }
  }

  run(stage: object, graphics: unknown, drawPlain?: (stage: object) => void): void {
    const { guard, world, running } = this.tree;
    if (!running) return;
    if (!this.#ready.has(stage)) {
      this.#ready.set(stage, graphics);
      guard.call(stage, "initRender", graphics, world);
    }
    if (hasHook(stage, "renderFrame")) guard.call(stage, "renderFrame", graphics, world);
    else drawPlain?.(stage);
  }
}
