// The `$version` of an object in plain data: a number, or, once a base has migrations, a number by class id.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, type Data } from "../data/data.js";
import type { Versions } from "../data/document.js";

/** Today's `$version` of a class. */
export function plainVersionOf(registry: Registry, binding: ClassBinding): Data {
  const migrated = binding.bases
    .map((id) => registry.find(id)!)
    .filter(({ version }) => version > 1);
  if (migrated.length === 0) return binding.version;
  return Object.fromEntries([...migrated, binding].map(({ id, version }) => [id, version]));
}

/** What a `$version` says, unless it is malformed. A class that it does not name was at version 1. */
export function readPlainVersion(
  registry: Registry,
  binding: ClassBinding,
  stated: Data,
): Versions | undefined {
  const entries = isPlain(stated) ? Object.entries(stated) : [[binding.id, stated] as const];
  if (!entries.every(([, each]) => Number.isSafeInteger(each) && (each as number) >= 1))
    return undefined;
  const versionOf = (id: string): number =>
    (entries.find(([name]) => registry.find(name)?.id === id)?.[1] ?? 1) as number;
  const bases = Object.fromEntries(binding.bases.map((id) => [id, versionOf(id)]));
  return { version: versionOf(binding.id), bases };
}
