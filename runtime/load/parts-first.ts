// The order of `afterLoad`, where objects own others.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { memo } from "../data/data.js";
import { postOrder } from "../data/post-order.js";
import { rawOf } from "../data/raw.js";
import type { Builder } from "./builder.js";
import type { Bound } from "./hooks.js";
import { LOADS_AT_ONCE } from "./loads-at-once.js";
import { addParts, mayHold } from "./parts.js";
import { holdersOf } from "./survey.js";

const owning = /* @__PURE__ */ new WeakMap<ClassBinding, Field[]>();

/** The fields of a class that may hold a struct or an `inline` object. */
function owningFields(binding: ClassBinding): Field[] {
  return memo(owning, binding, () =>
    binding.fields.filter(({ shape, spec }) => spec.inline || mayHold(shape, ["struct"])),
  );
}

function partsOf(registry: Registry, self: object): object[] {
  const binding = registry.of(self)!;
  const parts: object[] = [];
  for (const { key, spec } of owningFields(binding)) {
    try {
      for (const part of addParts(registry, openView(binding, self)[key], [])) {
        if (spec.inline || isStruct(registry.of(part)!)) parts.push(part);
      }
    } catch {
      // A getter may throw until `afterLoad` has run.
    }
  }
  return parts;
}

function waits(binding: ClassBinding): boolean {
  return !(LOADS_AT_ONCE in binding.class());
}

/** `due` in its order, but for each object's parts, which come before it. */
export function partsFirst(this: Builder, due: readonly Bound[]): readonly Bound[] {
  if (due.length < 2) return due;
  const { registry } = this;
  const classes = new Set<ClassBinding>();
  for (const [, binding] of due) classes.add(binding);
  // Structs are due before all objects already, and inner ones first.
  const mayOwnObjects = (binding: ClassBinding): boolean =>
    holdersOf(registry, binding).some((field) => owningFields(binding).includes(field));
  if (![...classes].some((binding) => waits(binding) && mayOwnObjects(binding))) return due;

  const order: Bound[] = [];
  const waiting = new Map<object, Bound>();
  for (const each of due) {
    if (waits(each[1])) waiting.set(rawOf(each[0]), each);
    else order.push(each);
  }
  for (const self of postOrder(waiting.keys(), (owner) => partsOf(registry, owner))) {
    const each = waiting.get(self);
    if (each) order.push(each);
  }
  return order;
}
