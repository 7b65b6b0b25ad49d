import { refuse } from "../../runtime/internal.js";
import { TimedEvent } from "../classes/state.js";
import { runAction } from "./actions.js";
import { playFaults } from "./faults.js";
import { hasHook } from "./guard.js";
import { callers } from "./startup-gate.js";
import type { Tree } from "./tree.js";

export function schedule(tree: Tree, delay: number, target: object, method: string): number {
  const { registry, state } = tree;
  const { id, kind } = registry.require(target);
  if (!(delay >= 0)) refuse(id, playFaults.invalidDelay(delay));
  if (kind === "struct") refuse(id, playFaults.eventOnStruct);
  if (!hasHook(target, method || "run")) refuse(id, playFaults.missingMethod(method || "run"));
  const event = Object.assign(new TimedEvent(), { target, method });
  event.id = ++state.counter;
  event.due = state.time + delay;
  const { timedEvents } = state;
  timedEvents.splice(timedEvents.findLastIndex(({ due }) => due <= event.due) + 1, 0, event);
  return event.id;
}

/** An event that is scheduled meanwhile waits for the next step, so that a step always ends. */
export function stepTimedEvents(tree: Tree): void {
  const { state, guard } = tree;
  const { timedEvents, counter } = state;
  while (tree.running && timedEvents.length > 0) {
    const { id, due, target, method } = timedEvents[0]!;
    if (due > state.time || id > counter) return;
    timedEvents.shift();
    if (!target || tree.hasLeft(target)) continue;
    callers.set(target, tree.world);
    if (method === "") runAction(tree, { action: target }, null, null);
    else if (hasHook(target, method)) guard.call(target, method);
    else guard.complain(target, method, playFaults.removedMethod(method));
  }
}
