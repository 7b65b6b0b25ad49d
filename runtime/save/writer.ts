/* oxlint-disable no-unsafe-declaration-merging -- Features add the methods of the interface. */
import {
  accepts,
  isStruct,
  openView,
  type ClassBinding,
  type Codec,
  type Union,
} from "../bindings/binding.js";
import { describeChoice, type Choice } from "../bindings/choice.js";
import type { OneOf } from "../bindings/one-of.js";
import type { Registry } from "../bindings/registry.js";
import {
  Invalid,
  isList,
  Link,
  MAX_DEPTH,
  numberToData,
  sameData,
  UNDEFINED,
  type Data,
  type DataObject,
} from "../data/data.js";
import { anyOf, describeValue } from "../data/describe.js";
import type { Versions } from "../data/document.js";
import {
  dropAssigned,
  keptFields,
  keptItems,
  placeItems,
  restoreFields,
  type KeptItems,
} from "../data/kept.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";
import { coreFaults, expected, invalid } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import { isOfValueType } from "../value-type.js";

type Write = (value: unknown) => Data;

/** What generated code calls on a writer. */
export type Writes = Exclude<keyof Writer, "failed" | "instances" | "fields" | "invalid">;

/** The document that a `Writer` writes for. */
export interface Sink {
  /** @internal Whether `adopt` leaves fields out. */
  readonly isSave?: boolean;
  refer(target: object): Data;
  use(binding: ClassBinding, saved?: Versions): void;
  /** Turns live data into the document's. */
  adopt(data: Data): Data;
}

/** The shapes that `runtime/features/` adds. */
export interface Writer {
  float32(value: unknown): Data;
  bigint(value: unknown): Data;
  date(value: unknown): Data;
  flags(value: unknown, choice: Choice): Data;
  set(value: unknown, write: Write): Data;
  typedArray(value: unknown, type: TypedArrayClass): Data;
  tuple(value: unknown, writes: Write[], required?: number, rest?: number): Data;
  map(value: unknown, writeKey: Write, write: Write): Data;
  record(value: unknown, write: Write): Data;
  object(value: unknown, codec: Codec): Data;
  union(value: unknown, union: Union): Data;
  oneOf(value: unknown, oneOf: OneOf): Data;
  indexed(value: unknown, codec: Codec, write: Write): Data;
  untyped(value: unknown): Data;
}

/**
 * What generated `toData` functions call: each method checks a value of one shape and gives its
 * data, or an `Invalid`. Without a sink it writes live data.
 */
export class Writer {
  /** The id of the object that is being written. */
  id = "";
  /** @internal Whether any result holds an `Invalid`. */
  failed = false;
  /** @internal If given, it learns the object behind the data of each struct and plain object. */
  instances: Map<DataObject, object> | undefined;
  /** @internal */
  declare protected readonly registry: Registry;
  #sink: Sink | undefined;
  #depth = 0;
  /** The structs, plain objects and value types that enclose the current value. */
  readonly #values: object[] = [];

  /** @internal */
  constructor(registry: Registry, sink?: Sink) {
    this.registry = registry;
    this.#sink = sink;
  }

  boolean(value: unknown): Data {
    return typeof value === "boolean" ? value : this.wrong("true or false", value);
  }

  string(value: unknown): Data {
    return typeof value === "string" ? value : this.wrong("text", value);
  }

  number(value: unknown): Data {
    return typeof value === "number" ? numberToData(value) : this.wrong("a number", value);
  }

  int(value: unknown): Data {
    if (Number.isSafeInteger(value)) return numberToData(value as number);
    return this.wrong("a whole number of at most 2^53 - 1", value);
  }

  choice(value: unknown, choice: Choice): Data {
    return choice.toData.get(value) ?? this.wrong(describeChoice(choice), value);
  }

  optional(value: unknown, write: Write): Data {
    return value === undefined ? UNDEFINED : write(value);
  }

  nullable(value: unknown, write: Write): Data {
    return value === null ? null : write(value);
  }

  list(value: unknown, write: Write): Data {
    return isList(value) ? this.items(value, value, write) : this.wrong("a list", value);
  }

  /** A tuple of numbers alone, which is what most value types store. */
  numbers(value: unknown, length: number): Data {
    if (!isList(value) || value.length !== length) {
      return this.wrong(`a list of ${length}`, value);
    }
    const data = [...value] as Data[];
    for (let index = 0; index < length; index++) {
      const item = data[index];
      if (typeof item !== "number" || numberToData(item) !== item) data[index] = this.number(item);
    }
    return data;
  }

  struct(value: unknown, ...types: string[]): Data {
    const binding = this.registry.of(value);
    if (!binding || !isStruct(binding) || !accepts(types, binding)) {
      return this.#stranger(value, types);
    }
    this.#sink?.use(binding);
    return this.owned(value as object, binding);
  }

