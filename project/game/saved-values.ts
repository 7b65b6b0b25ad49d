// Keeps what a file says apart from what a class makes of it. A saved value is written back as it was
// read, a default only if the game's own code gave it, and a field that has neither is left out.
import { memo } from "../../generator/internal.js";
import {
  inPlace,
  isPlain,
  keptFields,
  UNKNOWN_DEFAULT,
  type ClassBinding,
  type Codec,
  type Fields,
} from "../../runtime/internal.js";
import { tryGameCode, failureOf, isEnvironmentError, makeUnreadable } from "./unavailable.js";

function holdsPlaceholder(value: unknown, seen = new Set<unknown>()): boolean {
  if (typeof value !== "object" || seen.has(value)) return failureOf(value) !== undefined;
  seen.add(value);
  const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
  const items: unknown[] = isList ? [...value] : isPlain(value) ? Object.values(value) : [];
  return items.some((item) => holdsPlaceholder(item, seen));
}

/** The object behind a view. */
const OWNER = Symbol();
/** The object behind a view, until one of its setters fails and its other fields can no longer be trusted. */
const REAL = Symbol();
const SAVED = Symbol();

interface View extends Fields {
  [REAL]: Fields | undefined;
  [SAVED]: Map<string, unknown>;
  [OWNER]: object;
}

function accessorFor(key: string): PropertyDescriptor & ThisType<View> {
  return {
    get() {
      if (this[SAVED].has(key)) return this[SAVED].get(key);
      const real = this[REAL];
      const outcome =
        real && tryGameCode(() => (holdsPlaceholder(real[key]) ? UNKNOWN_DEFAULT : real[key]));
      return outcome && "value" in outcome ? outcome.value : UNKNOWN_DEFAULT;
    },
    set(value: unknown) {
      this[SAVED].set(key, value);
      const real = this[REAL];
      if (!real || value === UNKNOWN_DEFAULT) return;
      const outcome = tryGameCode(() => (real[key] = value));
      if ("value" in outcome) return;
      if (!isEnvironmentError(outcome.error)) throw outcome.error;
      this[REAL] = undefined;
    },
  };
}

/** Stands for `inPlace` on a view: the value is saved as any other, and the object behind is filled. */
export function viewInPlace(view: View): Fields {
  // A draft only holds values.
  if (!view[OWNER]) return view;
  return Object.create(view, {
    [REAL]: {
      get: () => view[REAL] && inPlace(view[REAL]),
      set(real: Fields | undefined) {
        view[REAL] = real;
      },
    },
  }) as Fields;
}

/** A `toData` that leaves out the fields whose values are unknown. */
export function toKnownData(codec: Codec): Codec["toData"] {
  return (view, writer) => {
    const values = Object.create(view) as Fields;
    const unknown = codec.fields.filter(({ key }) => {
      const value = view[key];
      const isUnknown = value === UNKNOWN_DEFAULT || failureOf(value) !== undefined;
      if (isUnknown) Object.defineProperty(values, key, { value: undefined });
      return isUnknown;
    });
    if (unknown.length === 0) return codec.toData(view, writer);
    // An object type asks whether a property is its own.
    const data = codec.toData(codec.id === undefined ? without(view, unknown) : values, writer);
    // What a load kept for a field goes back in that field's place.
    const kept = keptFields.get((view as View)[OWNER] ?? view)?.standIns ?? [];
    for (const field of unknown)
      if (field.accessor || !kept.some((each) => each.field === field)) delete data[field.name];
    return data;
  };
}

function without(view: Fields, fields: Codec["fields"]): Fields {
  return { ...view, ...Object.fromEntries(fields.map(({ key }) => [key, undefined])) };
}

/**
 * The `create` and `view` of a generated class. Where `build` fails, its objects are bare ones of
 * `prototype`, and hold saved values alone.
 */
export function savedValues(
  { fields }: ClassBinding,
  prototype: object,
  build: () => object,
): Pick<ClassBinding, "create" | "view"> {
  const accessors = Object.fromEntries(fields.map(({ key }) => [key, accessorFor(key)]));
  const shared = Object.create(null, accessors) as object;
  const views = new WeakMap<object, View>();
  const open = (self: object): View =>
    memo(views as Map<object, View>, self, () =>
      Object.assign(Object.create(shared), { [REAL]: self, [SAVED]: new Map(), [OWNER]: self }),
    );
  let failure: { error: unknown } | undefined;
  return {
    create() {
      const outcome = failure ?? tryGameCode(build);
      if ("value" in outcome) return outcome.value;
      failure = outcome;
      const bare = Object.create(prototype) as object;
      for (const { key } of fields) makeUnreadable(bare, key, failure.error);
      return bare;
    },
    view: {
      open,
      close() {},
      readBack: (self) => Object.assign(Object.create(open(self)), { [SAVED]: new Map() }),
    },
  };
}
