// Values that need a page or a bundler are never imitated. Any use of such a value throws.

/** Code used a value that does not exist in Node. `cause` says why. */
export class Unavailable extends ReferenceError {}

/** An import that gave nothing. `module` is a file's path, or else the specifier as written. */
export class FailedImport extends Unavailable {
  constructor(
    readonly module: string,
    message: string,
  ) {
    super(message);
  }
}

export type Outcome<Value> = { value: Value } | { error: unknown };

let firstUse: Unavailable | undefined;

/** Throws, and leaves a record that a `catch` in the game's code cannot erase. */
export function throwUnavailable(cause: unknown): never {
  const error = new Unavailable(cause instanceof Error ? cause.message : String(cause), { cause });
  firstUse ??= error;
  throw error;
}

/** Watches for uses of unavailable values. The returned function stops that, and gives the first use. */
export function watchUses(): () => Unavailable | undefined {
  const outer = firstUse;
  firstUse = undefined;
  return () => {
    const used = firstUse;
    firstUse = outer;
    return used;
  };
}

/** Runs the game's code. It has failed if it threw, or used what is unavailable and went on. */
export function tryGameCode<Value>(work: () => Value): Outcome<Value> {
  const stop = watchUses();
  try {
    const value = work();
    const error = stop();
    return error ? { error } : { value };
  } catch (error) {
    return { error: stop() ?? error };
  }
}

const causes = new WeakMap<object, { error: unknown }>();

/** Takes the place of an unavailable value. It can be stored and passed on. Any other use throws. */
export function placeholder(error: unknown): object {
  const proxy = new Proxy(class {}, new Proxy({}, { get: () => () => throwUnavailable(error) }));
  causes.set(proxy, { error });
  return proxy;
}

/** Why `value` is unavailable, if it is a placeholder. */
export function failureOf(value: unknown): { error: unknown } | undefined {
  return typeof value === "function" ? causes.get(value) : undefined;
}

/** Makes a property throw when it is read, until it is assigned. */
export function makeUnreadable(owner: object, key: PropertyKey, cause: unknown): void {
  Object.defineProperty(owner, key, {
    configurable: true,
    get: () => throwUnavailable(cause),
    set(this: object, value: unknown) {
      Object.defineProperty(this, key, { value, writable: true });
    },
  });
}

/** How the JavaScript engine words the use of an object that no running game has provided. */
const ABSENT_OBJECT = /^Cannot (read|set|destructure) |is not (a function|a constructor|iterable)/;

/** Whether code failed because no page or game is running, and not because it rejects a value. */
export function isEnvironmentError(error: unknown): boolean {
  return (
    error instanceof ReferenceError ||
    (error instanceof TypeError && ABSENT_OBJECT.test(error.message))
  );
}
