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
import type { Builder } from "../load/builder.js";
import { candidateOf, Candidates, TAKEN, type Survey } from "../load/survey.js";
import { findForeign, type Resolve } from "../load/table.js";
import { Fault } from "../problems/fault.js";
import type { Path } from "../problems/path.js";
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
  readonly #builder: Builder;
  /** Whether the load is neither into live objects, nor of classes with side effects. */
  readonly #isSimple: boolean;
  /** For `into`, the live graph. */
  readonly #live: Survey | undefined;
  /** How many structs and references have been read. */
  #met = 0;
  /** Unless the load is simple, the field that is being read. For `into`, the place of its owner too. */
  #field: Field | undefined;
  #owner = -1;
  /** The place of the member that is being built or filled. */
  #member = -1;
  #depth = 0;
  #limits: Limits | undefined;
  /** The instance that is being filled or, for a plain object, the names that it lacks. */
  #self: Fields | undefined;
  #absent: string[] | undefined;

  constructor(
    body: Input,
    builder: Builder,
    classes: ClassBinding[],
    resolve: Resolve | undefined,
    live: Survey | undefined,
  ) {
    super(body.bytes, body.at);
    this.#registry = builder.registry;
    this.#builder = builder;
    this.#classes = classes;
    this.#resolve = resolve;
    this.#live = live;
    this.#isSimple = !live && !classes.some((each) => each.sideEffects);
  }

  document(): unknown {
    const read = (): unknown => (this.flag() ? this.struct() : this.reference());
    const root = this.flag() ? this.list(read) : read();
    const { members } = this;
    for (let place = 0; place < members.length; place++) {
      this.#member = place;
      this.#instance(members[place]!, this.#bindings[place]!);
    }
    this.#bindings.forEach((binding, place) => {
      if (binding.afterLoad) this.loaded.push([members[place]!, binding]);
    });
    if (this.#live && this.#met !== this.#live.places?.length) abortFastPath();
    return this.at === this.bytes.length ? root : abortFastPath();
  }

  /** Where the class's own code has just thrown, as far as that is known. */
  path(idAt: (place: number) => string): Path {
    const $type = this.#bindings[this.#member]?.id;
    const row = $type ? { $type, $id: idAt(this.#member) } : "root";
    return this.#field && this.#depth === 0 ? [row, this.#field.name] : [row];
  }

  has(field: Field): boolean {
    if (!this.#isSimple) this.#field = field;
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
    const self = this.#make(binding);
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
      this.#bindings.push(binding);
      target = this.#make(binding);
      this.members.push(target);
    } else if (head === FOREIGN) {
      target = findForeign(this.#resolve, this.text(), this.text());
      binding = this.#registry.of(target);
    } else {
      target = this.members[head - 2];
      binding = this.#bindings[head - 2];
    }
    if (head !== FIRST_MENTION) this.#met++;
    if (this.#live && this.#live.places![this.#met - 1] !== target) abortFastPath();
    return binding && !isStruct(binding) && accepts(types, binding) ? target : abortFastPath();
  }

  value(id: string): unknown {
    const binding = this.#registry.value(id);
    const met = this.#met;
    const stored = binding.fromData(this);
    // A trial has only stand-ins to make the value of.
    return this.#builder.isTrial && this.#met !== met ? stored : binding.type().fromData(stored);
  }

  /** For `into`, the live object at this place. The live graph must be laid out as the file is. */
  #liveAt(place: number, binding: ClassBinding): object {
    const live = candidateOf(this.#live!.places![place]!);
    const isHere =
      live?.place === place && live.owner === this.#owner && live.field === this.#field;
    return isHere && live.binding === binding && live.rank !== TAKEN ? live.self : abortFastPath();
  }

  #make(binding: ClassBinding): object {
    const builder = this.#builder;
    const place = this.#met++;
    if (this.#isSimple) return binding.create!(builder.context);
    const live = this.#live && this.#liveAt(place, binding);
    if (builder.isTrial) {
      // `saved` is plain data, which only the other path has.
      if (!binding.create || builder.obstacleTo(binding, live) || (binding.takesSaved && !live))
        abortFastPath();
      if (live) return live;
    }
    const made = builder.make(binding, undefined, live);
    if (!(made instanceof Fault)) return made;
    if (!isStruct(binding)) [this.#member, this.#field] = [this.members.length, undefined];
    throw made;
  }

  #limit<Value extends number | bigint>(value: Value): Value {
    const limits = this.#limits;
    return !limits || (value >= limits.min && value <= limits.max) ? value : abortFastPath();
  }

  #instance(self: object, binding: ClassBinding): void {
    const { isTrial } = this.#builder;
    const owner = this.#owner;
    const field = this.#field;
    const view = isTrial ? (new binding.Values() as Fields) : openView(binding, self);
    if (this.#live) this.#owner = Candidates.get(self)!.place;
    this.#fill(view, binding, undefined);
    if (!isTrial) binding.view?.close(self, view);
    this.#owner = owner;
    this.#field = field;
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
