// A migration step is written for a whole object, and a save game has no `constant` fields.
import {
  attempt,
  runSteps,
  sameData,
  underDaysNames,
  type DataObject,
  type Fields,
  type Run,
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

/** What today's content has to do with a saved object. */
interface Scene {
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
function runOnState(data: DataObject, due: Run, scene: Scene): DataObject {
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
    for (const name of Object.keys(migrated).filter(isLeftOut)) delete migrated[name];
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

/**
 * Migrates saved state. A field that is newer than the save has its value in the scene, so what a step
 * makes of such fields alone is left to the scene too, where the same step has run on that value.
 */
export function migrateState(data: DataObject, due: Run, scene: Scene): DataObject {
  const saved = scene.isAuthored && underDaysNames(data, due);
  if (!saved) return runOnState(data, due, scene);

  /** The fields that were assigned right after reads of defaults alone. */
  const fromDefaults = new Set<string>();
  let [reads, readsDefault] = [[] as boolean[], false];
  const watch = (fields: Fields): Fields =>
    new Proxy(fields, {
      get(_, name: string) {
        // A default that stands in for a field is an accessor.
        reads.push(Object.getOwnPropertyDescriptor(fields, name)?.get !== undefined);
        readsDefault ||= reads.at(-1)!;
        return fields[name];
      },
      set(_, name: string, value) {
        if (reads.length > 0 && reads.every(Boolean)) fromDefaults.add(name);
        reads = [];
        return Reflect.set(fields, name, value);
      },
    });
  const migrated = runOnState(data, { ...due, watch }, scene);
  if (!readsDefault) return migrated;

  const trial = (given: DataObject, takesDefault: Run["takesDefault"]): DataObject | undefined =>
    attempt(() =>
      runOnState(given, { ...due, takesDefault, onBadResult() {} }, { ...scene, onLost() {} }),
    );
  const withoutSave = trial({ $type: data.$type! }, (name) => !Object.hasOwn(saved, name));
  const withoutDefaults = trial(data, () => false);
  const isScenes = (name: string): boolean =>
    sameData(migrated[name], withoutSave?.[name]) &&
    (fromDefaults.has(name) || !sameData(migrated[name], withoutDefaults?.[name]));
  const kept = Object.entries(migrated).filter(([name]) => name === "$type" || !isScenes(name));
  return Object.fromEntries(kept);
}