  reference(value: unknown, ...types: string[]): Data {
    const binding = this.registry.of(value);
    if (!binding || isStruct(binding) || !accepts(types, binding)) {
      return this.#stranger(value, types);
    }
    return this.#sink ? this.#sink.refer(value as object) : new Link(value as object);
  }

  value(value: unknown, id: string): Data {
    const binding = this.registry.value(id);
    const type = binding.type();
    if (!isOfValueType(value, type)) {
      return this.wrong(`${type.subclasses ? "" : "exactly "}a "${id}"`, value);
    }
    let stored: unknown;
    try {
      stored = type.toData(value);
    } catch (error) {
      return this.invalid(coreFaults.threw(`The toData of "${id}"`, error));
    }
    if (this.#values.includes(value)) return this.#cycle();
    this.#values.push(value);
    const data = binding.toData(stored, this);
    this.#values.pop();
    return data;
  }

  /** @internal The fields of `self`, with the data that is kept for it. */
  fields(self: object, codec: Codec): DataObject {
    const view = openView(codec, self);
    const kept = keptFields.get(self);
    const sink = this.#sink;
    if (!kept && !sink?.isSave) return codec.toData(view, this);

    // Live first: an object that only a stand-in or a field that is left out refers to must not enter the document.
    this.#sink = undefined;
    const data = codec.toData(view, this);
    this.#sink = sink;
    if (!kept) return this.#adopt(data) as DataObject;
    dropAssigned(kept, view, data);
    if (kept.versions) sink?.use(codec as ClassBinding, kept.versions);
    return this.#adopt(restoreFields(kept, data)) as DataObject;
  }

  /** @internal A struct or a plain object. */
  protected owned(value: object, codec: Codec): Data {
    if (this.#values.includes(value)) return this.#cycle();
    if (this.#depth >= MAX_DEPTH) return this.invalid(coreFaults.tooDeep(MAX_DEPTH));
    this.#depth++;
    this.#values.push(value);
    const data = this.fields(value, codec);
    this.instances?.set(data, value);
    this.#values.pop();
    this.#depth--;
    return data;
  }

  /** @internal `keyed` says that the items are keys, and that `write` gives their entries. */
  protected items(owner: object, items: readonly unknown[], write: Write, keyed = false): Data {
    if (this.#depth >= MAX_DEPTH) return this.invalid(coreFaults.tooDeep(MAX_DEPTH));
    this.#depth++;
    // A copy has no holes, unlike a list made by its length, and engines print it twice as fast.
    const data = [...items] as Data[];
    for (let index = 0; index < data.length; index++) {
      const item = data[index];
      const isHole = item === undefined && !(index in items);
      const written = isHole ? this.hole(write) : write(item);
      if (written !== item) data[index] = written;
    }
    this.#depth--;

    const kept = keptItems.get(owner);
    return kept ? this.#restoreItems(kept, items, data, keyed) : data;
  }

  /** @internal An empty slot would come back as `undefined`. */
  protected hole(_write: Write): Data {
    return this.invalid(expected("an item", "an empty slot"));
  }

  #restoreItems(kept: KeptItems, items: readonly unknown[], data: Data[], keyed: boolean): Data[] {
    const whole: Data[] = [];
    let next = 0;
    // Keys that are values, such as vectors, may have been saved alike from the start.
    const loaded = new Set(keyed ? kept.seen : []);
    const added = keyed ? data.filter((_, index) => !loaded.has(items[index])) : [];
    for (const item of placeItems(kept, items)) {
      while (next < item.position) whole.push(data[next++]!);
      const adopted = this.#adopt(item.data);
      // An entry that the game has since given the same key is an assignment.
      const sameKey = (entry: Data): boolean =>
        sameData((entry as Data[])[0], (adopted as Data[])[0]);
      if (!added.some(sameKey)) whole.push(adopted);
    }
    return whole.concat(data.slice(next));
  }

  #cycle(): Invalid {
    return this.invalid(coreFaults.cyclicValue);
  }

  #adopt(data: Data): Data {
    return this.#sink ? this.#sink.adopt(data) : data;
  }

  #stranger(value: unknown, types: string[]): Invalid {
    const binding = this.registry.of(value);
    const found = binding
      ? `a "${binding.id}"`
      : this.registry.describeStranger(value, types.length === 0);
    const wanted = types.length > 0 ? `a ${anyOf(types)}` : "an object of a marked class";
    return this.invalid(expected(wanted, found));
  }

  /** @internal */
  protected wrong(wanted: string, value: unknown): Invalid {
    return this.invalid(expected(wanted, describeValue(value)));
  }

  /** @internal */
  invalid(fault: Fault): Invalid {
    this.failed = true;
    return invalid(fault);
  }
}
