// What a project's lock holds of the packages that it uses.
import type { Model } from "../model/model.js";
import { unique } from "../scan/collections.js";
import type { Lock } from "./lock.js";
import { successor } from "./pairing.js";

const BUILT_IN = "reflectory";

/** Whether this is the id of one of Reflectory's own types. */
export function isBuiltIn(id: string): boolean {
  return id.startsWith(`${BUILT_IN}:`);
}

/**
 * The model with all that its registry can save. Reflectory's own types have locks of their own, so of
 * those it has only the bases, whose versions answer for the fields that subclasses inherit.
 */
export function withPackages(model: Model, packages: Model[]): Model {
  const all = [model, ...packages.filter((each) => each.package!.prefix !== BUILT_IN)];
  const bases = new Set(all.flatMap(({ classes }) => classes.flatMap((type) => type.bases)));
  const classesOf = (each: Model): Model["classes"] =>
    each.classes.filter(({ id }) => all.includes(each) || bases.has(id));
  return {
    ...model,
    classes: [model, ...packages].flatMap(classesOf),
    valueTypes: all.flatMap(({ valueTypes }) => valueTypes),
    retired: unique(all.flatMap(({ retired }) => retired)),
    cvars: all.flatMap(({ cvars = [] }) => cvars),
    retiredCvars: all.flatMap(({ retiredCvars = [] }) => retiredCvars),
  };
}

/** A class of Reflectory's that nothing extends any more has left the lock, and yet is not gone. */
export function withFormerBases(today: Lock, old: Lock, { package: own }: Model): Lock {
  if (own?.prefix === BUILT_IN) return today;
  const former = Object.entries(old.classes).filter(
    ([id]) => isBuiltIn(id) && !successor(id, today.classes),
  );
  return { ...today, classes: { ...today.classes, ...Object.fromEntries(former) } };
}
