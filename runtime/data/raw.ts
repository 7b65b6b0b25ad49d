// A reactive object is known by the one behind it, so that it has that one's id and kept data.

/** What each observable copy was made of. `runtime/setters/observables.ts` fills it. */
export const observed: { originals?: WeakMap<object, object> } = {};

/** The object behind one of Vue's proxies or MobX's copies. Any other value is its own. */
export function rawOf<Value>(value: Value): Value {
  const raw =
    (value as { __v_raw?: Value } | undefined)?.__v_raw ?? observed.originals?.get(value as object);
  return raw && raw !== value && !Object.hasOwn(value as object, "__v_raw")
    ? rawOf(raw as Value)
    : value;
}
