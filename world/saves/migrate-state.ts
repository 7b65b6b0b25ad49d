// A migration step is written for a whole object, and a save game has no `constant` fields.
import {
  markedNumber,
  runSteps,
  type ClassBinding,
  type DataObject,
  type Fields,
  type Step,
} from "../../runtime/internal.js";
import { fieldNamed, underTodaysNames } from "../content/references.js";

/** Stands in for a missing value: any property or call gives `BLANK` again. As a number it is NaN. */
const BLANK: unknown = /* @__PURE__ */ new Proxy(() => {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => NaN;
    return name === Symbol.iterator ? () => [].values() : BLANK;
  },
  apply: () => BLANK,
});

/**
 * Migrates saved state. A step can read `constant` fields, which hold the values in `supplied`;
 * changes to them are ignored. If it computes a saved field from a constant that no longer exists,
 * that field keeps the scene's value and is passed to `onLost`.
 */
export function migrateState(
  data: DataObject,
  binding: ClassBinding,
  steps: Step[],
  supplied: DataObject | undefined,
  onLost: (name: string) => void,
): DataObject {
  const isLeftOut = (name: string): boolean => {
    const { constant, editorOnly } = fieldNamed(binding, name)?.descriptor ?? {};
    return editorOnly === true || (constant === true && supplied !== undefined);
  };
  const today = Object.entries(underTodaysNames(binding, supplied ?? {}));
  const whole = { ...Object.fromEntries(today.filter(([name]) => isLeftOut(name))), ...data };
  const lost = new Set<string>();
  const run = (missing: unknown): DataObject => {
    let readMissing = false;
    lost.clear();
    const watch = (fields: Fields): Fields =>
      new Proxy(fields, {
        get(_, name) {
          if (typeof name !== "string" || name in fields) return fields[name as string];
          readMissing = true;
          return missing;
        },
        set(_, name: string, value) {
          if (value !== BLANK) return Reflect.set(fields, name, value);
          if (!isLeftOut(name)) lost.add(name);
          return Reflect.deleteProperty(fields, name);
        },
      });
    const migrated = runSteps(whole, binding, steps, watch);
    for (const [name, value] of Object.entries(migrated)) {
      const becameNaN =
        readMissing && Number.isNaN(markedNumber(value)) && !Number.isNaN(markedNumber(data[name]));
      if (becameNaN && !isLeftOut(name)) lost.add(name);
      if (becameNaN || isLeftOut(name)) delete migrated[name];
    }
    return migrated;
  };
  let migrated: DataObject;
  try {
    migrated = run(undefined);
  } catch (error) {
    try {
      migrated = run(BLANK);
    } catch {
      throw error;
    }
  }
  for (const name of lost) onLost(name);
  return migrated;
}
