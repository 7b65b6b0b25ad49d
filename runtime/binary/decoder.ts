/* oxlint-disable no-unsafe-declaration-merging -- Features add the methods of the interface. */
import { accepts, isStruct, openView, type ClassBinding, type Codec } from "../bindings/binding.js";
import type { ValueReader } from "../bindings/calls.js";
import type { Choice } from "../bindings/choice.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { held, isPlain, MAX_DEPTH, sized, sizedNumbers, type Fields } from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { OptionalShape, Read } from "../features/methods.js";
import type { Builder } from "../load/builder.js";
import type { LiveGraph } from "../load/live-graph.js";
import { itemsOf, ROOT } from "../load/survey.js";
import { findForeign, type Resolve } from "../load/table.js";
import { Fault } from "../problems/fault.js";
import type { Path } from "../problems/path.js";
import { Input } from "./bytes.js";
import { FIRST_MENTION, FOREIGN } from "./encoder.js";
import type { CurrentHeader } from "./header.js";

export interface Decoder extends Pick<ValueReader, OptionalShape> {}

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
  readonly #ids: string[] | undefined;
  readonly #resolve: Resolve | undefined;
  readonly #builder: Builder;
  readonly #live: LiveGraph | undefined;
  /** Whether the load is neither into live objects, nor of classes with side effects. */
  readonly #isSimple: boolean;
  /** How many structs and references have been read. */
  #met = 0;
  /** The place of the member that is being built or filled. */
  #member = -1;
  #depth = 0;
  protected field: Field = ROOT;
  /** The instance that is being filled or, for a plain object, the names that it lacks. */
  #self: Fields | undefined;
  #absent: string[] | undefined;
  /** With `into`, what the live graph has for the owner of `#field`, whose fields are at `#ownerDepth`. */
  #owner: Fields | undefined;
  #ownerDepth = -1;
  /** Likewise for the container's item that is being read, and for each member. */
  protected item: unknown;
  readonly #counterparts: (object | undefined)[] = [];

  constructor(body: Input, builder: Builder, header: CurrentHeader, resolve: Resolve | undefined) {
    super(body);
    this.#registry = builder.registry;
    this.#builder = builder;
    this.#classes = header.classes;
    this.#ids = header.ids;
    this.#resolve = resolve;
    this.#live = builder.live;
    this.item = builder.live?.roots;
    this.#isSimple = !builder.live && !header.classes.some((each) => each.sideEffects);
  }

  document(): unknown {
    const read = (): unknown => (this.flag() ? this.struct() : this.reference());
    const root = this.flag() ? this.list(read) : read();
    const { members } = this;
    const live = this.#live;
    for (let place = 0; place < members.length; place++) {
      this.#member = place;
      this.#instance(members[place]!, this.#bindings[place]!, live && this.#counterparts[place]);
    }
    this.#bindings.forEach((binding, place) => {
      if (binding.afterLoad) this.loaded.push([members[place]!, binding]);
    });
    // Where an object was built and a live one has no id to tell that it is another, `match` may pair them.
    const isDoubtful =
      live?.left &&
      this.#counterparts.includes(undefined) &&
      live.survey.bindings.some((_, place) => !live.idOf(live.survey.objects.items[place]));
    return this.at < this.bytes.length || isDoubtful || live?.mustRepeat ? abortFastPath() : root;
  }

  idAt(place: number): string {
    return this.#ids?.[place] ?? String(place + 1);
  }

  /** Where the class's own code has just thrown, as far as that is known. */
  path(): Path {
    const $type = this.#bindings[this.#member]?.id;
    const row = $type ? { $type, $id: this.idAt(this.#member) } : "root";
    return this.field !== ROOT && this.#depth === 0 ? [row, this.field.name] : [row];
  }

  has(field: Field): boolean {
    this.field = field;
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
    return this.field.limits === undefined ? value : this.limit(value);
  }

  int(): unknown {
    const value = this.signed();
    return this.field.limits === undefined ? value : this.limit(value);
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
    const live = this.#live && itemsOf(this.liveHere());
    if (this.#depth++ >= MAX_DEPTH) abortFastPath();
    const list = sized(this.length());
    for (let index = 0; index < list.length; index++) {
      if (live) this.item = live[index];
      list[index] = read();
    }
    this.#depth--;
    return list;
  }

  numbers(length: number): unknown {
    if (length === 0) return this.list(abortFastPath);
    if (length === 3) return [this.number(), this.number(), this.number()];
    const numbers = sizedNumbers(length);
    for (let index = 0; index < length; index++) numbers[index] = this.number() as number;
    return numbers;
  }

  object(codec: Codec): unknown {
    const absent: string[] = [];
    for (let left = this.length(); left > 0; left--) absent.push(this.text());
    const live = this.liveHere();
    if (this.#depth++ >= MAX_DEPTH) abortFastPath();
    const self = {};
    this.#fill(self, codec, absent, isPlain(live) ? live : undefined);
    this.#depth--;
    return self;
  }

  struct(...types: string[]): unknown {
    const binding = this.pick(this.#classes);
    const live = this.#live?.claimStruct(this.liveHere(), binding, this.field);
    if (!isStruct(binding) || !accepts(types, binding) || this.#depth++ >= MAX_DEPTH)
      abortFastPath();
    this.#met++;
    const self = this.#make(binding, live);
    this.#instance(self, binding, live);
    if (binding.afterLoad) this.loaded.push([self, binding]);
    this.#depth--;
    return self;
  }

  reference(...types: string[]): unknown {
    const head = this.count();
    const live = this.#live;
    const here = live && this.liveHere();
    let place = head - 2;
    if (head === FIRST_MENTION) {
      const binding = this.pick(this.#classes);
      place = this.#bindings.push(binding) - 1;
      const counterpart = live && this.#claim(live, here, binding, this.idAt(place));
      if (live) this.#counterparts.push(counterpart);
      this.members.push(this.#make(binding, counterpart));
    }
    // An earlier mention was paired in haste, if this is the own place of another object.
    if (live && here !== this.#counterparts[place] && !live.idOf(here)) {
      if (live.isHome(here, this.field)) abortFastPath();
    }
    const target =
      head === FOREIGN ? findForeign(this.#resolve, this.text(), this.text()) : this.members[place];
    const binding = head === FOREIGN ? this.#registry.of(target) : this.#bindings[place];
    this.#met++;
    return binding && !isStruct(binding) && accepts(types, binding) ? target : abortFastPath();
  }

  value(id: string): unknown {
    const binding = this.#registry.value(id);
    const met = this.#met;
    const stored = binding.fromData(this);
    // A trial has only stand-ins to make the value of.
    return this.#builder.isTrial && this.#met !== met ? stored : binding.type().fromData(stored);
  }

  /** With `into`, what the live graph has at the cursor. */
  protected liveHere(): unknown {
    return this.#depth === this.#ownerDepth ? this.#owner?.[this.field.key] : this.item;
  }

  /** The live object for a row that is first mentioned where the live graph has `here`. */
  #claim(live: LiveGraph, here: unknown, binding: ClassBinding, id: string): object | undefined {
    const own = live.idOf(here);
    const named = own === id ? here : live.withId(id);
    const found = named ?? (own ? undefined : here);
    return live.claim(found, binding) ? (found as object) : named ? abortFastPath() : undefined;
  }

  #make(binding: ClassBinding, live: object | undefined): object {
    const builder = this.#builder;
    if (this.#isSimple) return binding.create!(builder.context);
    if (builder.isTrial) {
      // `saved` is plain data, which only the other path has.
      if (!binding.create || builder.obstacleTo!(binding, live) || (binding.takesSaved && !live))
        abortFastPath();
      return Object.create(binding.class().prototype) as object;
    }
    const made = builder.make(binding, undefined, live);
    if (!(made instanceof Fault)) return made;
    if (!isStruct(binding)) [this.#member, this.field] = [this.members.length, ROOT];
    throw made;
  }

  protected limit<Value extends number | bigint>(value: Value): Value {
    const { limits } = this.field;
    return !limits || (value >= limits.min && value <= limits.max) ? value : abortFastPath();
  }

  #instance(self: object, binding: ClassBinding, live: object | undefined): void {
    const { isTrial } = this.#builder;
    const view = isTrial ? (new binding.Values() as Fields) : openView(binding, self);
    this.#fill(view, binding, undefined, live && (isTrial ? openView(binding, live) : view));
    if (!isTrial) binding.view?.close(self, view);
  }

  #fill(view: Fields, codec: Codec, lacks: string[] | undefined, live: Fields | undefined): void {
    const field = this.field;
    const self = this.#self;
    const absent = this.#absent;
    const owner = this.#owner;
    const ownerDepth = this.#ownerDepth;
    this.#self = view;
    this.#absent = lacks;
    this.#owner = live;
    this.#ownerDepth = this.#depth;
    codec.fromData(view, this);
    this.field = field;
    this.#self = self;
    this.#absent = absent;
    this.#owner = owner;
    this.#ownerDepth = ownerDepth;
  }
}
