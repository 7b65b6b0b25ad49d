// Shares render targets among the outputs of a plan. A host says what a target is.
import type { Plan, Step } from "./compile.js";
import { isBackground, type Port } from "./graph.js";

export interface TargetSpec {
  scale: number;
  /** The format of each colour texture. */
  colors: readonly string[];
  /** The format of the depth texture, if a step reads it. */
  depth: string | undefined;
  multisampled: boolean;
}

export interface Slot<Target> {
  readonly spec: TargetSpec;
  readonly target: Target;
  /** The reads of its textures that are still to come in this frame. At 0 it is free. */
  users: number;
}

/** What a step draws to. One without a colour output still needs a texture to draw to. */
export function specOf({ node: { outputs } }: Step, { reads }: Plan): TargetSpec {
  const drawn = outputs.filter((port) => port.kind === "color" && !isBackground(port));
  const colors = drawn.flatMap(({ format }) => format ?? []);
  return {
    scale: outputs[0]?.scale ?? 1,
    colors: colors.length > 0 ? colors : ["rgba8"],
    depth: outputs.find((port) => port.kind === "depth" && reads.has(port))?.format,
    multisampled: false,
  };
}

/** Whether a target has all that a step wants to draw. It may have more samples, or a depth texture too. */
export function fits(spec: TargetSpec, wanted: TargetSpec): boolean {
  const hasDepth = wanted.depth === undefined || spec.depth === wanted.depth;
  return hasDepth && spec.scale === wanted.scale && spec.colors.join() === wanted.colors.join();
}

/** Each frame of a plan takes the same targets in the same order, so only its first creates any. */
export class Targets<Target> {
  #slots: Slot<Target>[] = [];
  readonly #taken = new Set<Slot<Target>>();
  readonly #outputs = new Map<Port, Slot<Target>>();

  constructor(
    private readonly create: (spec: TargetSpec) => Target,
    private readonly free: (target: Target) => void,
  ) {}

  startFrame(): void {
    for (const slot of this.#slots) slot.users = 0;
    this.#taken.clear();
    this.#outputs.clear();
  }

  /** A free target, with the caller as its one user. */
  take(spec: TargetSpec): Slot<Target> {
    const isFree = ({ users, spec: its }: Slot<Target>): boolean =>
      users === 0 && fits(its, spec) && its.multisampled === spec.multisampled;
    let slot = this.#slots.find(isFree);
    if (!slot) this.#slots.push((slot = { spec, target: this.create(spec), users: 0 }));
    slot.users = 1;
    this.#taken.add(slot);
    return slot;
  }

  /** Where an output is. Each step that reads it is one of the slot's users, until it calls `release`. */
  slotOf(output: Port): Slot<Target> | undefined {
    return this.#outputs.get(output);
  }

  release(slot: Slot<Target>): void {
    slot.users--;
  }

  /** Keeps a slot from being taken until each of these outputs has been read for the last time. */
  hold(slot: Slot<Target>, outputs: readonly Port[], { reads }: Plan): void {
    for (const output of outputs) {
      this.#outputs.set(output, slot);
      slot.users += reads.get(output) ?? 0;
    }
  }

  /** Frees the targets that this frame has not taken. */
  trim(): void {
    for (const slot of this.#slots) if (!this.#taken.has(slot)) this.free(slot.target);
    this.#slots = this.#slots.filter((slot) => this.#taken.has(slot));
  }

  dispose(): void {
    this.startFrame();
    this.trim();
  }
}
