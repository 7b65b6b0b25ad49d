// Puts live objects back as they were, after a load or an edit that failed midway.
import { openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Copier } from "../copy/copier.js";
import { held, type Fields } from "../data/data.js";
import { keptDocuments, keptFields, type KeptDocument, type KeptFields } from "../data/kept.js";
import { Origins, type Origin } from "../data/origin.js";
import { isOfValueType } from "../value-type.js";

const same = <Value>(value: Value): Value => value;

/** With this, a generated `copy` gives the very values that the fields hold. */
const SHALLOW: Omit<Copier, "created" | "kept" | "fields" | "builder" | "create"> = {
  either: () => true,
  date: same,
  optional: (value, copy) => (value && copy ? copy(value) : value) as never,
  list: same,
  set: same,
  typedArray: same,
  tuple: same,
  map: same,
  record: same,
  object: same,
  union: same,
  struct: same,
  reference: same,
  inline: same,
  value: same,
};

/**
 * The values of an object's fields. `copiesValues` is for accessors, since an engine's getter hands
 * out the very vector that its setter changes.
 */
export function snapshot(
  registry: Registry,
  binding: ClassBinding,
  self: object,
  copiesValues: boolean,
): Fields {
  const values = new binding.Values() as Fields;
  binding.copy(
    openView(binding, self),
    values,
    (copiesValues ? copyingValues(registry) : SHALLOW) as Copier,
  );
  return values;
}

function copyingValues(registry: Registry): typeof SHALLOW {
  const value = <Value>(live: Value, id: string): Value => {
    const type = registry.value(id).type();
    return isOfValueType(live, type) ? (type.fromData(type.toData(live)) as Value) : live;
  };
  return { ...SHALLOW, value };
}

/** Gives back their former values to those of `fields` that no longer have them. */
export function putBack(
  binding: ClassBinding,
  self: object,
  fields: readonly Field[],
  values: Fields,
): void {
  for (const field of fields) {
    const value = held(values[field.key]);
    try {
      const view = openView(binding, self);
      if (Object.is(held(view[field.key]), value)) continue;
      binding.setParameters(view, { has: (each) => each === field, value: () => value as never });
      binding.view?.close(self, view);
    } catch {
      // The other fields are still put back, and the first error is the one to report.
    }
  }
}

/** A live object as it was. States are chained, which is quicker than growing a list. */
interface State {
  self: object;
  binding: ClassBinding;
  values: Fields;
  origin: Origin | undefined;
  kept: KeptFields | undefined;
  document: KeptDocument | undefined;
  earlier: State | undefined;
}

export class Undo {
  #last: State | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly copiesValues: boolean,
  ) {}

  /** Notes an object's state. Its kept data goes, since the load brings its own. */
  add(self: object, binding: ClassBinding): void {
    const values = snapshot(this.registry, binding, self, this.copiesValues);
    const kept = keptFields.take(self);
    const document = keptDocuments.take(self);
    this.#last = {
      self,
      binding,
      values,
      origin: Origins.get(self),
      kept,
      document,
      earlier: this.#last,
    };
  }

  run(): void {
    for (; this.#last; this.#last = this.#last.earlier) {
      const { self, binding, values, origin, kept, document } = this.#last;
      Origins.set(self, origin!);
      keptFields.set(self, kept!);
      keptDocuments.set(self, document!);
      putBack(binding, self, binding.fields, values);
    }
  }
}
