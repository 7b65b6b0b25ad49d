/** A class, also one whose constructor is private or takes arguments. */
export interface Class<Instance = object> {
  readonly prototype: Instance;
  readonly name: string;
}

export interface ValueTypeOptions<Value, Stored> {
  /** A literal that names the type in the model. */
  id: string;
  /** Converts a value for saving. The return type is the stored shape, and may be any field type. */
  toData: (value: Value) => Stored;
  /** Must return a new object. What it throws is reported as a problem of the saved value. */
  fromData: (data: Stored) => Value;
  /** Also takes objects of subclasses, such as an engine's watched vector. They load as `fromData` makes them. */
  subclasses?: boolean;
  /** The widget for fields of this type, such as `"coordinate"` or `"color"`. */
  widget?: string;
  /** The parameter's request type. It defaults to `VALUE`. */
  requestType?: string;
  /** The parameter's value type. It defaults to `VALUE`. */
  valueType?: string;
}

export interface ValueType<Value, Stored> extends ValueTypeOptions<Value, Stored> {
  class: Class<Value>;
}

/**
 * Lets fields have the type of a class that carries no markers, such as another library's vector.
 * Assign the result to an exported top-level constant.
 */
export function defineValueType<
  Value extends object,
  // The empty tuple makes the compiler infer `[v.x, v.y]` as a tuple, whose length is checked.
  Stored extends [] | NonNullable<unknown> | null | undefined,
>(
  target: Class<Value>,
  options: ValueTypeOptions<NoInfer<Value>, Stored>,
): ValueType<Value, Stored> {
  return { ...options, class: target };
}

export function isOfValueType(
  value: unknown,
  type: { class: Class; subclasses?: boolean },
): value is object {
  if (typeof value !== "object" || value === null) return false;
  const { prototype } = type.class;
  return (
    Object.getPrototypeOf(value) === prototype ||
    (type.subclasses === true && Object.prototype.isPrototypeOf.call(prototype, value))
  );
}
