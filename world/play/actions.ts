import {
  getParameters,
  type Problem,
  type Registry,
  type TriggerRef,
} from "../../runtime/index.js";
import { problemAt } from "../../runtime/internal.js";
import { TriggerVolume, type ActionSlot } from "../classes/actions.js";
import type { Entity } from "../classes/entity.js";
import { ActionRun } from "../classes/state.js";
import type { ActionContext, Message } from "../hooks.js";
import { lengthOf, toLocal } from "../math.js";
import { playFaults } from "./faults.js";
import { hasHook } from "./guard.js";
import { callers } from "./startup-gate.js";
import type { Tree } from "./tree.js";

/** A problem for each unset parameter. An action that has any cannot be enabled. */
export function unsetParameters(registry: Registry, action: object | undefined): Problem[] {
  if (!action) return [problemAt("action", playFaults.noAction)];
  const { id } = registry.require(action);
  return getParameters(registry, action)
    .filter(({ isSet, editorOnly }) => !isSet && !editorOnly)
    .map(({ key }) => problemAt([id, key], playFaults.unsetParameter));
}

/** Whether an action may run. If not, that is reported. */
export function isReady(tree: Tree, slot: Pick<ActionSlot, "action">, at: Entity | null): boolean {
  const { action } = slot;
  const unset = unsetParameters(tree.registry, action).map(({ path }) => path);

  if (unset.length === 0 && hasHook(action, "run")) return true;
  tree.guard.complain(action ?? slot, "ready", playFaults.unreadyAction(unset), at);
  return false;
}

/** Runs one action, and returns whether it succeeded. */
export function runAction(
  tree: Tree,
  slot: Pick<ActionSlot, "action">,
  entity: Entity | null,
  visitor: Entity | null,
): boolean {
  const context: ActionContext = { world: tree.world, entity, visitor };
  return isReady(tree, slot, entity) && tree.guard.call(slot.action, "run", context) !== false;
}

/** Finishes the innermost run. Its entities are read first, since a sweep may unset them in the run. */
function finishRun(tree: Tree): boolean {
  const { runs, visits } = tree.state;
  const { slots, entity, visitor, entered } = runs.at(-1)!;
  let succeeded = true;
  try {
    for (let slot; tree.running && (slot = slots.shift());) {
      if (!slot.enabled || runAction(tree, slot, entity, visitor)) continue;
      succeeded = false;
      const inside = entered && visits.get(entered);
      if (visitor && inside?.has(visitor)) inside.set(visitor, false);
    }
  } finally {
    runs.pop();
  }
  return succeeded;
}

/** Runs the enabled actions in order, and returns whether none failed. */
export function runActions(
  tree: Tree,
  slots: readonly ActionSlot[],
  entity: Entity | null,
  visitor: Entity | null,
  entered: TriggerVolume | null = null,
): boolean {
  const run = Object.assign(new ActionRun(), { slots: slots.slice(), entity, visitor, entered });
  tree.state.runs.push(run);
  return finishRun(tree);
}

/** Finishes the runs that were in progress when a restored game was saved. */
export function resumeActions(tree: Tree): void {
  while (tree.state.runs.length > 0) finishRun(tree);
}

export function resultsOf({ guard, world }: Tree, { volume, event }: TriggerRef): Message[] {
  return (volume instanceof TriggerVolume ? volume[event] : []).flatMap(({ action }) => {
    if (action) callers.set(action, world);
    const results = action && guard.call(action, "getResults");
    return Array.isArray(results) ? (results as Message[]) : [];
  });
}

function contains(
  { shape, size, radius }: TriggerVolume,
  holder: Entity,
  visitor: Entity,
): boolean {
  const chain: Entity[] = [];
  for (let at: Entity | null = holder; at; at = at.parent) chain.unshift(at);
  const { position } = visitor.parent ? visitor.worldTransform() : visitor;
  const point = chain.reduce((outer, { transform }) => toLocal(transform, outer), position);
  if (shape === "sphere") return lengthOf(point) <= radius;
  return (["x", "y", "z"] as const).every((axis) => Math.abs(point[axis]) * 2 <= size[axis]);
}

/** Runs enter and exit actions. Each change is recorded first, since an action may save the game. */
export function stepVolumes(tree: Tree): void {
  const { visits } = tree.state;
  for (const volume of tree.index.ofClass(TriggerVolume)) {
    const candidates = tree.index.tagged(volume.tag);
    const before = visits.get(volume);
    const visitors = before?.size ? new Set([...before.keys(), ...candidates]) : candidates;
    for (const visitor of visitors) {
      const holder = tree.activeEntityOf(volume);
      if (!holder || visitor === holder || !visitor.alive) continue;
      const noticed = visitor.activeInTree && visitor.tag === volume.tag;
      const inside = visits.get(volume);
      const now = noticed && contains(volume, holder, visitor);
      if (now === (inside?.has(visitor) ?? false)) continue;
      if (now) {
        const first = !inside && volume.firstEnter.some(({ enabled }) => enabled);
        visits.set(volume, (inside ?? new Map<Entity, boolean>()).set(visitor, true));
        runActions(tree, first ? volume.firstEnter : volume.enter, holder, visitor, volume);
      } else {
        const succeeded = inside!.get(visitor);
        inside!.delete(visitor);
        if (succeeded) runActions(tree, volume.exit, holder, visitor);
      }
    }
  }
}
