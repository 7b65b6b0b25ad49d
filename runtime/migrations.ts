import type { Migrations } from "./options.js";

type AnyFields = Parameters<Migrations[number]>[0];

/**
 * A step that is given the fields `Old`. It returns all of `Made`, and any other field that it changes.
 * Without type arguments it is a step of whose day the lock has no record.
 */
export type MigrationStep<Old = AnyFields, Made = AnyFields | void, Gone extends string = never> = (
  old: Old,
) => Made & (string extends keyof Old ? unknown : Partial<Omit<Old, Gone | keyof Made>>);

/**
 * A class's `static migrations`, of steps that return what they make. `Steps` is the type that the
 * class's generated bindings export, such as `DoorMigrations`.
 */
export function defineMigrations<Steps extends object>(steps: Steps): Migrations {
  const migrations: Migrations = {};
  for (const [version, step] of Object.entries(steps) as [string, MigrationStep][]) {
    const run = (fields: AnyFields, gone: string[] = []): void => {
      const made = step.call(steps, fields);
      for (const name of gone) delete fields[name];
      Object.assign(fields, made);
    };
    // Overrides are migrated with an eye on the names in a step's text.
    migrations[Number(version)] = Object.assign(run, { toString: () => String(step) });
  }
  return migrations;
}
