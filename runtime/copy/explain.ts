import type { Registry } from "../bindings/registry.js";
import { ReflectError, type Problem } from "../error.js";
import { collectInvalid } from "../problems/core-faults.js";
import { Writer } from "../save/writer.js";

/** Throws what is wrong with the fields of `objects`, or else `error`, which their copying threw. */
export function explain(registry: Registry, objects: Iterable<unknown>, error: unknown): never {
  const problems: Problem[] = [];
  for (const self of objects) {
    const binding = registry.require(self);
    collectInvalid(new Writer(registry).fields(self as object, binding), [binding.id], problems);
  }
  throw problems.length > 0 ? new ReflectError(problems) : error;
}
