// MobX's maps and sets are no subclasses of the language's, and are taken for them.

type Builtin<Self> = (abstract new (...parts: never[]) => object) & { prototype: Self };

/** Whether `value` is a map or a set of any class, by `type`. */
export function isLike<Self>(value: unknown, type: Builtin<Self>): value is Self {
  return value instanceof type || isMobX(value, type);
}

function isMobX(value: unknown, type: Builtin<unknown>): boolean {
  const name = type === Map ? "isMobXObservableMap" : type === Set && "isMobXObservableSet";
  return !!value && !!name && (value as Record<string, unknown>)[name] === true;
}

/** Whether `value` would come back as what it is: one of a subclass would lose its class. */
export function isExactly<Self>(value: unknown, type: Builtin<Self>): value is Self {
  if (!(value instanceof type)) return isMobX(value, type);
  const { constructor } = value as object;
  // Node's `Buffer` is how its functions hand over bytes.
  return constructor === type || (value instanceof Uint8Array && constructor.name === "Buffer");
}
