// A migration step is written for a whole object, and an override is a part of one.
import {
  fieldNamed,
  anyOf,
  faultOf,
  problemsOf,
  runSteps,
  sameData,
  underDaysNames,
  type ClassBinding,
  type DataObject,
  type Fault,
  type Fields,
  type Run,
  type Step,
} from "../../runtime/internal.js";
import type { Migrations } from "../../runtime/index.js";
import { contentFaults } from "./faults.js";
import { underTodaysNames } from "./references.js";

/** What steps did with the fields that they were given. */
interface Trace {
  used: boolean;
  lacked: Set<string>;
}

function watcher(given: DataObject, trace: Trace): (fields: Fields) => Fields {
  const note = (fields: Fields, name: string | symbol): void => {
    if (typeof name !== "string" || name in Object.prototype) return;
    if (!(name in fields)) trace.lacked.add(name);
    else trace.used = true;
  };
  return (fields) =>
    new Proxy(fields, {
      get: (_, name) => (note(fields, name), fields[name as string]),
      has: (_, name) => (note(fields, name), name in fields),
      set(_, name, value) {
        trace.used ||= Object.hasOwn(given, name);
        return Reflect.set(fields, name, value);
      },
      ownKeys() {
        trace.used = true;
        trace.lacked.add("all");
        return Reflect.ownKeys(fields);
      },
    });
}

/** A step that did not touch a field might have, had it taken another branch. Its text shows that. */
function mentions(steps: Step[], binding: ClassBinding, fields: DataObject): boolean {
  const text = steps
    .map(
      ({ owner, version }) => (owner.class() as { migrations?: Migrations }).migrations![version],
    )
    .join("\n");
  const words = new Set(text.split(/[^\p{L}\p{N}_$]+/u));
  return Object.keys(fields).some((name) => {
    const field = fieldNamed(binding, name);
    return [name, field?.key, ...(field?.was ?? [])].some((each) => words.has(each!));
  });
}

/** Data under the names by which the steps of `run` know its fields, and without its markers. */
export function underStepsNames(whole: DataObject, run: Run): DataObject {
  const { $id: _, $type: __, ...data } = whole;
  return underDaysNames(data, run) ?? underTodaysNames(run.binding, data);
}

/**
 * An override's fields after some steps, or why those cannot be told. `base` is the object that it
 * overrides, as the same steps find it: they then run on the two together, and the new override is
 * what the old one made a difference to. Without it they run on the override alone, which will do
 * unless they need a field that it lacks.
 */
export function migrateOverride(
  fields: DataObject,
  base: DataObject | undefined,
  due: Run,
): DataObject | Fault {
  const { binding, steps } = due;
  const trace: Trace = { used: false, lacked: new Set() };
  const own = underStepsNames(fields, due);
  // What an override lacks is its prefab's to give, and no default may stand in for that.
  const takesDefault = (name: string): boolean => base !== undefined && !Object.hasOwn(own, name);
  const run = (data: DataObject, options?: Partial<Run>): DataObject | Error => {
    try {
      const quiet = { ...due, takesDefault, onBadResult() {}, ...options };
      const { $type: _, ...migrated } = runSteps({ ...data, $type: "" }, quiet);
      return steps[0]!.record ? migrated : underTodaysNames(binding, migrated);
    } catch (error) {
      return error as Error;
    }
  };
  const whole = base ?? {};
  let badResult: Fault | undefined;
  const result = run(
    { ...whole, ...own },
    {
      watch: base ? undefined : watcher(own, trace),
      onBadResult: (_, fault) => (badResult ??= fault),
    },
  );
  if (trace.lacked.size > 0) {
    if (!trace.used && !mentions(steps, binding, { ...fields, ...own })) return own;
    const needed = trace.lacked.has("all") ? "every field" : anyOf([...trace.lacked]);
    return contentFaults.incompleteOverride(needed);
  }
  if (result instanceof Error) return faultOf(problemsOf(result)[0]!);
  if (badResult) return badResult;

  // An override may equal its base, so the result is also compared with one that lacks its fields.
  const others = Object.fromEntries(Object.entries(whole).filter(([name]) => !(name in own)));
  const rivals = [run(whole, base && { takesDefault: undefined }), run(others)].filter(
    (rival) => !(rival instanceof Error),
  );
  const kept = Object.entries(result).filter(
    ([name, value]) =>
      Object.hasOwn(own, name) ||
      rivals.length === 0 ||
      rivals.some((rival) => !sameData((rival as DataObject)[name], value)),
  );
  const vanished = Object.keys(own).filter((name) => !Object.hasOwn(result, name));
  const isUnclear = rivals.length < 2 && vanished.length > 0 && kept.every(([name]) => name in own);
  if (!isUnclear) return Object.fromEntries(kept);
  if (!base || !steps[0]!.record) return contentFaults.ambiguousOverride(vanished);
  // Any field that the steps changed may be what became of the override, so it has them all.
  const changed = Object.entries(result).filter(([name, value]) => !sameData(base[name], value));
  return Object.fromEntries([...kept, ...changed]);
}
