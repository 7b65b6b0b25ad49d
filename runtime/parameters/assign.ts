import { openView } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { presentShape } from "../bindings/shape.js";
import { isPlain, type Data, type DataObject, type Fields } from "../data/data.js";
import { keepFields, keptFields } from "../data/kept.js";
import { problemAt, ReflectError, refuse, type Problem } from "../error.js";
import { TrialReader } from "../features/side-effects.js";
import { Builder } from "../load/builder.js";
import type { Notice } from "../load/cursor.js";
import { runAfterLoad } from "../load/hooks.js";
import { LIVE } from "../load/live-supply.js";
import { Reader } from "../load/reader.js";
import { copyValue, putBack } from "../load/snapshot.js";
import { collectInvalid, coreFaults } from "../problems/core-faults.js";
import type { Path } from "../problems/path.js";
import { Writer } from "../save/writer.js";

/** What generated `setParameters` functions call, with values that have all been checked. */
export class Assigner {
  /** @internal The fields that `has` has said yes to. */
  readonly reached: Field[] = [];
  readonly #fields: readonly Field[];
  readonly #values: Fields;

  /** @internal */
  constructor(fields: readonly Field[], values: Fields) {
    this.#fields = fields;
    this.#values = values;
  }

  has(field: Field): boolean {
    return this.#fields.includes(field) && this.reached.push(field) > 0;
  }

  /** The new value of the field that `has` was last asked about. */
  value<Value>(): Value {
    return this.#values[this.reached.at(-1)!.key] as Value;
  }
}

/** The fields of `self` as live data, with all that is kept for it. */
export function liveData(registry: Registry, self: object): DataObject {
  return new Writer(registry).fields(self, registry.require(self));
}

/** Whether live data holds a struct that has side effects. */
function hasSideEffects(registry: Registry, data: Data): boolean {
  if (!Array.isArray(data) && !isPlain(data)) return false;
  const binding = registry.find((data as DataObject).$type as string);
  return binding?.sideEffects || Object.values(data).some((part) => hasSideEffects(registry, part));
}

function readDraft(
  builder: Builder,
  self: object,
  data: DataObject,
  defaults: Fields,
  onReader?: AssignOptions["onReader"],
): [Fields, Reader] {
  const binding = builder.registry.require(self);
  const reader = new (builder.isTrial ? TrialReader : Reader)(builder.registry, LIVE, builder);
  const draft: Fields = Object.create(null);
  onReader?.(reader);
  reader.start(binding.id);
  reader.fill(draft, binding, data, defaults);
  const { setters, keepsChanged } = builder;
  setters?.run([
    { members: [], edited: { self, values: draft }, problems: reader.problems, keepsChanged },
  ]);
  return [draft, reader];
}

/** Assigns through the generated function. If a setter throws, the earlier fields are put back. */
function assignAll(builder: Builder, self: object, fields: Field[], values: Fields): void {
  const { registry } = builder;
  const binding = registry.require(self);
  const view = openView(binding, self);
  const before: Fields = Object.create(null);
  for (const { key, shape, accessor } of fields) {
    const [name, id] = presentShape(shape);
    const isCopied = accessor && name === "value";
    before[key] = isCopied ? copyValue(registry, view[key], id as string) : view[key];
  }
  const undo = (): void => putBack(binding, self, fields, before);
  if (builder.editWithSetters?.(self, fields, values, undo)) return;
  const assigner = new Assigner(fields, values);
  try {
    binding.setParameters(view, assigner);
    binding.view?.close(self, view);
  } catch (error) {
    putBack(binding, self, assigner.reached, before);
    const path: Path = binding.view ? [binding.id] : [binding.id, assigner.reached.at(-1)!.name];
    refuse(path, coreFaults.threw("The setter", error), error);
  }
}

interface AssignOptions {
  /** Puts back a state that the object has had, with whatever a load would warn of. */
  restore?: boolean;
  /** Checks, and assigns nothing. */
  dryRun?: boolean;
  /** Those that the caller has found, to be thrown with the rest. */
  problems?: Problem[];
  /** For the structs that the new values hold. */
  context?: unknown;
  /** Is given each reader before it reads, and may make it give live objects in place of new ones. */
  onReader?: (reader: Reader) => void;
  /** Keeps a value that a setter changes, so that the object's live data is what was given. */
  keepsChanged?: boolean;
}

/**
 * Gives fields of `self` new values from live data, by their names in data: all of them, or none.
 * An edit is strict, so what a load would warn of is a problem here, unless the field had it already.
 */
export function assignData(
  registry: Registry,
  self: object,
  changes: DataObject,
  options: AssignOptions = {},
): void {
  const { restore = false, dryRun = false, problems = [], context, onReader } = options;
  const binding = registry.require(self);
  const fields: Field[] = [];
  const valid: DataObject = {};
  for (const field of binding.fields) {
    if (!Object.hasOwn(changes, field.name)) continue;
    const count = problems.length;
    collectInvalid(changes[field.name], [binding.id, field.name], problems);
    if (problems.length > count) continue;
    fields.push(field);
    valid[field.name] = changes[field.name]!;
  }

  const defaults = openView(binding, restore && !binding.sideEffects ? binding.create!() : self);
  const builder = new Builder(registry, context);
  builder.keepsChanged = options.keepsChanged ?? false;
  builder.isTrial = hasSideEffects(registry, valid);
  let [draft, reader] = readDraft(builder, self, valid, defaults, onReader);
  const all = problems.concat(reader.problems);
  if (!restore && reader.warnings.length > 0) {
    const whole = liveData(registry, self);
    const before = Object.fromEntries(fields.map(({ name }) => [name, whole[name]!]));
    // An item that has only moved within its list has no new fault.
    const identity = ({ path, fault }: Notice): string =>
      JSON.stringify(path.filter((key) => typeof key !== "number")) + fault;
    const old = new Map<string, number>();
    const trial = Object.assign(new Builder(registry), { isTrial: true });
    for (const warning of readDraft(trial, self, before, defaults)[1].warnings) {
      old.set(identity(warning), (old.get(identity(warning)) ?? 0) + 1);
    }
    for (const warning of reader.warnings) {
      const left = old.get(identity(warning)) ?? 0;
      old.set(identity(warning), left - 1);
      // Only the cause: the rest says that the value is kept, which it is not.
      if (left <= 0) all.push(problemAt(warning.path, warning.fault.cause ?? warning.fault));
    }
  }
  if (all.length > 0) throw new ReflectError(all);
  if (dryRun) return;

  builder.guard(() => {
    if (builder.isTrial) {
      builder.isTrial = false;
      [draft, reader] = readDraft(builder, self, valid, defaults, onReader);
      if (reader.problems.length > 0) throw new ReflectError(reader.problems);
    }
    runAfterLoad(reader.structs, builder);
    assignAll(builder, self, fields, draft);
  });
  const standIns = keptFields.get(draft)?.standIns ?? [];
  if (standIns.length > 0 || keptFields.get(self)) {
    const kept = keepFields(self);
    kept.standIns = kept.standIns.filter(({ field }) => !fields.includes(field)).concat(standIns);
  }
  reader.watchAccessors?.((owner) => (owner === draft ? self : owner));
}
