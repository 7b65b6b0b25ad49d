// Gives drafted objects their values: plain fields at once, and setters after those of all that they may read.
import { isStruct, openView } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import { postOrder } from "../data/post-order.js";
import { rawOf } from "../data/raw.js";
import { addParts, fieldsWithParts } from "../load/parts.js";
import { reachesOut } from "./classes.js";
import { goalOfKeeping, type Goal, type Goals } from "./goal.js";

/** What a load or a copy has made or filled, beside the drafted objects. */
export interface Loaded {
  members(): Iterable<object>;
  /** Those of an object's fields that the file has. */
  fieldsOf(self: object): readonly Field[];
}

function partsIn({ registry }: Goals, goal: Goal, { key }: Field): object[] {
  return addParts(registry, goal.values[key], []);
}

/**
 * In a cycle, an object's turn comes before that of one it refers to. That one's setters of numbers, text
 * and the like then run early: all if a setter is given the object, and else those that come first anyway.
 */
function runEarly(goals: Goals, goal: Goal, isGiven: boolean): void {
  let isBlocked = false;
  goal.waiting = goal.waiting.filter((field) => {
    const waits = isBlocked || partsIn(goals, goal, field).length > 0;
    if (!waits) goal.assign(field);
    isBlocked = waits && !isGiven;
    return waits;
  });
}

/** Runs the setters of an object that have not run yet, and again those that need it. */
export function runWaiting(goals: Goals, goal: Goal): void {
  for (const field of goal.waiting.length > 0 ? fieldsWithParts(goal.binding) : []) {
    for (const part of partsIn(goals, goal, field)) {
      const other = goals.byObject.get(part);
      if (other?.waiting.length && other !== goal) runEarly(goals, other, field.accessor);
    }
  }
  for (const field of goal.waiting) goal.assign(field);
  goal.waiting = [];
  goal.repair();
}

/** Gives the goals that must still hold once all setters have run, parts before their owners. */
export function assignDrafts(goals: Goals, drafted: readonly Goal[], loaded: Loaded): Goal[] {
  const { registry, byObject } = goals;
  let members: Set<object> | undefined;
  const partsOf = (self: object): object[] => {
    const binding = registry.of(self)!;
    const [structs, targets]: [object[], object[]] = [[], []];
    const fields = loaded.fieldsOf(self);
    try {
      const values = byObject.get(self)?.values ?? openView(binding, self);
      for (const field of fieldsWithParts(binding)) {
        if (fields !== binding.fields && !fields.includes(field)) continue;
        for (const part of addParts(registry, values[field.key], [])) {
          if (isStruct(registry.of(part)!)) structs.push(part);
          else if (byObject.has(part) || (members ??= new Set(loaded.members())).has(part)) {
            targets.push(part);
          }
        }
      }
    } catch {
      // A getter that throws, as one may before `afterLoad`, tells nothing.
    }
    return structs.concat(targets);
  };

  // A setter with side effects can change whatever was loaded and is in its reach, so that is guarded.
  const reaching = drafted
    .filter(({ binding }) => reachesOut(binding))
    .map(({ self }) => rawOf(self));
  let order = postOrder(reaching, partsOf);
  for (const self of order) {
    const goal =
      byObject.get(self) ?? goalOfKeeping(goals, self, registry.of(self)!, loaded.fieldsOf(self));
    goal?.guard();
  }
  if (reaching.length < drafted.length) {
    const all = drafted.map(({ self }) => rawOf(self));
    order = all.length > 1 ? postOrder(all, partsOf) : all;
  }

  for (const goal of drafted) goal.start();
  const reached: Goal[] = [];
  for (const self of order) {
    const goal = byObject.get(self);
    if (goal?.isStarted) runWaiting(goals, goal);
    if (goal) reached.push(goal);
  }
  return reached;
}
