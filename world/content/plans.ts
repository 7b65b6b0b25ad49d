// Decides, from a trial load with stand-ins, which objects with side effects the game is to get.
import { ReflectError } from "../../runtime/index.js";
import { addTo, Builder, Origins, problemAt } from "../../runtime/internal.js";
import { Prefab } from "../classes/documents.js";
import type { Objects } from "./objects.js";
import type { Fate, Plan } from "./stand-ins.js";

/** A trial has a builder of its own, since no error is to hand over its objects. */
export function planTrial({ registry, context }: Builder): Plan {
  return { builder: new Builder(registry, context), fateOf: () => "stand-in" };
}

/** @throws {ReflectError} if an object that is to be built lacks its context, or is only the game's to build. */
function checked({ reader }: Objects, plan: Plan): Plan {
  const problems = [...reader.standIns.values()].flatMap(({ binding, id, path }) => {
    const obstacle = plan.fateOf(id) === "built" && plan.builder.obstacleTo?.(binding);
    return obstacle ? problemAt(path, obstacle) : [];
  });
  if (problems.length > 0) throw new ReflectError(problems);
  return plan;
}

/** For a document that all worlds share. Of a prefab, the game gets only what spawns do not copy. */
export function planShared(trial: Objects, builder: Builder): Plan {
  const { root, table, fixed } = trial;
  const fateOf = (id: string): Fate => {
    const slot = table.slots.get(id);
    const isCopied = root instanceof Prefab && slot?.target !== root && !fixed.has(id);
    return slot && (isCopied || !slot.reached) ? "stand-in" : "built";
  };
  return checked(trial, { builder, fateOf });
}

/**
 * For a scene, a save game or a spawn. The game gets what fields lead to from the root, but not
 * through a `destroyed` object, which exists only until a sweep has unset the references to it.
 */
export function planWorld(trial: Objects, builder: Builder, destroyed?: ReadonlySet<string>): Plan {
  const {
    reader: { links },
    table,
    fixed,
  } = trial;
  const targets = new Map<string, string[]>();
  for (let at = 0; at < links.length; at += 2) {
    const origin = Origins.get(links[at + 1]);
    if (origin?.source === table.source) addTo(targets, links[at] as string, origin.id);
  }
  const reach = (passes: (id: string) => boolean): Set<string> => {
    const ids = new Set([""]);
    for (const from of ids) for (const id of targets.get(from) ?? []) if (passes(id)) ids.add(id);
    return ids;
  };
  const [given, all] = [reach((id) => !destroyed?.has(id) || fixed.has(id)), reach(() => true)];
  const fateOf = (id: string): Fate =>
    given.has(id) ? "built" : all.has(id) ? "stand-in" : "data";
  return checked(trial, { builder, fateOf });
}
