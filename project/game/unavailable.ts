// What cannot be had outside a page is never imitated. Any use of it throws, so it yields no value.

/** Code used something that cannot be had here. `cause` says why it cannot. */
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
export function refuseUse(cause: unknown): never {
  const error = new Unavailable(cause instanceof Error ? cause.message : String(cause), { cause });
  firstUse ??= error;
  throw error;
}

/** Starts to watch for such uses. The result stops the watch, and gives the first. */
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
export function attempt<Value>(work: () => Value): Outcome<Value> {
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

/** Takes the place of a value that cannot be had. It can be stored and passed on, and no more. */
export function placeholder(error: unknown): object {
  const proxy = new Proxy(class {}, new Proxy({}, { get: () => () => refuseUse(error) }));
  causes.set(proxy, { error });
  return proxy;
}

/** Why `value` could not be had, if it is a placeholder. */
export function failureOf(value: unknown): { error: unknown } | undefined {
  return typeof value === "function" ? causes.get(value) : undefined;
}

/** Makes a property throw when it is read, until it is assigned. */
export function withhold(owner: object, key: PropertyKey, cause: unknown): void {
  Object.defineProperty(owner, key, {
    configurable: true,
    get: () => refuseUse(cause),
    set(this: object, value: unknown) {
      Object.defineProperty(this, key, { value, writable: true });
    },
  });
}

/** How the JavaScript engine words the use of an object that no running game has provided. */
const ABSENT_OBJECT = /^Cannot (read|set|destructure) |is not (a function|a constructor|iterable)/;

/** Whether code failed for want of a page or a game, and not because it rejects a value. */
export function isForWantOfPage(error: unknown): boolean {
  return (
    error instanceof ReferenceError ||
    (error instanceof TypeError && ABSENT_OBJECT.test(error.message))
  );
}
