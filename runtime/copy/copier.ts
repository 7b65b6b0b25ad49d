/* oxlint-disable no-unsafe-declaration-merging -- A feature adds the method of the interface. */
import {
  isStruct,
  openView,
  variantOf,
  type ClassBinding,
  type Codec,
  type Union,
} from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { OneOf } from "../bindings/one-of.js";
import type { Registry } from "../bindings/registry.js";
import { tupleItem } from "../bindings/shape.js";
import { isExactly } from "../data/collections.js";
import { isList, isPlain, Link, mapChildren, MAX_DEPTH, put, type Fields } from "../data/data.js";
import { keptFields, keptItems } from "../data/kept.js";
import { Origins } from "../data/origin.js";
import type { TypedArray } from "../data/typed-arrays.js";
import { abortFastPath, refuse } from "../error.js";
import { Builder } from "../load/builder.js";
import { placeOf } from "../load/hooks.js";
import type { Parameter } from "../parameters/parameter.js";
import { Fault } from "../problems/fault.js";
import { Writer, type Sink } from "../save/writer.js";
import { isOfValueType } from "../value-type.js";
import { KeptCopier } from "./kept-copier.js";

type Copy = (value: unknown) => unknown;

/** For the `saved` that a factory gets. Outside a document, a reference has the id that its target was loaded with. */
const BY_ID: Sink = {
  refer: (target) => ({ $ref: Origins.get(target)?.id ?? "" }),
  use() {},
  adopt: (data) =>
    data instanceof Link ? BY_ID.refer(data.target) : mapChildren(data, BY_ID.adopt),
};

/** The shapes that `runtime/features/` adds. */
export interface Copier {
  oneOf<Value>(value: Value, oneOf: OneOf, references?: "inline"): Value;
  indexed<Value>(value: Value, codec: Codec, copy?: Copy): Value;
  untyped<Value>(value: Value, references?: "inline"): Value;
}

/**
 * What generated `copy` and `getParameters` functions call: each method copies one shape.
 * The copier checks little, for speed. Where it aborts, `explain` finds the cause and its path.
 */
export class Copier {
  /** @internal The objects that were made and have an `afterLoad`. */
  readonly created: [object, ClassBinding][] = [];
  /** @internal */
  readonly kept: KeptCopier;
  /**
   * A parameter vector, from a copy of each field's value. Only the copier that `getParameters` makes
   * has this function, so that other games do not ship it.
   */
  declare parameters: <Key extends string | number>(
    fields: Record<Key, Field>,
    values: Record<NoInfer<Key>, unknown>,
  ) => Parameter[];
  #depth = 0;

  /** @internal */
  constructor(
    protected readonly registry: Registry,
    /** @internal */
    readonly builder: Builder = new Builder(registry),
  ) {
    this.kept = new KeptCopier(registry);
  }

  date<Value>(value: Value): Value {
    return new Date(isExactly(value, Date) ? value.getTime() : abortFastPath()) as Value;
  }

  /** Whether a field that may be `undefined` needs assigning. One that is absent stays absent. */
  either(from: unknown, to: unknown): boolean {
    return from !== undefined || to !== undefined;
  }

  /** For both `undefined` and `null`. Its type suits `exactOptionalPropertyTypes`. */
  optional<Value>(value: Value | undefined, copy?: Copy): Value {
    return (value === undefined || value === null || !copy ? value : copy(value)) as Value;
  }

  /** Here and below, a missing function means that the items need no copying. */
  list<Value>(value: Value, copy?: Copy): Value {
    if (!isList(value)) abortFastPath();
    const list = copy ? value.map(copy) : value.slice();
    if (keptItems.get(value)) this.kept.items(value, value, list, list);
    return list as Value;
  }

  set<Value>(value: Value, copy?: Copy): Value {
    if (!isExactly(value, Set)) abortFastPath();
    const set = new Set(copy ? [...value].map(copy) : value);
    if (keptItems.get(value)) this.kept.items(value, [...value], set, [...set]);
    return set as Value;
  }

  typedArray<Value>(value: Value): Value {
    const name = (value as Uint8Array)[Symbol.toStringTag];
    if (!isExactly(value, globalThis[name])) abortFastPath();
    // Not `value.slice()`: on Node's Buffer, a Uint8Array, that shares the memory.
    return (Int8Array.prototype as TypedArray).slice.call(value) as Value;
  }

  tuple<Value>(value: Value, copies: Copy[], rest?: number): Value {
    if (!isList(value)) abortFastPath();
    return value.map((item, index, { length }) =>
      tupleItem(copies, rest, index, length)!(item),
    ) as Value;
  }

  map<Value>(value: Value, copyKey?: Copy, copy?: Copy): Value {
    if (!isExactly(value, Map)) abortFastPath();
    const map = new Map();
    for (const [key, item] of value)
      map.set(copyKey ? copyKey(key) : key, copy ? copy(item) : item);
    if (keptItems.get(value)) this.kept.items(value, [...value.keys()], map, [...map.keys()]);
    return map as Value;
  }

  record<Value>(value: Value, copy?: Copy): Value {
    if (!isPlain(value)) abortFastPath();
    const record: Fields = {};
    const keys = Object.keys(value);
    for (const key of keys) put(record, key, copy ? copy(value[key]) : value[key]);
    if (keptItems.get(value)) this.kept.items(value, keys, record, keys);
    return record as Value;
  }

  object<Value>(value: Value, codec: Codec): Value {
    if (!isPlain(value)) abortFastPath();
    return this.fields(value, {}, codec) as Value;
  }

  union<Value>(value: Value, union: Union): Value {
    return this.object(
      value,
      variantOf(union, (value as Fields)[union.tag.key]) ?? abortFastPath(),
    );
  }

  struct<Value>(value: Value): Value {
    const binding = this.registry.of(value);
    if (!binding?.create || !isStruct(binding)) abortFastPath();
    const copy = this.fields(value as object, this.create(value as object, binding), binding);
    if (binding.afterLoad) this.created.push([copy, binding]);
    return copy as Value;
  }

  reference<Value>(value: Value): Value {
    return value;
  }

  /** A reference to an object that the field owns. */
  inline<Value>(value: Value): Value {
    return value;
  }

  value<Value>(value: Value, id: string): Value {
    const binding = this.registry.value(id);
    const type = binding.type();
    if (type.fill) this.takeContainer(value);
    if (!isOfValueType(value, type)) abortFastPath();
    const stored = binding.copy(type.toData(value), this);
    this.builder.setters?.finishStored(stored);
    return type.fromData(stored) as Value;
  }

  /** @internal Hears of a value whose type has `fill`, before it is copied. */
  protected takeContainer(_value: unknown): void {}

  /** @internal A new object to copy `original` to. */
  create(original: object, binding: ClassBinding): object {
    const data = binding.takesSaved
      ? new Writer(this.registry, BY_ID).fields(original, binding)
      : undefined;
    const made = this.builder.make(binding, data);
    return made instanceof Fault ? refuse(placeOf(original, binding), made, made.details[1]) : made;
  }

  /** @internal */
  fields(from: object, to: object, codec: Codec): object {
    if (this.#depth++ > MAX_DEPTH) abortFastPath();
    const pending = this.kept.count;
    const view = openView(codec, to);
    const draft = codec.id && this.builder.draftFor?.(codec as ClassBinding, to);
    codec.copy(openView(codec, from), draft || view, this);
    codec.view?.close(to, view);
    this.#depth--;
    if (keptFields.get(from) || this.kept.count !== pending) this.kept.fields(from, to, codec);
    return to;
  }
}
