/* oxlint-disable no-unsafe-declaration-merging -- Features add the methods of the interface. */
import { accepts, isStruct, openView, type ClassBinding, type Codec } from "../bindings/binding.js";
import type { ValueReader } from "../bindings/calls.js";
import type { Choice } from "../bindings/choice.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { held, MAX_DEPTH, sized, sizedNumbers, type Fields } from "../data/data.js";
import { itemsOf } from "../data/items.js";
import { noteId, noteRoot, Origins } from "../data/origin.js";
import { abortFastPath } from "../error.js";
import type { OptionalShape, Read } from "../features/methods.js";
import type { Builder } from "../load/builder.js";
import type { LiveGraph } from "../load/live-graph.js";
import { isWanted, type LoadOptions } from "../load/load-document.js";
import { finishLoad } from "../load/load.js";
import { ROOT } from "../load/survey.js";
import { findForeign } from "../load/table.js";
import { Fault } from "../problems/fault.js";
import { Input } from "./bytes.js";
import { FIRST_MENTION, FOREIGN } from "./encoder.js";
import type { CurrentHeader } from "./header.js";

const TEXT_CREDIT = 100;

export interface Decoder extends Pick<ValueReader, OptionalShape> {}

/**
 * The binary form's `ValueReader`, for a file whose layouts are today's. It aborts the fast path on
 * all that deserves a warning or an error, which the path through plain data then gives.
 */
export class Decoder extends Input implements ValueReader {
  /** The objects with identity, in the order they were first mentioned, and their classes. */
  protected readonly members: object[] = [];
  protected readonly bindings: ClassBinding[] = [];
  /** With `into`, the places of those that are not live. */
  readonly #made: number[] = [];
  /** The objects that have an `afterLoad`, in the order it is due. */
  readonly #loaded: [object, ClassBinding][] = [];
  readonly #registry: Registry;
  readonly #classes: ClassBinding[];
  readonly #live: LiveGraph | undefined;
  protected root: unknown;
  protected depth = 0;
  protected field: Field = ROOT;
  /** The instance that is being filled or, for a plain object, the names that it lacks. */
  #self: Fields | undefined;
  #absent: string[] | undefined;
  /** With `into`, what the live graph has for the owner of `field`, whose fields are at `#ownerDepth`. */
  #owner: Fields | undefined;
  #ownerDepth = -1;
  /** Likewise for the container's item that is being read. */
  protected item: unknown;
  /** Texts are compared with the live ones until this many more have differed than not. */
  #textCredit: number;

  constructor(
    body: Input,
    protected readonly builder: Builder,
    protected readonly header: CurrentHeader,
    protected readonly options: LoadOptions,
  ) {
    super(body);
    const { live } = builder;
    this.#registry = builder.registry;
    this.#classes = header.classes;
    this.#live = live;
    this.item = options.into;
    // Assigning to a frozen object throws, and so aborts.
    if (live) live.checksFrozen = false;
    this.#textCredit = live ? TEXT_CREDIT : 0;
  }

  /** Reads the whole body. */
  document(): void {
    const { members, bindings } = this;
    const { as, into } = this.options;
    const live = this.#live;
    const read = (): unknown => (this.flag() ? this.struct() : this.reference());
    const isList = this.flag();
    const roots = isList ? this.list(read) : [read()];
    const given = (isList ? into : [into]) as unknown[];
    const isWrong = (root: unknown, at: number): unknown =>
      (as && !isWanted(as, root)) || (live && root !== given[at]);
    if (
      (Array.isArray(as) && !isList) ||
      (live && given.length !== roots.length) ||
      roots.some(isWrong)
    )
      abortFastPath();
    this.root = isList ? roots : roots[0];

    const made = this.#made;
    for (let place = 0, next = 0; place < members.length; place++) {
      const self = members[place]!;
      const isNew = !live || (next < made.length && made[next] === place && ++next);
      this.instance(self, bindings[place]!, isNew ? undefined : self);
    }
    const { length } = this.header.ids ?? members;
    const isWhole = this.at === this.bytes.length && length === members.length;
    if (!isWhole || live?.mustRepeat) abortFastPath();
  }

