import {
  accepts,
  isStruct,
  openView,
  type ClassBinding,
  type Codec,
  type Union,
} from "../bindings/binding.js";
import type { ValueReader } from "../bindings/calls.js";
import type { Choice } from "../bindings/choice.js";
import type { Field, Limits } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import {
  held,
  MAX_DEPTH,
  put,
  sized,
  sizedNumbers,
  unescapeKey,
  type Fields,
} from "../data/data.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";
import { abortFastPath } from "../error.js";
import { findForeign, type Resolve } from "../load/table.js";
import { Input } from "./bytes.js";
import { FIRST_MENTION, FOREIGN } from "./encoder.js";

type Read = () => unknown;

/**
 * The binary form's `ValueReader`, for a file whose layouts are today's. It aborts the fast path on
 * all that deserves a warning or an error, which the path through plain data then gives.
 */
export class Decoder extends Input implements ValueReader {
  /** The objects with identity, in the order they were first mentioned. */
  readonly members: object[] = [];
  /** The objects that have an `afterLoad`, in the order it is due. */
  readonly loaded: [object, ClassBinding][] = [];
  readonly #bindings: ClassBinding[] = [];
  readonly #registry: Registry;
  readonly #classes: ClassBinding[];
  readonly #resolve: Resolve | undefined;
  #depth = 0;
  #limits: Limits | undefined;
  /** The instance that is being filled or, for a plain object, the names that it lacks. */
  #self: Fields | undefined;
  #absent: string[] | undefined;

  constructor(
    body: Input,
    registry: Registry,
    classes: ClassBinding[],
    resolve: Resolve | undefined,
  ) {
    super(body.bytes, body.at);
    this.#registry = registry;
    this.#classes = classes;
    this.#resolve = resolve;
  }

  document(): unknown {
    const read = (): unknown => (this.flag() ? this.struct() : this.reference());
    const root = this.flag() ? this.list(read) : read();
    const { members } = this;
    for (let place = 0; place < members.length; place++) {
      this.#instance(members[place]!, this.#bindings[place]!);
    }
    this.#bindings.forEach((binding, place) => {
      if (binding.afterLoad) this.loaded.push([members[place]!, binding]);
    });
    return this.at === this.bytes.length ? root : abortFastPath();
  }

  has(field: Field): boolean {
    this.#limits = field.limits;
    return !field.optional || this.#holds(field);
  }

  /** As in a `Reader`, a field that is `undefined` already is not assigned, and so not created. */
  #holds({ name, key }: Field): boolean {
    if (this.#absent) return !this.#absent.includes(name);
    if (this.bytes[this.at] !== 0 || held(this.#self![key]) !== undefined) return true;
    this.at++;
    return false;
  }

  boolean(): unknown {
    return this.flag();
  }

  string(): unknown {
    return this.text();
  }

  number(): unknown {
    const value = this.double();
    return this.#limits === undefined ? value : this.#limit(value);
  }

  int(): unknown {
    const value = this.signed();
    return this.#limits === undefined ? value : this.#limit(value);
  }

  float32(): unknown {
    return this.#limit(this.single());
  }

  bigint(): unknown {
    return this.#limit(BigInt(this.text()));
  }

  date(): unknown {
    return new Date(this.double());
  }

  choice({ values }: Choice): unknown {
    return this.pick(values);
  }

  optional(read: Read): unknown {
    return this.flag() ? read() : undefined;
  }

  nullable(read: Read): unknown {
    return this.flag() ? read() : null;
  }

  list(read: Read): unknown[] {
    if (this.#depth++ >= MAX_DEPTH) abortFastPath();
    const list = sized(this.length());
    for (let index = 0; index < list.length; index++) list[index] = read();
    this.#depth--;
    return list;
  }

  set(read: Read): unknown {
    const items = this.list(read);
    const set = new Set(items);
    return set.size === items.length ? set : abortFastPath();
  }

  typedArray(type: TypedArrayClass): unknown {
    const array = new type(this.raw(this.count(), type.BYTES_PER_ELEMENT));
    if (this.#limits) for (const item of array) this.#limit(item);
    return array;
  }

  numbers(length: number): unknown {
    if (length === 0) return this.tuple([]);
    if (length === 3) return [this.number(), this.number(), this.number()];
    const numbers = sizedNumbers(length);
    for (let index = 0; index < length; index++) numbers[index] = this.number() as number;
    return numbers;
  }

  tuple(reads: Read[], required: number = reads.length): unknown {
    let index = 0;
    const tuple = this.list(() => reads[index++]!());
    return tuple.length >= required ? tuple : abortFastPath();
  }

  map(readKey: Read, read: Read): unknown {
    const limits = this.#limits;
    const entries = this.list(() => {
      this.#limits = undefined;
      const key = readKey();
      this.#limits = limits;
      return [key, read()];
    });
    const map = new Map(entries as [unknown, unknown][]);
    return map.size === entries.length ? map : abortFastPath();
  }

  record(read: Read): unknown {
    const record: Fields = {};
    this.list(() => put(record, unescapeKey(this.text()), read()));
    return record;
  }

  object(codec: Codec): unknown {
    const absent: string[] = [];
    for (let left = this.length(); left > 0; left--) absent.push(this.text());
    if (this.#depth++ >= MAX_DEPTH) abortFastPath();
    const self = {};
    this.#fill(self, codec, absent);
    this.#depth--;
    return self;
  }

  union({ codecs }: Union): unknown {
    return this.object(this.pick(codecs));
  }

  struct(...types: string[]): unknown {
    const binding = this.pick(this.#classes);
    if (!isStruct(binding) || !accepts(types, binding) || this.#depth++ >= MAX_DEPTH)
      abortFastPath();
    const self = binding.create!();
    this.#instance(self, binding);
    if (binding.afterLoad) this.loaded.push([self, binding]);
    this.#depth--;
    return self;
  }

  reference(...types: string[]): unknown {
    const head = this.count();
    let target: object | undefined;
    let binding: ClassBinding | undefined;
    if (head === FIRST_MENTION) {
      binding = this.pick(this.#classes);
      target = binding.create!();
      this.members.push(target);
      this.#bindings.push(binding);
    } else if (head === FOREIGN) {
      target = findForeign(this.#resolve, this.text(), this.text());
      binding = this.#registry.of(target);
    } else {
      target = this.members[head - 2];
      binding = this.#bindings[head - 2];
    }
    return binding && !isStruct(binding) && accepts(types, binding) ? target : abortFastPath();
  }

  value(id: string): unknown {
    const binding = this.#registry.value(id);
    return binding.type().fromData(binding.fromData(this));
  }

  #limit<Value extends number | bigint>(value: Value): Value {
    const limits = this.#limits;
    return !limits || (value >= limits.min && value <= limits.max) ? value : abortFastPath();
  }

  #instance(self: object, binding: ClassBinding): void {
    const view = openView(binding, self);
    this.#fill(view, binding, undefined);
    binding.view?.close(self, view);
  }

  #fill(view: Fields, codec: Codec, lacks: string[] | undefined): void {
    const limits = this.#limits;
    const self = this.#self;
    const absent = this.#absent;
    this.#self = view;
    this.#absent = lacks;
    codec.fromData(view, this);
    this.#limits = limits;
    this.#self = self;
    this.#absent = absent;
  }
}
