import type { Problem, Registry } from "../../runtime/index.js";
import { coreFaults, problemAt, quote, type Fault } from "../../runtime/internal.js";
import { Entity, entityOf } from "../classes/entity.js";

type Hooks = Record<string, ((...given: unknown[]) => unknown) | undefined>;

export type Report = (problem: Problem, cause?: unknown) => void;

export function hasHook(object: object, hook: string): boolean {
  return typeof (object as Hooks)[hook] === "function";
}

/** Calls the game's hooks, and reports what they throw instead of letting it reach the world. */
export class Guard {
  /** The last message for each object and topic, so a hook that fails every step is reported once. */
  readonly #said = new WeakMap<object, Map<string, string>>();

  constructor(
    private readonly registry: Registry,
    private readonly report: Report,
  ) {}

  /** Gives the hook's result: `undefined` if there is no such hook, and `false` if it threw. */
  call(object: object, hook: string, ...given: unknown[]): unknown {
    if (!hasHook(object, hook)) return undefined;
    try {
      const result = (object as Hooks)[hook]!(...given);
      if (result instanceof Promise)
        result.catch((error) => this.#threw(object, hook, given, error));
      return result;
    } catch (error) {
      this.#threw(object, hook, given, error);
      return false;
    }
  }

  complain(object: object, topic: string, fault: Fault, at?: Entity | null, cause?: unknown): void {
    const said = this.#said.get(object) ?? new Map<string, string>();
    const message = String(fault);
    if (said.get(topic) === message) return;
    this.#said.set(object, said.set(topic, message));
    const entity = at ?? entityOf(object);
    const name = this.registry.of(object)?.id ?? object.constructor.name;
    this.report(problemAt(entity ? `${name} on ${quote(entity.name)}` : name, fault), cause);
  }

  #threw(object: object, hook: string, [first]: unknown[], error: unknown): void {
    // An action's context names its entity, and most other hooks are given theirs.
    const at = (first as { entity?: Entity } | undefined)?.entity ?? first;
    const entity = at instanceof Entity ? at : undefined;
    this.complain(object, hook, coreFaults.threw(hook, error), entity, error);
  }
}
