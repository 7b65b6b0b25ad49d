// Brings data to today's versions. Each step finds the structs within its object as they were on its day.
import { isStruct } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { versionsOf } from "../bindings/versions.js";
import { isPlain, MAX_DEPTH, memo, put, type Data, type DataObject } from "../data/data.js";
import type { DocumentData, Row, Versions } from "../data/document.js";
import { faultOf, problemAt, problemsOf, ReflectError, type Problem } from "../error.js";
import type { Path } from "../problems/path.js";
import { hasMigrations } from "./migrate.js";
import { runSteps, type Run } from "./run-steps.js";
import { runsOf, stepsFrom, versionAt, type Step } from "./steps.js";

export type Runner = (data: DataObject, run: Run, path: Path) => DataObject;

/** How far some data has come: the versions that saved it, and the steps of its owners since. */
class Progress {
  readonly #next = new Map<Step, Progress>();
  readonly #due = new Map<string, Step[]>();

  constructor(
    private readonly registry: Registry,
    private readonly types: Record<string, Versions>,
    private readonly passed: Step[] = [],
  ) {}

  after(step: Step): Progress {
    const { registry, types, passed } = this;
    return memo(this.#next, step, () => new Progress(registry, types, [...passed, step]));
  }

  /** The steps that an object of this class has yet to go through, before the step `until` of its owner. */
  due(type: string, until: Step | undefined): Step[] {
    const all = this.#due.get(type) ?? this.#findDue(type);
    if (!until || all.length === 0) return all;
    return all.filter(({ owner, version }) => version <= versionAt(this.registry, until, owner));
  }

  #findDue(type: string): Step[] {
    const { registry, types, passed } = this;
    return memo(this.#due, type, () => {
      const binding = registry.find(type);
      const saved = Object.hasOwn(types, type) ? types[type] : undefined;
      // An object of a class that the file did not have was made by a step, in the form of its day.
      if (!binding || (!saved && passed.length === 0)) return [];
      return stepsFrom(registry, binding, saved).filter(({ owner, version }) =>
        passed.every((step) => version > versionAt(registry, step, owner)),
      );
    });
  }
}

const withStructSteps = /* @__PURE__ */ new WeakMap<Registry, boolean>();

/** Migrates the data of one document, whose header has `types`. */
export class Migration {
  readonly problems: Problem[] = [];
  /** The fields that steps made NaN or `undefined`, and that are left out. */
  readonly warnings: Problem[] = [];
  /** The classes of the objects that were saved, as against those that steps made. */
  readonly seen: Set<unknown> = new Set();
  readonly #saved: Progress;
  /** Whether any struct has steps. If none has, there is no need to look within objects. */
  readonly #looksWithin: boolean;

  constructor(
    private readonly registry: Registry,
    types: Record<string, Versions>,
    private readonly runner: Runner = runSteps,
  ) {
    this.#saved = new Progress(registry, types);
    this.#looksWithin = memo(withStructSteps, registry, () =>
      [...registry.classes()].some((each) => isStruct(each) && hasMigrations(registry, each)),
    );
  }

  /** `data` at today's versions, or as the step `until` of an object around it is to find it. */
  visit(data: Data, path: Path, from: Progress = this.#saved, until?: Step): Data {
    // Reading refuses what lies deeper. A map takes two levels of data for one of values.
    if (path.length > 2 * MAX_DEPTH + 3) return null;
    const type = (data as DataObject | null)?.$type;
    if (typeof type !== "string" || !isPlain(data)) return this.#within(data, path, from, until);
    if (from === this.#saved) this.seen.add(type);
    const steps = from.due(type, until);
    if (steps.length === 0) return this.#within(data, path, from, until);
    try {
      return this.object(data as DataObject, steps, path, this.runner, from, until);
    } catch (error) {
      this.problems.push(problemAt(path, faultOf(problemsOf(error)[0]!)));
      return data;
    }
  }

  /** Takes one object through these steps. It throws what `runner` throws for the object itself. */
  object(
    saved: DataObject,
    steps: Step[],
    path: Path,
    runner: Runner,
    from: Progress = this.#saved,
    until?: Step,
  ): DataObject {
    const { registry, problems, warnings } = this;
    const binding = registry.find(saved.$type as string)!;
    const onBadResult: Run["onBadResult"] = (name, fault) =>
      warnings.push(problemAt([...path, name], fault));
    const known = problems.length;
    let [data, progress] = [saved, from];
    for (const together of runsOf(steps)) {
      const first = together[0]!;
      data = this.#within(data, path, progress, first);
      // The step would only echo the failure of a struct's.
      if (problems.length > known) return data;
      data = runner(data, { registry, binding, steps: together, onBadResult }, path);
      progress = progress.after(first);
    }
    return this.#within(data, path, progress, until);
  }

  #within<Whole extends Data>(data: Whole, path: Path, from: Progress, until?: Step): Whole {
    const isList = Array.isArray(data);
    if (!this.#looksWithin || (!isList && !isPlain(data))) return data;
    const parts = data as DataObject;
    // Most data holds nothing that changes, and is not copied.
    let copy: DataObject | undefined;
    for (const key of isList ? data.keys() : Object.keys(parts)) {
      const child = parts[key]!;
      if (typeof child !== "object" || child === null) continue;
      const migrated = this.visit(child, [...path, key], from, until);
      if (migrated === child) continue;
      put((copy ??= (isList ? [...data] : { ...parts }) as DataObject), key as string, migrated);
    }
    return (copy ?? data) as Whole;
  }
}

/** The part of `migrate` that runs steps. */
export function migrateDocument(
  registry: Registry,
  document: DocumentData,
  onWarning?: (warning: Problem) => void,
  runner?: Runner,
): DocumentData {
  const pending = Object.keys(document.types).filter((id) => {
    const [binding, saved] = [registry.find(id), document.types[id]!];
    // Most loads are of current data, which is told sooner than its steps.
    const isCurrent =
      saved.version === binding?.version &&
      binding.bases.every((base) => saved.bases?.[base] === registry.find(base)!.version);
    return binding && !isCurrent && stepsFrom(registry, binding, saved).length > 0;
  });
  if (pending.length === 0) return document;

  const migration = new Migration(registry, document.types, runner);
  const root = migration.visit(document.root, ["root"]);
  const objects = document.objects.map((row) => migration.visit(row, [row]) as Row);
  const { problems, warnings, seen } = migration;
  for (const warning of warnings) {
    if (onWarning) onWarning(warning);
    else problems.push(warning);
  }
  if (problems.length > 0) throw new ReflectError(problems);

  // A class that the file did not have can only have been put there by a step, under its id of that day.
  const ids = [...registry.classes()].flatMap(({ id, was }) => [id, ...was]);
  const added = ids.filter((id) => !seen.has(id));
  const types = { ...document.types };
  for (const id of [...added, ...pending])
    types[id] = versionsOf(registry, registry.find(id)!, types[id]);
  return { ...document, types, root, objects };
}
