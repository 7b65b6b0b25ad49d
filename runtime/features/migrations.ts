import type { ClassBinding } from "../bindings/binding.js";
import { Registry } from "../bindings/registry.js";
import type { DataObject } from "../data/data.js";
import type { DocumentData } from "../data/document.js";
import { problemAt } from "../error.js";
import { hasMigrations } from "../load/migrate.js";
import { migrateDocument } from "../load/migration.js";
import { Reader } from "../load/reader.js";
import { migrationFaults } from "../load/run-steps.js";

/** For classes that are past version 1: the code that runs their steps, and refuses data that no step would find. */
export function migrationSupport(): void {
  Registry.prototype.migrator = migrateDocument;
  Object.assign(Reader.prototype, { refusesGuess, noteClass, checkVersions });
}

/** Migrations find their objects by "$type", and would pass one by that lacks it. */
function refusesGuess(this: Reader, binding: ClassBinding, id: string): boolean {
  const isGuessed = this.data !== undefined && (this.data as DataObject).$type === undefined;
  return (
    isGuessed &&
    hasMigrations(this.registry, binding) &&
    this.reject(migrationFaults.missingType(id), true)
  );
}

function noteClass(this: Reader, binding: ClassBinding, { $type }: DataObject): void {
  if ((binding.version > 1 || binding.bases.length > 0) && typeof $type === "string") {
    (this.migrated ??= new Map()).set($type, binding);
  }
}

function checkVersions(this: Reader, types: DocumentData["types"]): void {
  for (const [id, binding] of this.migrated ?? []) {
    if (hasMigrations(this.registry, binding) && !Object.hasOwn(types, id)) {
      this.problems.push(problemAt("types", migrationFaults.missingVersion(id)));
    }
  }
}
