import { memo, type Fields } from "../data/data.js";
import { fillableTypeOf } from "../value-type.js";

/** The names that engines give to the method that makes one vector equal to another. */
const COPY_METHODS = ["copyFrom", "copy"];

const accessorKeys = /* @__PURE__ */ new WeakMap<object, string[]>();

/** The getter and setter pairs of a prototype and its bases. Listing them takes far longer than the rest of a load. */
function accessorsOf(type: object | null): string[] {
  if (!type || type === Object.prototype) return [];
  return memo(accessorKeys, type, () => [
    ...Object.entries(Object.getOwnPropertyDescriptors(type)).flatMap(([key, { get, set }]) =>
      get && set ? key : [],
    ),
    ...accessorsOf(Object.getPrototypeOf(type) as object | null),
  ]);
}

/** The properties that make up a value. Beside accessors, one named like `_x` is only their storage. */
function stateOf(value: object): string[] {
  const accessors = accessorsOf(Object.getPrototypeOf(value) as object | null);
  return [
    ...Object.keys(value).filter((key) => accessors.length === 0 || key[0] !== "_"),
    ...accessors,
  ];
}

function fill(target: Fields, value: Fields): void {
  // Copying an equal `quaternion` would make three.js work out its `rotation` anew, in other angles.
  const { equals } = target;
  const isSame = (key: string): boolean => Object.is(target[key], value[key]);
  if (typeof equals === "function" && stateOf(value).every(isSame) && equals.call(target, value))
    return;
  // The engine's own method also tells whatever watches the vector. One without a parameter clones.
  const copy = COPY_METHODS.map((name) => target[name]).find(
    (method) => typeof method === "function" && method.length > 0,
  );
  if (copy) (copy as (value: object) => void).call(target, value);
  else {
    for (const key of stateOf(value)) {
      if (typeof value[key] !== "function" && target[key] !== value[key]) target[key] = value[key];
    }
  }
}

const FILLING: ProxyHandler<{ self: Fields }> = {
  set({ self }, key: string, value: Fields | null | undefined) {
    const target = self[key] as Fields | null | undefined;
    if (!target || !value) return Reflect.set(self, key, value);
    const type = fillableTypeOf(target);
    if (type) {
      if (value !== target) type.fill!(target, type.toData(value));
      return true;
    }
    const isSameClass = Object.getPrototypeOf(target) === Object.getPrototypeOf(value);
    if (isSameClass && Reflect.set(self, key, value)) return true;
    if (self[key] !== target) throw new Error("its getter gives a copy, which cannot be filled");
    fill(target, value);
    return true;
  },
};

/**
 * Lets loading assign a value type to a property that may have to keep its object, such as three.js's
 * `position`. That object is filled if the property cannot be assigned, if it is of a subclass, or if its
 * value type has `fill`.
 */
export function inPlace(self: object): Fields {
  // A proxy of the object itself may not claim to have set a property that is not writable.
  return new Proxy({ self: self as Fields }, FILLING);
}
