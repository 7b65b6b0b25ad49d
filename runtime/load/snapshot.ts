// The values of a live object's fields, to be put back after a load or an edit that failed midway.
import { openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Copier } from "../copy/copier.js";
import { held, type Fields } from "../data/data.js";
import { isOfValueType } from "../value-type.js";

const same = <Value>(value: Value): Value => value;

/** With this, a generated `copy` gives the very values that the fields hold. */
export const SHALLOW = {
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
  oneOf: same,
  indexed: same,
  struct: same,
  reference: same,
  inline: same,
  untyped: same,
  value: same,
} satisfies Omit<
  Copier,
  "created" | "kept" | "fields" | "builder" | "create" | "parameters"
> as unknown as Copier;

/** A copy of an accessor's value type, since an engine's getter hands out the very vector that its setter changes. */
export function copyValue<Value>(registry: Registry, live: Value, id: string): Value {
  const type = registry.value(id).type();
  if (!isOfValueType(live, type)) return live;
  try {
    const stored = type.toData(live);
    // A vector may hand out the very list that it keeps its numbers in.
    return type.fromData(Array.isArray(stored) ? [...stored] : stored) as Value;
  } catch {
    // An object that cannot be read may yet be replaced.
    return live;
  }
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
