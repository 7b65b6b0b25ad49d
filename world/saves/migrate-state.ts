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

/** Stands for a missing value, and stays itself whatever a step does with it. As a number it is NaN. */
const BLANK: unknown = /* @__PURE__ */ new Proxy(() => {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => NaN;
    return name === Symbol.iterator ? () => [].values() : BLANK;
  },
  apply: () => BLANK,
});

/**
 * Steps see the constants that are `supplied` today, and what they write to those is dropped. A step
 * may also read a constant of the past. What it makes of that for a field of the state is no value, so
 * the field is left to the scene, and `onLost` hears of it.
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
    let lacked = false;
    lost.clear();
    const watch = (fields: Fields): Fields =>
      new Proxy(fields, {
        get(_, name) {
          if (typeof name !== "string" || name in fields) return fields[name as string];
          lacked = true;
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
      const spoilt =
        lacked && Number.isNaN(markedNumber(value)) && !Number.isNaN(markedNumber(data[name]));
      if (spoilt && !isLeftOut(name)) lost.add(name);
      if (spoilt || isLeftOut(name)) delete migrated[name];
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
