// Most of a class's fields mean nothing to its steps. Samples without those show the same, at a fraction of the cost.
import {
  historyOf,
  memo,
  namesObjects,
  own,
  type Lock,
  type LockedClass,
  type LockedFields,
  type LockedStep,
  type Snapshot,
} from "../../generator/internal.js";
import type { Model } from "../../generator/index.js";
import type { Migrations } from "../../runtime/index.js";
import { defineHistory } from "../../runtime/codegen.js";
import { createRegistry, escapeKey, type Fields, type Registry } from "../../runtime/internal.js";
import type { StepCode } from "../game/index.js";

type Classes = Lock["classes"];

function mapTable<Entry>(
  table: Record<string, Entry>,
  map: (entry: Entry, key: string) => Entry,
): Record<string, Entry> {
  return Object.fromEntries(Object.entries(table).map(([key, entry]) => [key, map(entry, key)]));
}

/** Adds to `names` the other names of each field that has one of them. */
function addOtherNames(names: Set<string>, { fields, steps = {} }: LockedClass): void {
  const days = Object.values(steps).flatMap(({ from, subclasses = {} }) => [
    ...(from ? [from] : []),
    ...Object.values(subclasses),
  ]);
  const renamed: string[][] = [];
  for (const table of [fields, ...days.map((day) => day.fields)]) {
    for (const key in table) {
      const { was, becomes } = table[key]!;
      if (was || becomes) renamed.push([key, becomes ?? key, ...(was ?? [])].map(escapeKey));
    }
  }
  for (let size = 0; size < names.size;) {
    size = names.size;
    for (const all of renamed)
      if (all.some((name) => names.has(name))) all.forEach((name) => names.add(name));
  }
}

function narrowed(snapshot: Snapshot, names: Set<string>): Snapshot {
  const { fields: all, objects: _, structs: __, ...rest } = snapshot;
  const kept = Object.keys(all).filter((key) => names.has(escapeKey(key)));
  const fields: LockedFields = Object.fromEntries(kept.map((key) => [key, all[key]!]));
  const isFlat =
    !kept.some((key) => namesObjects(all[key]!.type)) &&
    !/"(struct|untyped)"/.test(JSON.stringify(fields));
  return { ...(isFlat ? rest : snapshot), fields };
}

function narrowedStep(step: LockedStep, names: Set<string>): LockedStep {
  const { from, subclasses } = step;
  return {
    ...step,
    ...(from && { from: narrowed(from, names) }),
    ...(subclasses && { subclasses: mapTable(subclasses, (each) => narrowed(each, names)) }),
  };
}

/** A game's steps, with records that have only the fields that those steps name, make or remove. */
export class NarrowSteps implements StepCode {
  readonly registry: Registry;
  /** Today's classes, with those records. */
  readonly classes: Classes;
  /** Whether the samples since this was last cleared have shown less than whole ones would. */
  isUnsure = false;
  readonly #names = new Map<string, Set<string>>();

  constructor(
    private readonly code: StepCode,
    model: Model,
    private readonly lock: Lock,
  ) {
    this.classes = mapTable(lock.classes, (type, id) => {
      if (!type.steps) return type;
      const names = this.#namesOf(id);
      return { ...type, steps: mapTable(type.steps, (step) => narrowedStep(step, names)) };
    });
    const history = historyOf(model.classes, { ...lock, classes: this.classes });
    this.registry = createRegistry({
      contract: 1,
      uses: [code.registry],
      bindings: () => [],
      history: defineHistory(Object.fromEntries(history)),
    });
  }

  watchSteps: NonNullable<StepCode["watchSteps"]> = (watcher) =>
    this.code.watchSteps!(
      watcher &&
        ((step, fields, run) => watcher(step, fields, (given) => run(this.#guard(given, step.id)))),
    );

  /** The names in data that the steps of a class and of its bases may use. */
  #namesOf(id: string): Set<string> {
    return memo(this.#names, id, () => {
      const binding = this.code.registry.find(id);
      const { migrations = {} } = (binding?.class() ?? {}) as { migrations?: Migrations };
      const text = Object.values(migrations).join("\n");
      const names = new Set<string>(text.match(/[\p{L}\p{N}_$]+/gu));
      for (const base of binding?.bases ?? [])
        this.#namesOf(base).forEach((name) => names.add(name));
      const type = own(this.lock.classes, id);
      for (const { gone = [], makes } of Object.values(type?.steps ?? {}))
        for (const key of [...gone, ...Object.keys(makes?.fields ?? {})]) names.add(escapeKey(key));
      if (type) addOtherNames(names, type);
      return names;
    });
  }

  /** Notes any use of a field that may have been left out, as by a helper, a computed name or a loop over all. */
  #guard(fields: Fields, id: string): Fields {
    const names = this.#namesOf(id);
    const use = (name?: string | symbol): void => {
      this.isUnsure ||= !names.has(name as string);
    };
    return new Proxy(fields, {
      get: (_, name) => (use(name), Reflect.get(fields, name)),
      set: (_, name, value) => (use(name), Reflect.set(fields, name, value)),
      has: (_, name) => (use(name), Reflect.has(fields, name)),
      deleteProperty: (_, name) => (use(name), Reflect.deleteProperty(fields, name)),
      defineProperty: (_, name, to) => (use(name), Reflect.defineProperty(fields, name, to)),
      getOwnPropertyDescriptor: (_, name) => (
        use(name),
        Reflect.getOwnPropertyDescriptor(fields, name)
      ),
      ownKeys: () => (use(), Reflect.ownKeys(fields)),
    });
  }
}
