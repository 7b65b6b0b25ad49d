// Calls migration steps on one object's data.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import {
  isMarker,
  isPlain,
  isUndefined,
  mapChildren,
  markedNumber,
  MAX_DEPTH,
  numberToData,
  put,
  UNDEFINED,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeValue, quote } from "../data/describe.js";
import { hasEmptySlots, isSparse } from "../data/sparse.js";
import { reason, refuse } from "../error.js";
import { defineFaults, type Fault } from "../problems/fault.js";
import type { Day } from "./day.js";
import { closeSparseList, openSparseLists, openTypedLists } from "./sparse-steps.js";
import type { Step } from "./steps.js";

export const migrationFaults = /* @__PURE__ */ defineFaults({
  migrationFailed: (id: string, version: number, error: unknown) =>
    `The migration of ${quote(id)} to version ${version} failed: ${reason(error)}`,
  badMigrationResult: (id: string, version: number, value: string) =>
    `The migration of ${quote(id)} to version ${version} made ${value} of good data`,
  missingType: (id: string) => `Add "$type": ${quote(id)}, which its migrations need`,
  missingVersion: (id: string) =>
    `${quote(id)} is missing, so the version that saved its objects is unknown`,
});

/** Steps that run together on an object, as `runsOf` groups them. */
export interface Run {
  registry: Registry;
  binding: ClassBinding;
  steps: Step[];
  /** Hears of a field that a step made NaN or `undefined`. The result leaves that field out. */
  onBadResult(name: string, fault: Fault): void;
  /** Stands between each step and the fields. */
  watch?: ((fields: Fields) => Fields) | undefined;
  /** Whether a field that the object lacks gets the default of the step's day. Without this, all do. */
  takesDefault?: ((name: string, isConstant: boolean) => boolean) | undefined;
  /**
   * Gives what stands in for a field that the object lacks, in place of its default `initial`. It is also
   * asked of each struct that is a field's whole value. `way` has all the names of each field down to there.
   */
  standIn?: ((way: string[][], type: string, initial?: Data) => Data | undefined) | undefined;
}

/** How often `unmark` and `mark` have met a list with empty slots, which spares most objects a search for those. */
let sparseLists = 0;

/** Steps see `NaN`, bigints and `undefined` as themselves. */
export function unmark(data: unknown): unknown {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(unmark);
  if (isSparse(data)) sparseLists++;
  if (!isMarker(data as DataObject)) return mapChildren(data, unmark);
  return isUndefined(data as Data)
    ? undefined
    : (markedNumber(data as Data) ?? mapChildren(data, unmark));
}

/** How often `mark` has met NaN or `undefined`, which spares most objects a search for them. */
let doubts = 0;

export function mark(value: unknown, depth = 0): Data {
  if (value === undefined || value !== value) doubts++;
  if (value === undefined) return UNDEFINED;
  if (typeof value === "number") return numberToData(value);
  if (typeof value === "bigint") return { $bigint: String(value) };
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (value instanceof Date) return value.toISOString();
  // The limit of depth refuses a cycle too.
  if ((!Array.isArray(value) && !isPlain(value)) || depth > MAX_DEPTH) {
    throw new Error(`it left ${describeValue(value)}, which is not plain data`);
  }
  if (hasEmptySlots(value)) {
    sparseLists++;
    return closeSparseList(value, (item) => mark(item, depth + 1));
  }
  if (Array.isArray(value)) return value.map((item) => mark(item, depth + 1));
  return markInto({}, value as Fields, depth);
}

function markInto(data: DataObject, fields: Fields, depth: number): DataObject {
  for (const name of Object.keys(fields)) put(data, name, mark(fields[name], depth + 1));
  return data;
}

/** For each field of a class, its name and then its former ones. */
export function namesOf(binding: ClassBinding | undefined): string[][] {
  return binding?.fields.map(({ name, was }) => [name, ...was]) ?? [];
}

/**
 * Lets a step name a renamed field by any of its names, since the step may have been written before
 * or after the rename, and the data saved before or after it. Each list has the current name first.
 */
