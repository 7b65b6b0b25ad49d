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
  /** One sentence without a final stop, with names in backticks. */
  message: string;
  remedy?: string | undefined;
  reach?: Reach | undefined;
}

/** A list as it would be typed. */
export function listLiteral(names: readonly string[]): string {
  return `[${names.map((name) => JSON.stringify(name)).join(", ")}]`;
}

/** The value of an option that takes one name or several. */
export function namesLiteral(names: readonly string[]): string {
  return names.length === 1 ? JSON.stringify(names[0]) : listLiteral(names);
}
