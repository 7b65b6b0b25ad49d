// Finds the structs and the objects with identity that a live value holds.
import type { ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { memo } from "../data/data.js";
import { rawOf } from "../data/raw.js";
import { contentsOf } from "../data/items.js";

/** Whether a shape may hold one of these. A function stands for an object type, which may hold any. */
export function mayHold(shape: unknown, names: readonly string[]): boolean {
  if (Array.isArray(shape)) return shape.some((part) => mayHold(part, names));
  return typeof shape === "function" || shape === "untyped" || names.includes(shape as string);
}

const leading = /* @__PURE__ */ new WeakMap<ClassBinding, Field[]>();

/** The fields of a class that may hold an object of a marked class, other than within a value type. */
export function fieldsWithParts(binding: ClassBinding): readonly Field[] {
  return memo(leading, binding, () =>
    binding.fields.filter(({ shape }) => mayHold(shape, ["struct", "reference"])),
  );
}

/** Adds to `parts` each object of a marked class in `value`, without any proxy, and not what those hold. */
export function addParts(registry: Registry, value: unknown, parts: object[]): object[] {
  if (typeof value !== "object" || !value) return parts;
  if (registry.of(value)) return (parts.push(rawOf(value)), parts);
  const containers = new Set([value]);
  for (const each of containers) {
    for (const item of contentsOf(each)) {
      if (registry.of(item)) parts.push(rawOf(item as object));
      else if (typeof item === "object" && item) containers.add(item);
    }
  }
  return parts;
}
