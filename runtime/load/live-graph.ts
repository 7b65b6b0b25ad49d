import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Copier } from "../copy/copier.js";
import { isList, type Data, type Fields } from "../data/data.js";
import { keptDocuments, keptFields, type KeptDocument, type KeptFields } from "../data/kept.js";
import { ObjectList } from "../data/object-list.js";
import { Origins, type Origin, type Source } from "../data/origin.js";
import { rawOf } from "../data/raw.js";
import { abortFastPath } from "../error.js";
import type { Bound } from "./hooks.js";
import { putBack, SHALLOW } from "./snapshot.js";
import { ROOT, survey, type Found } from "./survey.js";

/**
 * A live object as it was. States are chained, which is quicker than growing a list. It is a class, as
 * engines take a literal that once outlived a collection to be long-lived, and keep all that it holds.
 */
class State {
  readonly origin: Origin | undefined;
  readonly kept: KeptFields | undefined;
  readonly document: KeptDocument | undefined;

  constructor(
    readonly self: object,
    readonly binding: ClassBinding,
    readonly values: Fields,
    readonly earlier: State | undefined,
  ) {
    this.origin = isStruct(binding) ? undefined : Origins.get(self);
    this.kept = keptFields.take(self);
    this.document = keptDocuments.take(self);
  }
}

let passes = 0;

/** What `into` leads to: which of its objects and structs a load has claimed, and what they held before. */
export class LiveGraph {
  /** Whether a struct that was filled has turned out to be held twice. It is a constant in the next pass. */
  mustRepeat = false;
  /** Asking each object is slow, so a caller that starts again when an assignment throws may turn it off. */
  checksFrozen = true;
  /** Notes the values of an object. */
  copier: Copier = SHALLOW;
  /** Whether any live object may have an id from this document. */
  readonly hasIds: boolean;
  readonly #name: string | undefined;
  readonly #rootName: string | undefined;
  readonly #home: Source | undefined;
  readonly #constants = new Set<unknown>();
  /** The objects that were claimed for their place. An id is in a file once, so those with ids are only counted. */
  #placed = new ObjectList();
  #named = 0;
  /** The mark of the structs that are claimed. */
  #pass = ++passes;
  #objects: Map<unknown, Found> | undefined;
  #byId: Map<string | undefined, unknown> | undefined;
  #last: State | undefined;

  /** `sideEffectSupport` sets it if any class of the file has a setter. */
  declare hasSetters?: boolean;
  /** `mapSupport` adds it: for a live map, its entry under the key of each saved one. */
  declare entriesFor?: (
    saved: Data[],
    live: object,
    field: Field,
    matchOf: (reference: unknown) => unknown,
  ) => unknown[] | undefined;

  /** `classes` are those of the file, and `name` is its document's. */
  constructor(
    readonly registry: Registry,
    readonly roots: unknown,
    name: string | undefined,
    classes: ClassBinding[],
  ) {
    let first: unknown = isList(roots) ? roots[0] : roots;
    this.#name = name;
    this.#rootName = Origins.get(first)?.source.name;
    if (registry.of(first)?.kind === "struct") [first] = this.objects().keys();
    this.#home = Origins.get(first)?.source;
    this.hasIds = !!(name ?? this.#home);
    for (const value of classes.flatMap((each) => Object.values(each.class()))) {
      if (registry.of(value)) this.#constants.add(value);
    }
  }

  /** The objects with identity that the roots led to before the load. One that finds each in its place never asks. */
  objects(): Map<unknown, Found> {
    if (this.#objects) return this.#objects;
    const former = new Map<object, Fields>();
    for (let state = this.#last; state; state = state.earlier) former.set(state.self, state.values);
    return (this.#objects = survey(this, former));
  }

  /** Whether some of those are not claimed. */
  hasUnclaimed(): boolean {
    return this.objects().size > this.#placed.items.length + this.#named;
  }

  /** Puts every live object back as it was, and forgets all claims. */
  reset(): void {
    for (; this.#last; this.#last = this.#last.earlier) {
      const { self, binding, values, origin, kept, document } = this.#last;
      Origins.set(self, origin!);
      keptFields.set(self, kept!);
      keptDocuments.set(self, document!);
      putBack(binding, self, binding.fields, values);
    }
    this.#placed = new ObjectList();
    this.#pass = ++passes;
    this.#named = 0;
    this.mustRepeat = false;
  }

  /** The id that a live object has from this document. Without a name, that is the first root's document. */
  idOf(live: unknown): string | undefined {
    const origin = Origins.get(live);
    const isHere = this.#name ? origin?.source.name === this.#name : origin?.source === this.#home;
    return isHere ? origin?.id : undefined;
  }

  /** Constants and the objects of other documents are never filled. `size` is that of the collection around it. */
  mayFill(self: object, field: Field, size: number): boolean {
    const source = Origins.get(self)?.source;
    const isConstant = (!source && field.shared && size === 0) || this.#isFrozen(self);
    const name = source?.name;
    const isForeign = name && name !== this.#name && name !== this.#rootName;
    return field === ROOT || !(isConstant || isForeign);
  }

  /** Claims a live object for a saved one of this class, unless it is of another class, a constant or taken. */
  claim(live: unknown, binding: ClassBinding | undefined, field?: Field): boolean {
    const self = live as object;
    return (
      !!binding &&
      this.registry.of(self) === binding &&
      ((field && this.mayFill(self, field, 0)) || this.objects().has(self)) &&
      this.#placed.indexOf(self) < 0 &&
      this.#placed.push(self) >= 0
    );
  }

  /**
   * The live object for a row that is first mentioned where `field` holds `here`. It aborts the fast
   * path if the row's id names an object of another class.
   */
  claimRow(id: string, binding: ClassBinding, here: unknown, field: Field): object | undefined {
    const own = this.idOf(here);
    const named = own === id ? here : this.hasIds && this.#withId(id);
    if (!named) return !own && this.claim(here, binding, field) ? (here as object) : undefined;
    if (this.registry.of(named) !== binding) abortFastPath();
    this.#named++;
    return named as object;
  }

  /** The struct to fill with a saved one: `live`, which `field` holds, unless that is a constant. */
  claimStruct(live: unknown, binding: ClassBinding, field: Field): object | undefined {
    if (this.registry.of(live) !== binding) return undefined;
    const constants = this.#constants;
    const isConstant =
      field.shared || (constants.size > 0 && constants.has(live)) || this.#isFrozen(live);
    if (isConstant && field !== ROOT) return undefined;
    if (Origins.mark(live as object, this.#pass)) return live as object;
    this.mustRepeat ||= !constants.has(live);
    constants.add(live);
    return undefined;
  }

  /** Notes the state of an object that is about to be filled. Its kept data goes, since the load brings its own. */
  save(self: object, binding: ClassBinding): object {
    const values = new binding.Values() as Fields;
    binding.copy(openView(binding, self), values, this.copier);
    this.#last = new State(self, binding, values, this.#last);
    return self;
  }

  /** After the load, the objects that the roots led to and no longer do. */
  dropped(): Bound[] {
    const met = new Set([...survey(this).keys()].map(rawOf));
    const gone = [...this.objects()].filter(([self]) => met.size < met.add(rawOf(self)).size);
    return gone.map(([self, { binding }]) => [self as object, binding]);
  }

  #withId(id: string): unknown {
    this.#byId ??= new Map([...this.objects().keys()].map((self) => [this.idOf(self), self]));
    return this.#byId.get(id);
  }

  #isFrozen(live: unknown): boolean {
    return this.checksFrozen && Object.isFrozen(live);
  }
}
