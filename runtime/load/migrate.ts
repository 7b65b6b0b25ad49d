import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import {
  isPlain,
  isUndefined,
  mapChildren,
  markedNumber,
  MAX_DEPTH,
  numberToData,
  UNDEFINED,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeValue } from "../data/describe.js";
import type { DocumentData, Row, Versions } from "../data/document.js";
import { faultOf, problemAt, problemsOf, ReflectError, refuse, type Problem } from "../error.js";
import type { Migrations } from "../options.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import type { Path } from "../problems/path.js";

export interface Step {
  owner: ClassBinding;
  version: number;
}

/** Whether the class, or one of its bases, is past its first version. */
export function hasMigrations(registry: Registry, { version, bases }: ClassBinding): boolean {
  return version > 1 || bases.some((id) => registry.find(id)!.version > 1);
}

/** The steps that bring objects saved at `saved` up to date, those of bases first. */
export function stepsFrom(
  registry: Registry,
  binding: ClassBinding,
  saved: Versions,
): Step[] | Fault {
  const bases = Object.entries(saved.bases ?? {});
  const steps: Step[] = [];
  for (const owner of [...binding.bases.map((id) => registry.find(id)!), binding]) {
    // A base that the class did not have then has no old data to change.
    const from =
      owner === binding
        ? saved.version
        : (bases.find(([id]) => registry.find(id) === owner)?.[1] ?? owner.version);
    if (from > owner.version) {
      return coreFaults.newerVersion(owner.id, from, owner.version);
    }
    for (let version = from + 1; version <= owner.version; version++)
      steps.push({ owner, version });
  }
  return steps;
}

/** Steps see `NaN`, bigints and `undefined` as themselves. */
function unmark(data: unknown): unknown {
  if (isUndefined(data as Data)) return undefined;
  return markedNumber(data as Data) ?? mapChildren(data, unmark);
}

function mark(value: unknown, depth = 0): Data {
  if (value === undefined) return UNDEFINED;
  if (typeof value === "number") return numberToData(value);
  if (typeof value === "bigint") return { $bigint: String(value) };
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (value instanceof Date) return value.toISOString();
  if ((!Array.isArray(value) && !isPlain(value)) || depth > MAX_DEPTH) {
    throw new Error(`it left ${describeValue(value)}, which is not plain data`);
  }
  return mapChildren<unknown, Data>(value, (child) => mark(child, depth + 1));
}

/**
 * Lets a step name a renamed field by any of its names, since the step may have been written before
 * or after the rename, and the data saved before or after it.
 */
function underAnyName(fields: Fields, binding: ClassBinding): Fields {
  const presentName = (name: string | symbol): string => {
    const names = binding.fields
      .map((field) => [field.name, ...field.was])
      .find((all) => all.includes(name as string));
    const own = [name as string, ...(names ?? [])].find((other) => Object.hasOwn(fields, other));
    return own ?? (name as string);
  };
  const isCurrent = (name: string | symbol): boolean => binding.fields.some((f) => f.name === name);
  return new Proxy(fields, {
    get: (_, name) => fields[presentName(name)],
    has: (_, name) => presentName(name) in fields,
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

/** `watch` stands between each step and the fields. */
export function runSteps(
  data: DataObject,
  binding: ClassBinding,
  steps: Step[],
  watch: (fields: Fields) => Fields = (fields) => fields,
): DataObject {
  const { $id, $type, ...rest } = data;
  const fields = unmark(rest) as Fields;
  let migrated = rest;
  for (const { owner, version } of steps) {
    try {
      const { migrations } = owner.class() as { migrations?: Migrations };
      migrations![version]!(watch(underAnyName(fields, binding)));
      migrated = mark(fields) as DataObject;
    } catch (error) {
      refuse("", coreFaults.migrationFailed(owner.id, version, error), error);
    }
  }
  return { ...($id !== undefined && { $id }), $type: $type!, ...migrated };
}

/** The document with every object of a known class at today's version, inner objects first. */
export function migrate(
  registry: Registry,
  document: DocumentData,
  run: (data: DataObject, binding: ClassBinding, steps: Step[]) => DataObject = runSteps,
): DocumentData {
  const problems: Problem[] = [];
  const pending = new Map<string, Step[]>();
  for (const [id, saved] of Object.entries(document.types)) {
    const binding = registry.find(id);
    const steps = binding ? stepsFrom(registry, binding, saved) : [];
    if (!Array.isArray(steps)) problems.push(problemAt(["types", id], steps));
    else if (steps.length > 0) pending.set(id, steps);
  }
  if (problems.length > 0) throw new ReflectError(problems);
  if (pending.size === 0) return document;

  const seen = new Set<unknown>();
  const visit = (data: Data, path: Path, depth: number): Data => {
    // Reading refuses what lies deeper. A map takes two levels of data for one of values.
    if (depth > 2 * MAX_DEPTH + 2) return null;
    const inner = mapChildren(data, (child, key) =>
      typeof child === "object" && child !== null
        ? visit(child, [...path, Array.isArray(data) ? Number(key) : key], depth + 1)
        : child,
    );
    const type = isPlain(inner) ? (inner.$type as string) : "";
    const steps = pending.get(type);
    seen.add(type);
    try {
      return steps ? run(inner as DataObject, registry.find(type)!, steps) : inner;
    } catch (error) {
      problems.push(problemAt(path, faultOf(problemsOf(error)[0]!)));
      return inner;
    }
  };
  const root = visit(document.root, ["root"], 0);
  const objects = document.objects.map((row) => visit(row, [row], 0) as Row);
  if (problems.length > 0) throw new ReflectError(problems);

  // A class that the file did not have can only have been put there by a step, in today's form.
  const added = [...registry.classes()].map(({ id }) => id).filter((id) => !seen.has(id));
  const types = { ...document.types };
  for (const id of [...added, ...pending.keys()]) {
    const unknown = Object.entries(types[id]?.bases ?? {}).filter(([base]) => !registry.find(base));
    types[id] = { version: registry.find(id)!.version, bases: Object.fromEntries(unknown) };
  }
  return { ...document, types, root, objects };
}
