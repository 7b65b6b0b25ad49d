// Calls to the game's own hooks, such as `afterLoad`.
import type { ClassBinding } from "../bindings/binding.js";
import { Origins } from "../data/origin.js";
import { problemAt, ReflectError, type Problem } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Where } from "../problems/path.js";
import type { Builder } from "./builder.js";

export type Bound = readonly [object, ClassBinding];

/** Where a problem of a live object is: at its row, if it was loaded, and else at its class. */
export function placeOf(self: object, { id }: ClassBinding): Where {
  const origin = Origins.get(self);
  return origin ? { $type: id, $id: origin.id } : id;
}

/** Calls a hook of the game's for each object, and refuses with all that threw. */
export function runHook(
  name: string,
  objects: Iterable<Bound>,
  hook: (self: object) => void,
): void {
  const problems: Problem[] = [];
  let cause: unknown;
  for (const [self, binding] of objects) {
    try {
      hook(self);
    } catch (error) {
      problems.push(problemAt(placeOf(self, binding), coreFaults.threw(name, error)));
      cause ??= error;
    }
  }
  if (problems.length > 0) throw new ReflectError(problems, { cause });
}

export function runAfterLoad(due: readonly Bound[], builder: Builder): void {
  runHook("afterLoad", builder.partsFirst?.(due) ?? due, (self) =>
    (self as { afterLoad(context: unknown): void }).afterLoad(builder.context),
  );
}
