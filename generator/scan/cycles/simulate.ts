// Simulates module loading in the order that JavaScript prescribes: depth first, each module once.
import type { Module, Need } from "./modules.js";

export interface Step {
  event: "start" | "finish";
  module: Module;
  /** The modules that have started and not finished, with this one last. It changes with the next step. */
  stack: readonly Module[];
}

/** Loads each of `entries`. It skips the modules in `loaded`, and adds the others to that set. */
export function* load(
  entries: Iterable<Module>,
  loaded = new Set<Module>(),
  importsOf = (module: Module): Module[] => module.imports,
): Iterable<Step> {
  // An explicit stack, since a chain of imports can outgrow the call stack.
  const stack: Module[] = [];
  const pending = [entries[Symbol.iterator]()];
  while (pending.length > 0) {
    const { value: module, done } = pending.at(-1)!.next();
    if (done) {
      pending.pop();
      if (stack.length > 0) yield { event: "finish", module: stack.at(-1)!, stack };
      stack.pop();
    } else if (!loaded.has(module)) {
      loaded.add(module);
      stack.push(module);
      yield { event: "start", module, stack };
      pending.push(importsOf(module).values());
    }
  }
}

export function inOrderOf(event: Step["event"], steps: Iterable<Step>): Module[] {
  const modules: Module[] = [];
  for (const step of steps) if (step.event === event) modules.push(step.module);
  return modules;
}

/** A module that reads an export of one that is still loading. */
export interface Failure {
  need: Need;
  /** The chain of imports from the entry to the module that reads it. */
  chain: Module[];
}

export function firstFailure(steps: Iterable<Step>): Failure | undefined {
  const unfinished = new Set<Module>();
  for (const { event, module, stack } of steps) {
    if (event === "start") unfinished.add(module);
    else {
      unfinished.delete(module);
      const need = module.needs().find((each) => unfinished.has(each.module));
      if (need) return { need, chain: [...stack] };
    }
  }
  return undefined;
}

/**
 * The modules that `entries` reach without passing through `skipped`, in groups that all import each
 * other, by Kosaraju's algorithm. A group comes before those that it imports.
 */
export function findGroups(entries: Iterable<Module>, skipped: Iterable<Module>): Module[][] {
  const finished = inOrderOf("finish", load(entries, new Set(skipped)));
  const importers = new Map(finished.map((module) => [module, [] as Module[]]));
  for (const module of finished)
    for (const each of module.imports) importers.get(each)?.push(module);
  const grouped = new Set<Module>();
  const importersOf = (module: Module): Module[] => importers.get(module)!;
  return finished
    .toReversed()
    .map((module) => inOrderOf("start", load([module], grouped, importersOf)))
    .filter((group) => group.length > 0);
}
