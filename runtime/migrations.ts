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
 * Makes a class's `static migrations` from typed steps. Each step is given the old fields, and
 * returns the new and the changed ones. For `Steps`, use the type that the generator writes from
 * the lock, such as `DoorMigrations` in `generated/Door.migrations.ts`.
 * @example
 * ```ts
 * type DoorMigrations = { 2: (old: { millis: number }) => { seconds: number } };
 *
 * const migrations = defineMigrations<DoorMigrations>({
 *   2: (old) => ({ seconds: old.millis / 1000 }),
 * });
 * ```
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
