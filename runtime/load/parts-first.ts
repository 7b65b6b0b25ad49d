// The order of `afterLoad`, where objects own others.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, memo } from "../data/data.js";
import { postOrder } from "../data/post-order.js";
import type { Builder } from "./builder.js";
import type { Bound } from "./hooks.js";
import { LOADS_AT_ONCE } from "./loads-at-once.js";
import { holdersOf, itemsOf } from "./survey.js";

const owning = /* @__PURE__ */ new WeakMap<ClassBinding, Field[]>();

/** A function stands for an object type. */
function mayHoldStruct(part: unknown): boolean {
  if (Array.isArray(part)) return part.some(mayHoldStruct);
  return typeof part === "function" || part === "struct" || part === "untyped";
}

/** The fields of a class that may hold a struct or an `inline` object. */
function owningFields(binding: ClassBinding): Field[] {
  return memo(owning, binding, () =>
    binding.fields.filter(({ shape, spec }) => spec.inline || mayHoldStruct(shape)),
  );
}

function partsOf(registry: Registry, self: object): object[] {
  const binding = registry.of(self)!;
  const parts: object[] = [];
  for (const { key, spec } of owningFields(binding)) {
    const values = new Set<unknown>();
    try {
      values.add(openView(binding, self)[key]);
    } catch {
      // A getter may throw until `afterLoad` has run.
    }
    for (const value of values) {
      const own = registry.of(value);
      if (own && (spec.inline || isStruct(own))) parts.push(value as object);
      if (own) continue;
      for (const item of isPlain(value) ? Object.values(value) : itemsOf(value)) {
        if (typeof item === "object") values.add(item);
      }
    }
  }
  return parts;
}

/** `due` in its order, but for each object's parts, which come before it. */
export function partsFirst(this: Builder, due: readonly Bound[]): readonly Bound[] {
  const { registry } = this;
  const waits = ([, binding]: Bound): boolean => !(LOADS_AT_ONCE in binding.class());
  // Structs are due before all objects, and inner ones first.
  const isInOrder = (each: Bound): boolean =>
    !waits(each) ||
    holdersOf(registry, each[1]).every((field) => !owningFields(each[1]).includes(field));
  if (due.length < 2 || due.every(isInOrder)) return due;
  const waiting = new Map(due.filter(waits).map((each) => [each[0], each]));
  const order = postOrder(waiting.keys(), (self) => partsOf(registry, self));
  return [
    ...due.filter((each) => !waits(each)),
    ...order.filter((self) => waiting.has(self)).map((self) => waiting.get(self)!),
  ];
}
