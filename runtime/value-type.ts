/** A class, also one whose constructor is private or takes arguments. */
export interface Class<Instance = object> {
  readonly prototype: Instance;
  readonly name: string;
}

/** The options of `defineValueType`. */
export interface ValueTypeOptions<Value, Stored> {
  /** The type's id in the model. It must be a string literal. */
  id: string;
  /** Converts a value for saving. The return type is the stored shape, and may be any field type. */
  toData: (value: Value) => Stored;
  /** Makes a new object from saved data. An error that it throws becomes a problem of the load. */
  fromData: (data: Stored) => Value;
  /**
   * Gives saved data to an object that exists. A field of this type then keeps its object, as it must
   * for an engine's group. If the data is a list, `into` matches and drops its objects as in any list.
   */
  fill?(target: Value, data: Stored): void;
  /**
   * Also accepts objects of subclasses, such as an engine's observable vector. They load as
   * whatever `fromData` returns.
   */
  subclasses?: boolean;
  /** The widget for fields of this type, such as `"coordinate"` or `"color"`. */
  widget?: string;
  /** The parameter's request type. It defaults to `VALUE`. */
  requestType?: string;
  /** The parameter's value type. It defaults to `VALUE`. */
  valueType?: string;
}

/**
 * What `defineValueType` returns: a class, with the functions that convert its objects to and from
 * saved data.
 */
export interface ValueType<Value, Stored> extends ValueTypeOptions<Value, Stored> {
  class: Class<Value>;
}

/**
 * Lets fields have the type of a class that you cannot mark, such as another library's vector.
 * Assign the result to an exported top-level constant.
 * @example
 * ```ts
 * import { Vector3 } from "three";
 *
 * export const vector3 = defineValueType(Vector3, {
 *   id: "Vector3",
 *   toData: (v) => [v.x, v.y, v.z],
 *   fromData: ([x, y, z]) => new Vector3(x, y, z),
 * });
 * ```
 */
export function defineValueType<
  Value extends object,
  // The empty tuple makes the compiler infer `[v.x, v.y]` as a tuple, whose length is checked.
  Stored extends [] | NonNullable<unknown> | null | undefined,
>(
  target: Class<Value>,
  options: ValueTypeOptions<NoInfer<Value>, Stored>,
): ValueType<Value, Stored> {
  const type = { ...options, class: target };
  const { prototype } = target;
  if (type.fill || !defined.has(prototype)) defined.set(prototype, type as unknown as AnyValueType);
  return type;
}

type AnyValueType = ValueType<object, unknown>;

/** The value types, by the prototype of their class. */
const defined = /* @__PURE__ */ new WeakMap<object, AnyValueType>();

/** The value type of the nearest class of `value` that has one, if that type has `fill`. */
export function fillableTypeOf(value: unknown): AnyValueType | undefined {
  if (typeof value !== "object" || !value) return undefined;
  const prototype = Object.getPrototypeOf(value) as object;
  const type = defined.get(prototype) ?? fillableTypeOf(prototype);
  return type?.fill && type;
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
