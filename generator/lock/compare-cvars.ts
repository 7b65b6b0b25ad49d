import { listLiteral, TYPESCRIPT, type Change, type Dialect } from "./change.js";
import { compareFields } from "./compare-fields.js";
import type { Lock, LockedClass } from "./lock.js";

/** What a change to a cvar has in place of a class's id. No class can have it. */
export const CVARS = "@cvar";

const DIALECT: Dialect = {
  ...TYPESCRIPT,
  fieldOptions: "@cvar",
  separator: " ",
  retirement: (names) => `\`"retiredCvars": ${listLiteral(names)}\` to reflectory.config.json`,
  migration: () =>
    `give the cvar a new name, and add the old one to "retiredCvars" in reflectory.config.json.`,
};

export function asClass({ cvars = {}, retiredCvars = [] }: Lock): LockedClass {
  return { kind: CVARS, version: 1, fields: cvars, retired: retiredCvars };
}

/** Cvars are compared as the fields of one class, which can have no migrations. */
export function compareCvars(old: Lock, today: Lock): Change[] {
  const changes = compareFields({
    locks: [old, today],
    ids: [CVARS, CVARS],
    classes: [asClass(old), asClass(today)],
    name: CVARS,
    dialect: DIALECT,
  });
  const refused = ["A saved value that is out of range is refused, and stays in its file."];
  return [...changes].map((each) => (each.kind === "limit" ? { ...each, remedy: refused } : each));
}
