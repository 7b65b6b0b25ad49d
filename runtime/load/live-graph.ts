import { openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Copier } from "../copy/copier.js";
import type { Fields } from "../data/data.js";
import { keptDocuments, keptFields, type KeptDocument, type KeptFields } from "../data/kept.js";
import { Origins, type Origin, type Source } from "../data/origin.js";
import type { Bound } from "./hooks.js";
import { copyValue, putBack, SHALLOW } from "./snapshot.js";
import { ROOT, survey, type Survey } from "./survey.js";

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
    this.origin = Origins.get(self);
    this.kept = keptFields.take(self);
    this.document = keptDocuments.take(self);
  }
}

/** What `into` leads to: which of its objects and structs a load has claimed, and what they held before. */
export class LiveGraph {
  readonly survey: Survey;
  /** Whether any class of the file has a setter. */
  readonly hasSetters: boolean;
  /** Whether a struct that was filled has turned out to be held twice. It is a constant in the next pass. */
  mustRepeat = false;
  /** How many objects with identity are not claimed. */
  left = 0;
  readonly #registry: Registry;
  readonly #name: string | undefined;
  readonly #isFrozen: (self: object) => boolean;
  readonly #home: Source | undefined;
  readonly #constants = new Set<unknown>();
  readonly #copier: Copier;
  #claimed!: Uint8Array;
  #byId: Map<string | undefined, object> | undefined;
  #last: State | undefined;

  /**
   * `classes` are those of the file, and `name` is its document's. Asking each object whether it is frozen
   * is slow, so `trusts` leaves that out, for a caller that starts again when an assignment throws.
   */
  constructor(
    registry: Registry,
    readonly roots: unknown,
    name: string | undefined,
    classes: ClassBinding[],
    trusts?: boolean,
  ) {
    this.#registry = registry;
    this.#name = name;
    this.hasSetters = classes.some(({ fields }) => fields.some((each) => each.accessor));
    this.#isFrozen = trusts && !this.hasSetters ? () => false : Object.isFrozen;
    this.#copier = this.hasSetters
      ? ({ ...SHALLOW, value: (live, id) => copyValue(registry, live, id) } as Copier)
      : SHALLOW;
    for (const value of classes.flatMap((each) => Object.values(each.class()))) {
      if (registry.of(value)) this.#constants.add(value);
    }
    this.survey = survey(registry, roots, name, this.#isFrozen);
    this.#home = Origins.get(this.survey.objects.items[0])?.source;
    this.reset();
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
    const { objects, bindings } = this.survey;
    this.#claimed = new Uint8Array((this.left = objects.items.length = bindings.length));
    this.mustRepeat = false;
  }

  /** The id that a live object has from this document. Without a name, that is the first root's document. */
  idOf(live: unknown): string | undefined {
    const origin = Origins.get(live);
    const isHere = this.#name ? origin?.source.name === this.#name : origin?.source === this.#home;
    return isHere ? origin?.id : undefined;
  }

  withId(id: string): object | undefined {
    this.#byId ??= new Map(this.survey.objects.items.map((self) => [this.idOf(self), self]));
    return this.#byId.get(id);
  }

  /** Whether this field may be the own place of a live object with identity. */
  isHome(live: unknown, field: Field): boolean {
    const place = this.#placeOf(live);
    return place >= 0 && (this.survey.homes[place] ?? field) === field;
  }

  /** Claims a live object for a saved one of this class, unless it is of another class or taken. */
  claim(live: unknown, binding: ClassBinding | undefined): boolean {
    const place = this.#placeOf(live);
    if (place < 0 || this.#claimed[place] !== 0 || this.survey.bindings[place] !== binding) {
      return false;
    }
    this.#claimed[place] = 1;
    this.left--;
    return true;
  }

  /** The struct to fill with a saved one: `live`, which `field` holds, unless that is a constant. */
  claimStruct(live: unknown, binding: ClassBinding, field: Field): object | undefined {
    if (this.#registry.of(live) !== binding) return undefined;
    const constants = this.#constants;
    const isConstant =
      field.shared || (constants.size > 0 && constants.has(live)) || this.#isFrozen(live as object);
    if (isConstant && field !== ROOT) return undefined;
    if (this.#placeOf(live) < 0) {
      this.survey.objects.push(live as object);
      return live as object;
    }
    this.mustRepeat ||= !constants.has(live);
    constants.add(live);
    return undefined;
  }

  /** Notes the state of an object that is about to be filled. Its kept data goes, since the load brings its own. */
  save(self: object, binding: ClassBinding): object {
    const values = new binding.Values() as Fields;
    binding.copy(openView(binding, self), values, this.#copier);
    this.#last = new State(self, binding, values, this.#last);
    return self;
  }

  /** After the load, the objects that the roots led to and no longer do. */
  dropped(): Bound[] {
    const now = survey(this.#registry, this.roots, this.#name, this.#isFrozen).objects;
    const { objects, bindings } = this.survey;
    return bindings
      .map((binding, place): Bound => [objects.items[place]!, binding])
      .filter(([self]) => now.indexOf(self) < 0);
  }

  #placeOf(live: unknown): number {
    return typeof live === "object" && live ? this.survey.objects.indexOf(live) : -1;
  }
}
