import { Registry } from "../bindings/registry.js";
import { migrateDocument } from "../load/migration.js";

/** For classes that are past version 1: the code that runs their steps. */
export function migrationSupport(): void {
  Registry.prototype.migrator = migrateDocument;
}
