// MobX turns an object's fields into accessors, which copy the lists, maps and plain objects that they are given.
import type { ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import { isLike } from "../data/collections.js";
import { isPlain, memo, type Fields } from "../data/data.js";
import { observed } from "../data/raw.js";
import { mayHold } from "../load/parts.js";
import { contentsOf } from "../data/items.js";

interface Observable {
  replace(items: unknown): void;
}

function isObservable(value: unknown): value is Observable {
  if (typeof value !== "object" || !value) return false;
  if (Array.isArray(value)) return (value as unknown as Fields).spliceWithArray !== undefined;
  return "isMobXObservableMap" in value || "isMobXObservableSet" in value;
}

export function isContainer(value: unknown): value is object {
  return Array.isArray(value) || isPlain(value) || isLike(value, Map) || isLike(value, Set);
}

function kindOf(container: object): unknown {
  return Array.isArray(container) || Reflect.get(container, Symbol.toStringTag);
}

const withContainers = /* @__PURE__ */ new WeakMap<ClassBinding, Field[]>();

/** Whether a field that was declared as a plain one is observed, or holds an observable collection. */
export function isObserved(binding: ClassBinding, self: object): boolean {
  // Any call of MobX's counts as a side effect.
  if (!binding.sideEffects) return false;
  const fields = memo(withContainers, binding, () =>
    binding.fields.filter(({ shape }) => mayHold(shape, ["list", "set", "map", "record", "tuple"])),
  );
  return fields.some(({ key }) => {
    const own = Object.getOwnPropertyDescriptor(self, key);
    return own && (own.set !== undefined || isObservable(own.value));
  });
}

/** Lets each part of `copy` find the data that is kept for its part of `given`. */
function noteOriginals(copy: unknown, given: unknown): void {
  if (copy === given || !isContainer(copy) || !isContainer(given)) return;
  (observed.originals ??= new WeakMap()).set(copy, given);
  const [copies, parts] = [copy, given].map(contentsOf);
  parts!.forEach((part, at) => noteOriginals(copies![at], part));
}

/** Gives a field a container. An observable collection stays and is refilled, so that its observers hear of it. */
export function assignContainer(
  view: Fields,
  key: string,
  value: object,
  assign: () => void,
): void {
  const before = peek(view, key);
  // In a union, the field may have held another kind of collection.
  if (before !== value && isObservable(before) && kindOf(before) === kindOf(value)) {
    // `replace` leaves the items that a set has already in their places.
    if (isLike(before, Set)) before.clear();
    (before as Observable).replace(value);
  } else assign();
  const now = peek(view, key);
  if (isObservable(now) || (isPlain(now) && Object.getOwnPropertySymbols(now).length > 0)) {
    noteOriginals(now, value);
  }
}

/** A getter may throw until its setter, or `afterLoad`, has run. */
function peek(view: Fields, key: string): unknown {
  try {
    return view[key];
  } catch {
    return undefined;
  }
}
