// Which migration steps an object is due for, and in what order.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import type { Versions } from "../data/document.js";
import type { StepRecord } from "./history.js";

export interface Step {
  owner: ClassBinding;
  version: number;
  /** What the lock knows of the day for which it was written. */
  record: StepRecord | undefined;
  /** Without a record, all the names of each field. A step serves one class, so it can remember them. */
  names?: string[][];
}

/** The entry that a table has for a class, under today's id or a former one. */
export function entryFor<Entry>(
  table: Record<string, Entry> = {},
  { id, was }: ClassBinding,
): Entry | undefined {
  const key = [id, ...was].find((each) => Object.hasOwn(table, each));
  return key === undefined ? undefined : table[key];
}

/** The version that another class has reached when `step` runs. Steps without a record are the oldest. */
export function versionAt(registry: Registry, step: Step, other: ClassBinding): number {
  const [firstRecorded = Infinity] = registry.historyOf(other)?.steps.keys() ?? [];
  const recorded = entryFor(step.record?.spec.versions, other) ?? 1;
  return Math.min(Math.max(recorded, firstRecorded - 1), other.version);
}

/**
 * The steps that bring objects saved at `saved` up to date, in the order of their writing, and
 * otherwise those of bases first. Without `saved`, all that the class's objects ever went through.
 */
export function stepsFrom(
  registry: Registry,
  binding: ClassBinding,
  saved: Versions | undefined,
): Step[] {
  const nearestFirst = ({ bases }: ClassBinding): ClassBinding[] =>
    bases.map((id) => registry.find(id)!).reverse();
  const reached = new Map([[binding, saved?.version ?? 1]]);
  for (const base of nearestFirst(binding)) {
    const joined = entryFor(registry.historyOf(binding)?.joined, base);
    // If nothing tells when the class got this base, its data is taken to be current.
    const from = entryFor(saved?.bases, base) ?? joined ?? (saved ? base.version : 1);
    // The class may have left the base and come back.
    reached.set(base, Math.max(from, joined ?? 1));
  }
  const steps: Step[] = [];
  const advance = (owner: ClassBinding, to: number): void => {
    for (let version = reached.get(owner)! + 1; version <= to; version++) {
      const step = { owner, version, record: registry.historyOf(owner)?.steps.get(version) };
      for (const base of nearestFirst(owner)) advance(base, versionAt(registry, step, base));
      reached.set(owner, version);
      steps.push(step);
    }
  };
  for (const owner of reached.keys()) advance(owner, owner.version);
  return steps;
}

/** Groups the steps that share a day: those of one class in one release, or all in a row without a record. */
export function runsOf(steps: Step[]): Step[][] {
  const runs: Step[][] = [];
  for (const step of steps) {
    const { owner, record } = runs.at(-1)?.at(-1) ?? {};
    const goesOn = step.record
      ? owner === step.owner && record && !record.spec.makes && !step.record.spec.fields
      : owner && !record;
    if (goesOn) runs.at(-1)!.push(step);
    else runs.push([step]);
  }
  return runs;
}