  /** Ends the load, and gives its result. */
  finish(): unknown {
    const { members, bindings, builder, root, options } = this;
    const { name, ids, highestId } = this.header;
    const live = this.#live;
    const fresh = { name, highestId: ids ? 0 : members.length };
    noteId(fresh, highestId);
    if (ids) for (const id of ids) noteId(fresh, id);
    const source = live?.sameSource(fresh) ?? fresh;
    const { setters } = builder;
    // Only the game's own code can fail from here on, or have changed what the roots lead to.
    const runsGameCode =
      setters ?? this.#classes.some((each) => each.afterLoad || each.sideEffects);
    if (builder.built.length === 0 && !live) builder.built = members;
    for (let place = 0; place < members.length; place++) {
      const self = members[place]!;
      if (source === fresh) {
        if (runsGameCode) live?.log.noteOrigin(self);
        Origins.set(self, { id: this.idAt(place), source });
      }
      if (bindings[place]!.afterLoad) this.#loaded.push([self, bindings[place]!]);
    }
    builder.guard(() => setters?.finish(members, root, options.onWarning));
    noteRoot(root, source, highestId);
    const isInDoubt = setters ?? (runsGameCode && options.onDrop && live?.hasUnclaimed());
    return finishLoad(builder, [root, this.#loaded], options, !isInDoubt);
  }

  protected idAt(place: number): string {
    return this.header.ids?.[place] ?? String(place + 1);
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
    return this.#textCredit > 0 ? this.#liveText() : this.text();
  }

  /** A short text of one byte a character is quicker to compare with the live one than to make anew. */
  #liveText(): string {
    const live = this.liveHere();
    const { bytes, at } = this;
    if (typeof live === "string" && live.length < 64 && bytes[at] === live.length * 2) {
      let same = 0;
      while (same < live.length && bytes[at + 1 + same] === live.charCodeAt(same)) same++;
      if (same === live.length) {
        this.at += 1 + same;
        this.#textCredit++;
        return live;
      }
    }
    this.#textCredit--;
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
    if (this.depth++ >= MAX_DEPTH) abortFastPath();
    const list = sized(this.length());
    for (let index = 0; index < list.length; index++) {
      if (live) this.item = live[index];
      list[index] = read();
    }
    this.depth--;
    return list;
  }

  numbers(length: number): unknown {
    if (length === 0) return this.list(abortFastPath);
    if (length === 3) return [this.number(), this.number(), this.number()];
    const numbers = sizedNumbers(length);
    for (let index = 0; index < length; index++) numbers[index] = this.number() as number;
    return numbers;
  }

  struct(...types: string[]): unknown {
    const binding = this.pick(this.#classes);
    const live = this.#live?.claimStruct(this.liveHere(), binding, this.field);
    if (!isStruct(binding) || !accepts(types, binding) || this.depth++ >= MAX_DEPTH)
      abortFastPath();
    const self = live ?? this.make(binding);
    this.instance(self, binding, live);
    if (binding.afterLoad) this.#loaded.push([self, binding]);
    this.depth--;
    return self;
  }

  reference(...types: string[]): unknown {
    const head = this.count();
    const live = this.#live;
    const { matches } = this.builder;
    const here = live && !matches && this.liveHere();
    let place = head - 2;
    if (head === FIRST_MENTION) {
      const binding = this.pick(this.#classes);
      place = this.bindings.push(binding) - 1;
      const counterpart = matches
        ? matches[place]
        : live?.claimRow(this.idAt(place), binding, here, this.field);
      if (live && !counterpart) this.#made.push(place);
      this.members.push(counterpart ?? this.make(binding));
    }
    const member = this.members[place];
    if (here && here !== member && live.mayPrefer(here, member, this.field)) abortFastPath();
    const target =
      head === FOREIGN ? findForeign(this.options.resolve, this.text(), this.text()) : member;
    const binding = head === FOREIGN ? this.#registry.of(target) : this.bindings[place];
    return binding && !isStruct(binding) && accepts(types, binding) ? target : abortFastPath();
  }

  value(id: string): unknown {
    const binding = this.#registry.value(id);
    const stored = binding.fromData(this);
    return binding.type().fromData(stored);
  }

  /** With `into`, what the live graph has at the cursor. */
  protected liveHere(): unknown {
    return this.depth === this.#ownerDepth ? this.#owner?.[this.field.key] : this.item;
  }

  /** A new object. */
  protected make(binding: ClassBinding): object {
    const { builder } = this;
    const made = this.#live ? builder.make(binding) : binding.create!(builder.context);
    return this.#live && made instanceof Fault ? abortFastPath() : made;
  }

  protected limit<Value extends number | bigint>(value: Value): Value {
    const { limits } = this.field;
    return !limits || (value >= limits.min && value <= limits.max) ? value : abortFastPath();
  }

  protected instance(self: object, binding: ClassBinding, live: object | undefined): void {
    if (live) this.#live!.log.note(live, binding);
    const view = openView(binding, self);
    this.fill(view, binding, undefined, live && view);
    binding.view?.close(self, view);
  }

  protected fill(
    view: Fields,
    codec: Codec,
    lacks: string[] | undefined,
    live: Fields | undefined,
  ): void {
    const field = this.field;
    const self = this.#self;
    const absent = this.#absent;
    const owner = this.#owner;
    const ownerDepth = this.#ownerDepth;
    this.#self = view;
    this.#absent = lacks;
    this.#owner = live;
    this.#ownerDepth = this.depth;
    codec.fromData(view, this);
    this.field = field;
    this.#self = self;
    this.#absent = absent;
    this.#owner = owner;
    this.#ownerDepth = ownerDepth;
  }
}
