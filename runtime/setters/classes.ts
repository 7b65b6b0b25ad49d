// What the running of setters needs to know of a class.
import type { ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { presentShape, type FieldShape } from "../bindings/shape.js";
import { memo, type Fields } from "../data/data.js";
import { LOADS_AT_ONCE } from "../load/loads-at-once.js";

/** The fields of a class whose setters wait for the rest of a load, in the order that they run. */
export function settersOf(binding: ClassBinding): readonly Field[] {
  return (binding.setters ??= Object.hasOwn(binding.class(), LOADS_AT_ONCE)
    ? []
    : binding.fields.filter(({ accessor }) => accessor));
}

/** The bindings that may have side effects and not say so: those of old indexes, and of the commands. */
export const untraced: WeakSet<object> = /* @__PURE__ */ new WeakSet();

/** Whether its setters may change what they are given, or other objects. Those of other classes only assign their own object. */
export function reachesOut(binding: ClassBinding): boolean {
  return binding.sideEffects || untraced.has(binding);
}

const withContainers = /* @__PURE__ */ new WeakMap<ClassBinding, boolean>();

/** Whether a field may hold a list, a plain object or the like, which a setter could change in place. */
export function hasContainers(registry: Registry, binding: ClassBinding): boolean {
  const isWhole = (shape: FieldShape): boolean => {
    if (typeof shape === "string") return shape !== "date";
    // `copyValue` makes a copy of a vector that shares nothing with it.
    if (shape[0] === "value") return isVector(registry.value(shape[1]).shape);
    return ["asset", "choice", "flags", "reference", "struct"].includes(shape[0]);
  };
  return memo(withContainers, binding, () =>
    binding.fields.some(({ shape }) => !isWhole(presentShape(shape))),
  );
}

function isVector(stored: FieldShape): boolean {
  return (
    typeof stored === "object" &&
    stored[0] === "tuple" &&
    stored[1].every((item) => item === "number")
  );
}

const blanks = /* @__PURE__ */ new WeakMap<ClassBinding, Fields>();

/** Generated code leaves a field alone if it is `undefined` and is to stay so. No field of a draft is. */
export function createDraft(binding: ClassBinding): Fields {
  const blank = memo(blanks, binding, () =>
    Object.fromEntries(binding.fields.map(({ key }) => [key, null])),
  );
  return Object.create(blank) as Fields;
}

const valueClasses = /* @__PURE__ */ new WeakMap<ClassBinding, new () => object>();

/** An object that takes a trial's values. With a class for each binding, engines keep them fast. */
export function createTrialValues(binding: ClassBinding): Fields {
  // oxlint-disable-next-line no-extraneous-class
  return new (memo(valueClasses, binding, () => class {}))() as Fields;
}
