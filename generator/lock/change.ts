/** Where in saved data the values that a change concerns are. */
export interface Reach {
  /** The ids that the objects may have been saved under. */
  types: string[];
  /** The class's id in the lock. */
  locked: string;
  /** Without a field, whole objects are concerned. */
  field?: string;
  /** Within the field, as `walk` names places. */
  place?: string;
  /** Which of the values there. Without it, all. */
  test?: (data: unknown) => boolean;
  /** Instead of a place: every number that the field's limits apply to. */
  outside?: { min: number; max: number };
}

/** One difference between a lock and today's schema. */
export interface Change {
  /** `migrated` is a break that a new version's migration takes upon itself. */
  verdict: "breaking" | "migrated" | "warning" | "safe";
  kind: "added" | "removed" | "renamed" | "retyped" | "limit" | "default" | "version" | "changed";
  /** The class's id, today's if it has one. */
  type: string;
  /** The field to point at in today's source. */
  field?: string | undefined;
  /** The version whose migration step to point at instead. */
  step?: number;
  /** One sentence without a final stop, with names in backticks. */
  message: string;
  /** One line for each way out, the likeliest first. */
  remedy?: string[] | undefined;
  /** The id of a type. In a project that does not have it, this break may well lose nothing. */
  onlyWith?: string | undefined;
  reach?: Reach | undefined;
}

/** The parts of a remedy that depend on the language that the class is written in. */
export interface Dialect {
  /** What stands between an option and its value. */
  equals: string;
  /** Where a field's options go, and where a class's do. */
  fieldOptions: string;
  classOptions: string;
  /** What stands between a class's name and a field's, if not a dot. */
  separator?: string;
  /** What to add where, so that these are the retired names, if that is no option of the class. */
  retirement?(names: string[]): string;
  /** How to convert saved values, as the end of a sentence. */
  migration(version: number): string;
}

export const TYPESCRIPT: Dialect = {
  equals: ": ",
  fieldOptions: "@persistent",
  classOptions: "marker",
  migration: (version) =>
    `set \`version: ${version}\` on the class and convert the saved values in \`static migrations: Migrations = { ${version}(fields) { … } }\`.`,
};

/** A list as it would be typed. */
export function listLiteral(names: readonly string[]): string {
  return `[${names.map((name) => JSON.stringify(name)).join(", ")}]`;
}

/** The value of an option that takes one name or several. */
export function namesLiteral(names: readonly string[]): string {
  return names.length === 1 ? JSON.stringify(names[0]) : listLiteral(names);
}