export function underAnyName(fields: Fields, lists: string[][]): Fields {
  if (lists.every((all) => all.length === 1)) return fields;
  const presentName = (name: string | symbol): string => {
    if (Object.hasOwn(fields, name)) return name as string;
    const names = lists.find((all) => all.includes(name as string));
    return names?.find((other) => Object.hasOwn(fields, other)) ?? (name as string);
  };
  const isCurrent = (name: string | symbol): boolean => lists.some((all) => all[0] === name);
  return new Proxy(fields, {
    get: (_, name) => fields[presentName(name)],
    has: (_, name) => presentName(name) in fields,
    getOwnPropertyDescriptor: (_, name) =>
      Object.getOwnPropertyDescriptor(fields, presentName(name)),
    set(_, name, value) {
      if (!isCurrent(name)) return Reflect.set(fields, presentName(name), value);
      if (presentName(name) !== name) delete fields[presentName(name)];
      return Reflect.set(fields, name, value);
    },
    // Deleting a former name only tidies up: it must not take today's value with it.
    deleteProperty: (_, name) =>
      Reflect.deleteProperty(fields, isCurrent(name) ? presentName(name) : name),
  });
}

function hasNaN(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value !== value;
  return Object.values(value).some(hasNaN);
}

/** Calls one step on `fields`, which it edits. Where all is well, it gives them as `toData` does. */
function runStep(
  fields: Fields,
  step: Step,
  run: Run,
  day: Day | undefined,
  toData: () => DataObject,
): DataObject | undefined {
  const { owner, version, record } = step;
  const { registry, binding } = run;
  const named =
    day?.fields ??
    underAnyName(
      fields,
      (step.names ??= registry.historyOf(owner)?.firstNames(binding) ?? namesOf(binding)),
    );
  const found = { nan: false, nothing: false, unset: false };
  const touched = new Set<string>();
  const watched = new Proxy(run.watch?.(named) ?? named, {
    get(target, name: string) {
      const value = target[name];
      if (!touched.has(name)) {
        const isThere = name in named;
        found.nan ||= isThere && hasNaN(named[name]);
        found.nothing ||= !isThere;
        found.unset ||= value === undefined && day?.has(name) === true;
      }
      touched.add(name);
      return value;
    },
    set: (target, name: string, value) => touched.add(name) && Reflect.set(target, name, value),
  });
  const hadNaN = hasNaN(fields) ? Object.keys(fields).filter((name) => hasNaN(fields[name])) : [];
  const { migrations } = owner.class() as { migrations?: Record<number, Function> };
  const result = record?.spec.makes && day;
  migrations![version]!(watched, ...(result ? [result.gone] : []));
  const before = doubts;
  const data = toData();
  if (doubts === before) return data;

  // Without a record of the defaults, a step shows by its text that it means a NaN.
  const meansNaN = !record && !found.nothing && /\bNaN\b/.test(String(migrations![version]));
  for (const [name, value] of Object.entries(fields)) {
    const isBad =
      value === undefined
        ? touched.has(name) && !found.unset && result?.needs(name)
        : hasNaN(value) && !(found.nan || meansNaN || hadNaN.includes(name) || day?.takesNaN(name));
    if (!isBad) continue;
    delete fields[name];
    const what = value === undefined ? "undefined" : "NaN";
    run.onBadResult(name, migrationFaults.badMigrationResult(owner.id, version, what));
  }
  return undefined;
}

export function runSteps(data: DataObject, run: Run): DataObject {
  const { $id, $type } = data;
  const before = sparseLists;
  const fields: Fields = {};
  for (const name of Object.keys(data)) {
    if (name !== "$id" && name !== "$type") put(fields, name, unmark(data[name]));
  }
  const day = run.steps[0]!.record?.open(fields, run);
  const hadAny = sparseLists > before;
  if (hadAny) openSparseLists(fields);
  const toData = (): DataObject =>
    markInto($id === undefined ? { $type: $type! } : { $id, $type: $type! }, fields, 0);
  let result: DataObject | undefined;
  for (const step of run.steps) {
    try {
      result = runStep(fields, step, run, day, toData);
    } catch (error) {
      refuse("", migrationFaults.migrationFailed(step.owner.id, step.version, error), error);
    }
  }
  if (day?.close() || !result) result = toData();
  return sparseLists > before ? openTypedLists(run.registry, run.binding, result, hadAny) : result;
}

/** Data under the names that the steps of `run` were written for, if the lock recorded those. */
export function underDaysNames(data: DataObject, run: Run): DataObject | undefined {
  const { record } = run.steps[0]!;
  if (!record?.spec.fields) return undefined;
  const fields = unmark(data) as Fields;
  record.open(fields, run).close();
  return mark(fields) as DataObject;
}
