import type { At, Fit, TypeComparison } from "./compare-types.js";
import { takesClass } from "./kinds.js";
import { isMarked, own } from "./lock.js";
import { isBuiltIn } from "./packages.js";
import { successor } from "./pairing.js";

/** Structs and references: a place must still take each class that it took, subclasses too. */
export function compareClasses(
  comparison: TypeComparison,
  old: string[],
  today: string[],
  { path, place, neededBy }: At,
): Fit {
  const [before, now] = [comparison.locks[0].classes, comparison.locks[1].classes];
  // The lock may lack the subclasses of one of Reflectory's classes, so that itself must still be taken.
  const isOpen = (id: string): boolean => !own(before, id) || isBuiltIn(id);
  const isTaken = (id: string): boolean => {
    const heir = successor(id, now);
    return heir === undefined ? today.includes(id) : takesClass(today, heir, now[heir]!);
  };
  if (old.some((id) => isOpen(id) && !isTaken(id))) return "other";
  const count = comparison.findings.length;
  for (const [id, type] of Object.entries(before)) {
    if (type.abstract || !takesClass(old, id, type)) continue;
    const heir = successor(id, now);
    const test = (data: unknown): boolean => isMarked(data, "$ref") || Object(data).$type === id;
    const lose = (message: string): void => comparison.lose("retyped", message, { place, test });
    if (heir !== undefined) {
      if (!takesClass(today, heir, now[heir]!)) lose(`\`${path}\` no longer takes a \`${id}\``);
    } else if (neededBy && comparison.locks[1].retired?.includes(id)) {
      // Any other loss of a class is a change of its own.
      lose(`A retired \`${id}\` in \`${path}\` would take the rest of its ${neededBy} with it`);
    }
  }
  const heirs = old.map((id) => successor(id, now) ?? id);
  const isSame = heirs.toSorted().join() === today.toSorted().join();
  // A loss is told here or with its class, and is no widening.
  const loses =
    comparison.findings.length > count || old.some((id) => own(before, id) && !successor(id, now));
  return isSame || loses ? "same" : "wider";
}
