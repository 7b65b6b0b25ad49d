// A migration step is written for a whole object, and a save game has no `constant` fields.
import {
  fieldNamed,
  runSteps,
  type DataObject,
  type Fields,
  type Run,
} from "../../runtime/internal.js";
import { underTodaysNames } from "../content/references.js";

/** Stands in for a missing value: any property or call gives `BLANK` again. As a number it is NaN. */
const BLANK: unknown = /* @__PURE__ */ new Proxy(() => {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => NaN;
    return name === Symbol.iterator ? () => [].values() : BLANK;
  },
  apply: () => BLANK,
});

/** What today's content has to do with a saved object. */
export interface Scene {
  /** The row that the saved one lies over. */
  supplied: DataObject | undefined;
  /** Whether the scene gives the fields that the saved object lacks. A struct may have such a twin too. */
  isAuthored: boolean;
  onLost(name: string): void;
}

/**
 * Runs steps on saved state. A step can read `constant` fields, which hold the values in `supplied`;
 * changes to them are ignored. If it computes a saved field from a constant that no longer exists,
 * that field keeps the scene's value and is passed to `onLost`.
 */
export function migrateState(data: DataObject, due: Run, scene: Scene): DataObject {
  const { binding, watch: outer = (fields) => fields, takesDefault } = due;
  const { supplied, isAuthored, onLost } = scene;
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
          lost.add(name);
          return Reflect.deleteProperty(fields, name);
        },
      });
    const migrated = runSteps(whole, {
      ...due,
      watch: (fields) => outer(watch(fields)),
      takesDefault: (name, isConstant) =>
        !(isConstant && isAuthored) && (takesDefault?.(name, isConstant) ?? true),
      onBadResult: (name, fault) => (readMissing ? lost.add(name) : due.onBadResult(name, fault)),
    });
    // What the save has stays for the later steps, whose day may not have known it as a constant.
    for (const name of Object.keys(migrated).filter(isLeftOut))
      if (!Object.hasOwn(data, name)) delete migrated[name];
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
  for (const name of lost) if (!isLeftOut(name)) onLost(name);
  return migrated;
}
