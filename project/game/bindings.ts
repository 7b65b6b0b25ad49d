// The generated bindings, made to work whether or not the classes that they name can run here.
import {
  createRegistry,
  defineObject,
  quote,
  type Binding,
  type Class,
  type ClassBinding,
  type Fields,
  type ValueBinding,
} from "../../runtime/internal.js";
import type { Migrations, ValueType } from "../../runtime/index.js";
import type { Guards } from "./guards.js";
import { savedValues, viewInPlace, toKnownData } from "./saved-values.js";
import {
  tryGameCode,
  isEnvironmentError,
  throwUnavailable,
  Unavailable,
  type Outcome,
} from "./unavailable.js";

/** Code that a command cannot do without, and that cannot be run. */
export interface Blocker {
  /** Names the code, as the subject of a sentence. */
  what: string;
  /** The id of the type that the code belongs to. */
  id: string;
  error: unknown;
}

/** Runs a step in the loader's place. A step that cannot run here is then no blocker. */
export type StepWatcher = (
  step: { id: string; version: number },
  fields: Fields,
  run: (fields: Fields) => Outcome<void>,
) => Outcome<void>;

export interface Context {
  watcher?: StepWatcher | undefined;
  guards: Guards;
  /** Why the module that exports this type gave nothing, if it did. */
  failureOfModule(id: string): unknown;
  blockers: Blocker[];
  /** Is given the ids of the classes with `construct: false`. */
  builtByGame: Set<string>;
}

function valueOf<Value>(outcome: Outcome<Value>): Value {
  return "value" in outcome ? outcome.value : throwUnavailable(outcome.error);
}

/** Replaces a binding's class: the same prototype, with migration steps that record what blocks them. */
function watchedClass(binding: ClassBinding, context: Context): Class & { migrations: Migrations } {
  const { id, version } = binding;
  const found = tryGameCode(() => {
    const failure = context.failureOfModule(id);
    if (failure) throwUnavailable(failure);
    const type = binding.class() as { prototype: object; migrations?: Migrations };
    return { type, prototype: type.prototype };
  });
  const migrations: Migrations = {};
  for (let to = 2; to <= version; to++) {
    const steps = (): Migrations => valueOf(found).type.migrations!;
    const step = (fields: Fields, ...rest: []): void => {
      const run = (given: Fields): Outcome<void> => tryGameCode(() => steps()[to]!(given, ...rest));
      const outcome = context.watcher?.({ id, version: to }, fields, run) ?? run(fields);
      if ("value" in outcome) return;
      const what = `The migration of ${quote(id)} to version ${to}`;
      if (outcome.error instanceof ReferenceError && !context.watcher)
        context.blockers.push({ what, id, ...outcome });
      throw outcome.error;
    };
    const toString = (): string => Object.values(tryGameCode(() => steps()[to])).join();
    migrations[to] = Object.assign(step, { toString });
  }
  const prototype = "value" in found ? found.value.prototype : {};
  // A function, since untyped data may hold the class as a value.
  const standIn = Object.defineProperty(function () {}, "name", { value: id });
  return Object.assign(standIn, { prototype, migrations });
}

function adaptClass(binding: ClassBinding, context: Context): ClassBinding {
  const type = watchedClass(binding, context);
  if (binding.create && !binding.construct) context.builtByGame.add(binding.id);
  const adapted = Object.defineProperties({}, Object.getOwnPropertyDescriptors(binding));
  const build = (): object => {
    // No game is running to give a context, and defaults that follow from `saved` are no defaults.
    const { length } = binding.create!;
    if (!binding.construct || length === 2 || (length === 1 && binding.needsContext)) {
      throwUnavailable(new Unavailable(`Only a running game can build a ${quote(binding.id)}`));
    }
    const failure =
      context.failureOfModule(binding.id) ?? context.guards.undecorated.get(binding.class());
    if (failure) throwUnavailable(failure);
    return binding.create!() ?? throwUnavailable(new Unavailable("`create` gave nothing"));
  };
  // A hand-written type has no fields but those of an instance, so it has to be built.
  const making = binding.view
    ? { create: () => valueOf(tryGameCode(build)) }
    : binding.create && savedValues(binding, type.prototype, build);
  return Object.assign(adapted as ClassBinding, making, {
    class: () => type,
    construct: true,
    needsContext: undefined,
    sideEffects: false,
    toData: toKnownData(binding),
  });
}

/** What the runtime asks of any value, to tell whether it is a collection or a reactive proxy. */
const PROBED: PropertyKey[] = [
  Symbol.toStringTag,
  "__v_raw",
  "isMobXObservableMap",
  "isMobXObservableSet",
];

/** Where a value type's functions cannot run, its values stay in their stored form. */
function adaptValue(binding: ValueBinding): ValueBinding {
  const found = tryGameCode(() => {
    const type = binding.type();
    return { type, prototype: type.class.prototype };
  });
  const prototype = "value" in found ? found.value.prototype : {};
  const storedForms = new WeakMap<object, unknown>();
  const run = <Result>(work: () => Result, instead: (error: unknown) => Result): Result => {
    const outcome = tryGameCode(work);
    if ("value" in outcome) return outcome.value;
    if (!isEnvironmentError(outcome.error)) throw outcome.error;
    return instead(outcome.error);
  };
  const type: ValueType<object, unknown> = {
    id: binding.id,
    class: { name: binding.id, prototype },
    subclasses: "value" in found && found.value.type.subclasses === true,
    fromData(stored) {
      const value = run(
        () => valueOf(found).type.fromData(stored),
        (error) =>
          new Proxy(Object.create(prototype) as object, {
            get: (_, key) => (PROBED.includes(key) ? undefined : throwUnavailable(error)),
          }),
      );
      if (Object(value) === value) storedForms.set(value, stored);
      return value;
    },
    toData: (value) =>
      run(
        () => valueOf(found).type.toData(value),
        (error) => (storedForms.has(value) ? storedForms.get(value) : throwUnavailable(error)),
      ),
  };
  return { ...binding, type: () => type };
}

/** What the bundle takes in place of these exports of `reflectory/codegen`. */
export function codegenFor(context: Context): {
  createRegistry: typeof createRegistry;
  defineObject: typeof defineObject;
  inPlace: typeof viewInPlace;
} {
  const adapt = (binding: Binding): Binding =>
    binding.binds === "class" ? adaptClass(binding, context) : adaptValue(binding);
  return {
    inPlace: viewInPlace,
    createRegistry: (spec) =>
      createRegistry({ ...spec, bindings: () => spec.bindings().map(adapt) }),
    defineObject(fields, functions) {
      const codec = defineObject(fields, functions);
      return { ...codec, toData: toKnownData(codec) };
    },
  };
}
