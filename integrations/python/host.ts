// The functions through which Python handles JavaScript values. Each takes and returns primitives
// or JavaScript objects, so none leaves a proxy of a Python object behind.
import {
  accepts,
  hasEmptySlots,
  inWords,
  markedClassOf,
  quote,
  type Field,
} from "../../runtime/internal.js";
import {
  Color,
  Quat,
  Transform,
  TriggerRef,
  Vec2,
  Vec3,
  Vec4,
  type Registry,
} from "../../runtime/index.js";
import { Entity, entityOf } from "../../world/index.js";
// This module changes only the world's state, and imports nothing of three.js.
import { mediaOf } from "../three/media/index.js";
import { camelCase, HOOKS, pythonClassOf, type PythonClass } from "./record.js";

type Anything = Record<string | number, unknown>;
type Callable = (...given: unknown[]) => unknown;
type Constructor = new (...given: unknown[]) => object;

/** What the host needs to know of the interpreter's world. */
export interface HostContext {
  registry: Registry;
  /** Whether objects of this class can have Python instances. */
  isUsable(type: PythonClass): boolean;
  /** Called when an object has been given its Python instance. */
  onInstance(object: object): void;
  /** Whether the world has no more calls for this object. */
  hasLeft(object: object): boolean;
}

const VALUES = { Vec2, Vec3, Vec4, Quat, Color, Transform };
const VALUE_NAMES = new Map<unknown, string>(
  Object.entries(VALUES).map(([name, type]) => [type.prototype, name]),
);

/** By request type and value type, in the words of Python's errors. */
const PLAIN_TYPES = new Map([
  ["FREE_TEXT STRING", "text"],
  ["FREE_NUMBER DOUBLE", "a number"],
  ["FREE_NUMBER LONG", "a whole number"],
  ["SWITCH BOOLEAN", "True or False"],
]);

/** A token for -0, which Pyodide would turn into the int 0. */
const NEGATIVE_ZERO = {};

/** The name of a value's class, if it is one that Python has too. */
export function valueNameOf(value: unknown): string | undefined {
  return value instanceof Object ? VALUE_NAMES.get(Object.getPrototypeOf(value)) : undefined;
}

/** Whether a parameter's value is compared and copied by its parts, and not as a reference. */
function hasParts(value: unknown): value is Anything {
  return Array.isArray(value) || value instanceof TriggerRef || valueNameOf(value) !== undefined;
}

function same(a: unknown, b: unknown): boolean {
  if (!hasParts(a) || !hasParts(b)) return Object.is(a, b);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

function copy(value: unknown): unknown {
  if (!hasParts(value)) return value;
  const result = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value));
  for (const [key, part] of Object.entries(value)) result[key] = copy(part);
  return result;
}

function toPython(value: unknown): unknown {
  return Object.is(value, -0) ? NEGATIVE_ZERO : value;
}

export function createHost(context: HostContext): object {
  const { registry } = context;
  const bindingOf = (id: string): NonNullable<ReturnType<Registry["find"]>> => {
    const binding = registry.find(id);
    if (binding) return binding;
    throw new Error(`No class has the id ${quote(id)}`);
  };
  const fieldOf = (value: object, key: string): Field | undefined =>
    registry.of(value)?.fields.find((field) => field.key === key);
  return {
    kindOf(value: object): string {
      if (value === NEGATIVE_ZERO) return "-0";
      if (typeof value === "function") {
        const binding = markedClassOf(registry, value);
        return binding ? `class ${binding.id}` : "function";
      }
      if (Array.isArray(value) || ArrayBuffer.isView(value)) return "list";
      if (value instanceof Map) return "map";
      if (value instanceof Set) return "set";
      const name = valueNameOf(value);
      if (name) return `value ${name}`;
      const type = pythonClassOf(value);
      if (type && context.isUsable(type)) return `python ${type.script} ${type.name}`;
      return `object ${registry.of(value)?.id ?? ""}`;
    },
    nameOf(value: object): string {
      const name = registry.of(value)?.id.replace(/^reflectory:/, "") ?? value.constructor?.name;
      return value instanceof Entity ? `${name} ${quote(value.name)}` : (name ?? "Object");
    },
    /** The key for a Python attribute name. Fields count too: a required one is absent until set. */
    keyOf(value: object, name: string): string | undefined {
      const has = (key: string): boolean => key in value || fieldOf(value, key) !== undefined;
      return has(name) ? name : has(camelCase(name)) ? camelCase(name) : undefined;
    },
    /** What a saved field takes, if that is plain or one of the values that Python has too. */
    typeOf(value: object, key: string): string | undefined {
      const field = fieldOf(value, key);
      if (!field) return undefined;
      const { requestType, valueType, types, bigint } = field.descriptor;
      if (valueType === "LONG" && bigint) return "bigint";
      if (!types) return PLAIN_TYPES.get(`${requestType} ${valueType}`);
      return Object.keys(VALUES).find((name) => types.join() === `reflectory:${name}`);
    },
    /** Unsets a field in the way that its type allows, and says whether it allows any. */
    unset(value: Anything, key: string): boolean {
      const field = fieldOf(value, key);
      const isNullable = !field || field.descriptor.nullable === true;
      if (!isNullable && !field.optional) return false;
      value[key] = isNullable ? null : undefined;
      return true;
    },
    read: (value: Anything, key: string) => toPython(value[key]),
    write: (value: Anything, key: string, item: unknown) => void (value[key] = item),
    owns: (value: object, key: string) => Object.hasOwn(value, key),
    /** Sets a key that is data, so that `__proto__` is a key like any other. */
    put(value: object, key: string, item: unknown): void {
      const property = { value: item, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(value, key, property);
    },
    keys: (value: object) =>
      value instanceof Map || value instanceof Set ? [...value.keys()] : Object.keys(value),
    replace(array: unknown[], items: unknown[]): void {
      if (array.length !== items.length) array.length = items.length;
      items.forEach((item, index) => (array[index] = item));
    },
    call: (method: Callable, self: unknown, ...given: unknown[]) =>
      toPython(method.apply(self, given)),
    send: (self: Record<string, Callable>, method: string, ...given: unknown[]) =>
      toPython(self[method]!(...given)),

    array: (...items: unknown[]) => items,
    record: () => ({}),
    setOf: (items: unknown[]) => new Set(items),
    bigint: (digits: string) => BigInt(digits),
    value: (name: keyof typeof VALUES, ...parts: unknown[]) =>
      new (VALUES[name] as Constructor)(...parts),
    classOf: (id: string) => bindingOf(id).class(),
    create(id: string, ...given: unknown[]): object {
      const { create, class: type } = bindingOf(id);
      if (!create) throw new Error(`${quote(id)} is abstract`);
      return given.length > 0 ? new (type() as unknown as Constructor)(...given) : create();
    },
    isA(value: object, ...types: string[]): boolean {
      const binding = registry.of(value);
      return binding !== undefined && accepts(types, binding);
    },
    isHook: (name: string) => HOOKS.has(name),
    onInstance: (object: object) => context.onInstance(object),
    hasLeft: (object: object) => context.hasLeft(object),
    same,
    copy,
    hasEmptySlots,
    entityOf,
    mediaOf,
    camelCase,
    inWords,
  };
}
