// MobX's maps and sets are no subclasses of the language's, and are taken for them.

/** Whether `value` is a map or a set of any class, by `type`. */
export function isLike<Self>(
  value: unknown,
  type: { prototype: Self; name: string },
): value is Self {
  return (value as Record<symbol, unknown> | undefined)?.[Symbol.toStringTag] === type.name;
}

/** Whether `value` would come back as what it is: one of a subclass would lose its class. */
export function isExactly<Self>(
  value: unknown,
  type: { prototype: Self; name: string },
): value is Self {
  if (typeof value !== "object" || !value) return false;
  if (Object.getPrototypeOf(value) === type.prototype) return true;
  // Node's `Buffer` is how its functions hand over bytes.
  if (type.name === "Uint8Array") return value.constructor?.name === "Buffer";
  return `isMobXObservable${type.name}` in value;
}
