// What every game ships of migration. The code that runs steps is a feature that only a game with steps ships.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import type { DocumentData, Versions } from "../data/document.js";
import { problemAt, ReflectError, type Problem } from "../error.js";
import { documentFaults } from "../problems/document-faults.js";
import type { Fault } from "../problems/fault.js";
import type { Runner } from "./migration.js";

/** Whether the class, or one of its bases, is past its first version. */
export function hasMigrations(registry: Registry, { version, bases }: ClassBinding): boolean {
  return version > 1 || bases.some((id) => registry.find(id)!.version > 1);
}

/** The fault of data that a later version of this class, or of one of its bases, has saved. */
export function newerVersion(
  registry: Registry,
  binding: ClassBinding,
  { version, bases }: Versions,
): Fault | undefined {
  for (const id in bases) {
    const [base, saved] = [registry.find(id), bases[id]!];
    if (base && saved > base.version && binding.bases.includes(base.id)) {
      return documentFaults.newerVersion(base.id, saved, base.version);
    }
  }
  if (version <= binding.version) return undefined;
  return documentFaults.newerVersion(binding.id, version, binding.version);
}

/**
 * The document with every object of a known class at today's version. `onWarning` hears of each field
 * that a step made NaN or `undefined`, which is then left out. Without it, such a document is refused.
 */
export function migrate(
  registry: Registry,
  document: DocumentData,
  onWarning?: (warning: Problem) => void,
  runner?: Runner,
): DocumentData {
  const problems: Problem[] = [];
  for (const [id, saved] of Object.entries(document.types)) {
    const binding = registry.find(id);
    const fault = binding && newerVersion(registry, binding, saved);
    if (fault) problems.push(problemAt(["types", id], fault));
  }
  if (problems.length > 0) throw new ReflectError(problems);
  return registry.migrator?.(registry, document, onWarning, runner) ?? document;
}
