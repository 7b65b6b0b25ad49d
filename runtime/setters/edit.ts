import type { Field } from "../bindings/field.js";
import type { Fields } from "../data/data.js";
import type { Problem } from "../error.js";
import type { Builder } from "../load/builder.js";
import { createDraft } from "./classes.js";
import { keep, refuseThrown, reportMissed } from "./findings.js";
import { createGoals, Goal, goalOfKeeping } from "./goal.js";
import { runWaiting } from "./order.js";

/**
 * Gives `fields` of a live object their `values`, in whatever order lets them all hold. A setter may
 * still change what it is given, as this is an edit. What is then to be kept is kept for `values`.
 * @throws {ReflectError} if a setter threw. The fields have then been put back.
 */
export function edit(
  { registry, keepsChanged }: Builder,
  self: object,
  fields: readonly Field[],
  values: Fields,
  putBackFields: () => void,
): void {
  const binding = registry.require(self);
  const before = goalOfKeeping(createGoals(registry), self, binding, binding.fields)?.guard();
  const goals = createGoals(registry);
  const goal = new Goal(goals, self, binding, fields, Object.assign(createDraft(binding), values));
  goal.guard().start();
  runWaiting(goals, goal);
  const problems: Problem[] = [];
  if (goal.errors?.size) {
    reportMissed([goal], goals, [{ members: [], problems }]);
    putBackFields();
    before?.repair();
  }
  refuseThrown(problems);
  for (const [field] of keepsChanged ? goal.differences(true) : []) {
    keep(registry, goal, field, values);
  }
}
