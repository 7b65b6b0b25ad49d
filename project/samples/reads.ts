import { isPlain, type Fields } from "../../runtime/internal.js";

export interface Listener {
  /** Hears of each of the object's own fields that the step reads, whether it is there or not. */
  onRead(name: string): void;
  /** Hears of each name that the step does not find, at any depth. */
  onMissing(name: string, holder: object, path: string): void;
}

function isUsersName(name: string | symbol): name is string {
  return typeof name === "string" && !/^(\$(?!\$)|toJSON$)/.test(name);
}

/**
 * Runs a step, and tells what it reads. Within a field a prototype hears of the missing names, since a
 * proxy around the data could not be given to `structuredClone`.
 */
export function watchReads<Result>(
  fields: Fields,
  run: (fields: Fields) => Result,
  { onRead, onMissing }: Listener,
): Result {
  const watched = new Set<object>();
  const watch = (value: unknown, path: string): void => {
    if (Array.isArray(value)) return value.forEach((item) => watch(item, path));
    if (!isPlain(value) || watched.has(value)) return;
    watched.add(value);
    for (const [key, each] of Object.entries(value)) watch(each, `${path}${key}.`);
    const get = (target: object, name: string | symbol): unknown => {
      if (isUsersName(name) && !(name in target)) onMissing(name, value, path);
      return Reflect.get(target, name);
    };
    Reflect.setPrototypeOf(value, new Proxy(Object.prototype, { get }));
  };
  const assigned = new Set<unknown>();
  const outcome = run(
    new Proxy(fields, {
      get(_, name) {
        const value: unknown = Reflect.get(fields, name);
        if (!isUsersName(name) || assigned.has(name)) return value;
        onRead(name);
        if (name in fields) watch(value, `${name}.`);
        else onMissing(name, fields, "");
        return value;
      },
      set: (_, name, value) => assigned.add(name) && Reflect.set(fields, name, value),
    }),
  );
  for (const holder of watched) Reflect.setPrototypeOf(holder, Object.prototype);
  return outcome;
}
