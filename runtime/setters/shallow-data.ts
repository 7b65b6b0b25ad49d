// Live data in which a struct is only a link to itself, so that each object is compared on its own.
import type { ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import {
  isMarker,
  isPlain,
  Link,
  mapChildren,
  markedNumber,
  sameData,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { LIVE } from "../load/live-supply.js";
import { Reader } from "../load/reader.js";
import type { Key } from "../problems/path.js";
import { Writer } from "../save/writer.js";

class ShallowWriter extends Writer {
  override struct(value: unknown, ...types: string[]): Data {
    const binding = this.registry.of(value);
    if (!binding) return super.struct(value, ...types);
    return { $type: binding.id, $struct: new Link(value as object) };
  }
}

class ShallowReader extends Reader {
  override struct<Result>(...types: string[]): Result {
    return (structIn(this.data) as Result) ?? super.struct(...types);
  }
}

export function shallowData(registry: Registry, binding: ClassBinding, values: Fields): DataObject {
  return binding.toData(values, new ShallowWriter(registry));
}

/** The struct that some shallow data stands for, if it stands for one. */
export function structIn(data: Data | undefined): object | undefined {
  return ((data as DataObject | null | undefined)?.$struct as Link | undefined)?.target;
}

/** A new value for a field, made of the same structs and references. */
export function valueFrom(
  registry: Registry,
  binding: ClassBinding,
  field: Field,
  data: Data,
): unknown {
  const reader = new ShallowReader(registry, LIVE);
  const values: Fields = Object.create(null);
  reader.start(binding.id);
  reader.fill(values, binding, { [field.name]: data }, Object.create(null));
  return values[field.key];
}

/** Shallow data as live data. */
export function withStructs(registry: Registry, data: Data): Data {
  const struct = structIn(data);
  if (struct) return new Writer(registry).fields(struct, registry.require(struct));
  return mapChildren(data, (part) => withStructs(registry, part));
}

/** The first place at which two values differ, and what each has there. */
export interface Difference {
  keys: Key[];
  wanted: Data | undefined;
  found: Data | undefined;
}

export interface Comparison {
  /** Whether a number may be off by what a change of units, or single precision, does to it. */
  allowsRounding: boolean;
  /** The fields of a struct that was loaded, and those of the copy that a setter made of it. */
  open(struct: object, copy: object): [wanted: DataObject, found: DataObject];
}

function isRounded(wanted: Data | undefined, found: Data | undefined): boolean {
  const [a, b] = [wanted, found].map((data) => markedNumber(data) ?? data);
  if (typeof a !== "number" || typeof b !== "number") return false;
  if (Number.isInteger(a) && Number.isInteger(b)) return a === b;
  return Math.fround(a) === b || (Number.isFinite(a) && Math.abs(a - b) <= Math.abs(a) * 1e-12);
}

export function differenceOf(
  wanted: Data | undefined,
  found: Data | undefined,
  comparison: Comparison,
): Difference | undefined {
  if (sameData(wanted, found) || (comparison.allowsRounding && isRounded(wanted, found))) {
    return undefined;
  }
  let [a, b] = [wanted as DataObject, found as DataObject];
  const [struct, copy] = [structIn(a), structIn(b)];
  const isList = Array.isArray(a) && Array.isArray(b) && a.length === b.length;
  const isObject = isPlain(a) && isPlain(b) && !isMarker(a) && !isMarker(b) && a.$type === b.$type;
  if (!isList && !isObject) return { keys: [], wanted, found };
  if (struct && copy) [a, b] = comparison.open(struct, copy);
  for (const name of Object.keys({ ...a, ...b })) {
    const inner = differenceOf(a[name], b[name], comparison);
    if (inner) return { ...inner, keys: [isList ? Number(name) : name, ...inner.keys] };
  }
  return undefined;
}
