import type { ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { isList, sameData, type Data, type DataObject, type Fields } from "../data/data.js";
import type { DocumentData } from "../data/document.js";
import { ObjectList } from "../data/object-list.js";
import { Origins, type Source } from "../data/origin.js";
import { abortFastPath } from "../error.js";
import type { Bound } from "./hooks.js";
import { match } from "./match.js";
import { holdersOf, ROOT, survey, type Found } from "./survey.js";
import { UndoLog, type State } from "./undo-log.js";

let passes = 0;

/** What `into` leads to: which of its objects and structs a load has claimed, and what they held before. */
export class LiveGraph {
  /** Whether a struct that was filled has turned out to be held twice. It is a constant in the next pass. */
  mustRepeat = false;
  /** Asking each object is slow, so a caller that starts again when an assignment throws may turn it off. */
  checksFrozen = true;
  /** Whoever fills a claimed object notes it here first. */
  readonly log: UndoLog = new UndoLog();
  /** Whether any live object may have an id from this document. */
  readonly hasIds: boolean;
  readonly #name: string | undefined;
  readonly #rootName: string | undefined;
  readonly #home: Source | undefined;
  readonly #constants = new Set<unknown>();
  /** The objects with identity that have been met, and what is known of each. */
  readonly #met = new ObjectList();
  readonly #entries: Found[] = [];
  /** How many of them are claimed for their place. An id is in a file once, so those with ids are only counted. */
  #placed = 0;
  #named = 0;
  /** The mark of what is claimed. */
  #pass = ++passes;
  #objects: Found[] | undefined;
  #byId: Record<string, Found> | undefined;

  /** `mapSupport` adds it: for a live map, its entry under the key of each saved one. */
  declare entriesFor?: (
    saved: Data[],
    live: object,
    field: Field,
    matchOf: (reference: unknown) => unknown,
  ) => unknown[] | undefined;

  /** See `openLiveGraph`. */
  constructor(
    readonly registry: Registry,
    readonly roots: unknown,
    name: string | undefined,
    classes: ClassBinding[],
  ) {
    let first: unknown = isList(roots) ? roots[0] : roots;
    this.#name = name;
    this.#rootName = Origins.get(first)?.source.name;
    if (registry.of(first)?.kind === "struct") first = this.objects()[0]?.self;
    this.#home = Origins.get(first)?.source;
    this.hasIds = !!(name ?? this.#home);
    for (const value of classes.flatMap((each) => Object.values(each.class()))) {
      if (registry.of(value)) this.#constants.add(value);
    }
  }

  /** The objects with identity that the roots led to before the load. One that finds each in its place never asks. */
  objects(): Found[] {
    if (this.#objects) return this.#objects;
    const former = new Map<object, Fields>();
    for (const [self, , values] of this.log.states((each) => holdersOf(this.registry, each)[0])) {
      former.set(self, values);
    }
    return (this.#objects = survey(this, former));
  }

  /** The live object of each row that has one, by the row's place. */
  match(document: DocumentData): (object | undefined)[] {
    return match(this, document);
  }

  /** The entry of an object, if it is one of `objects`. */
  find(self: unknown): Found | undefined {
    this.objects();
    const found = this.#entries[this.#met.indexOf(self as object)];
    return found?.metBy && found;
  }

  /** Like `find`, but it makes an entry for any object, and needs no survey. */
  entryOf(self: object, binding: ClassBinding): Found {
    const place = this.#met.indexOf(self);
    return (this.#entries[place < 0 ? this.#met.push(self) : place] ??= {
      self,
      binding,
      home: undefined,
      rank: -1,
      metBy: undefined,
      pass: 0,
    });
  }

  /** Whether some of `objects` are not claimed. */
  hasUnclaimed(): boolean {
    return this.objects().length > this.#placed + this.#named;
  }

  /** Forgets all claims, and puts every live object back as it was. It gives those states. */
  reset(): State[] {
    this.freeStructs();
    this.#placed = this.#named = 0;
    return this.log.undo();
  }

  /** Starts another pass over the file, in which each struct may be claimed again. */
  freeStructs(): void {
    this.#pass = ++passes;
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
    if (!binding || !this.#isOf(self, binding)) return false;
    const found =
      field && this.mayFill(self, field, 0) ? this.entryOf(self, binding) : this.find(self);
    if (!found || found.pass === this.#pass) return false;
    found.pass = this.#pass;
    this.#placed++;
    return true;
  }

  /**
   * The live object for a row that is first mentioned where `field` holds `here`. It aborts the fast
   * path if the row's id names an object of another class.
   */
  claimRow(id: string, binding: ClassBinding, here: unknown, field: Field): object | undefined {
    const own = this.hasIds && this.idOf(here);
    const named = own === id ? here : this.hasIds && this.#withId(id);
    if (!named) return !own && this.claim(here, binding, field) ? (here as object) : undefined;
    if (!this.#isOf(named, binding)) abortFastPath();
    this.#named++;
    return named as object;
  }

  /**
   * Whether `match` might pair a row with `here`, which `field` holds where the file mentions that row,
   * and not with `member`. That is so at the own place of `here`, or if `member` was built while `here` is free.
   */
  mayPrefer(here: unknown, member: object | undefined, field: Field): boolean {
    if (!member || this.idOf(here) || this.idOf(member)) return false;
    const found = this.registry.of(here) === this.registry.of(member) && this.find(here);
    if (!found) return false;
    return (found.home ?? field) === field || (found.pass !== this.#pass && !this.find(member));
  }

  /** The struct to fill with a saved one: `live`, which `field` holds, unless that is a constant. */
  claimStruct(live: unknown, binding: ClassBinding, field: Field): object | undefined {
    if (!this.#isOf(live, binding)) return undefined;
    const constants = this.#constants;
    const isConstant =
      field.shared || (constants.size > 0 && constants.has(live)) || this.#isFrozen(live);
    if (isConstant && field !== ROOT) return undefined;
    if (Origins.mark(live as object, this.#pass)) return live as object;
    this.mustRepeat ||= !constants.has(live);
    constants.add(live);
    return undefined;
  }

  /**
   * The source that the live objects have, if a load may leave their origins as they are: all its `count`
   * rows were matched by id, and its `source` says the same.
   */
  sameSource(source: Source, count: number): Source | undefined {
    const isSame = sameData(this.#home as unknown as DataObject, source as unknown as DataObject);
    // Objects of one name may have different sources.
    return isSame && !source.name && this.#named === count ? this.#home : undefined;
  }

  /** After the load, the objects that the roots led to and no longer do. */
  dropped(): Bound[] {
    const now = survey(this);
    const gone = this.objects().filter(({ metBy }) => metBy !== now);
    return gone.map(({ self, binding }) => [self, binding]);
  }

  #withId(id: string): unknown {
    if (!this.#byId) {
      // Most ids are counted, and engines keep such keys as a list.
      this.#byId = Object.create(null) as Record<string, Found>;
      for (const found of this.objects()) this.#byId[this.idOf(found.self) ?? ""] = found;
    }
    return this.#byId[id]?.self;
  }

  /** Engines read a constructor much sooner than a prototype. */
  #isOf(live: unknown, binding: ClassBinding): boolean {
    return (live as object)?.constructor === binding.type || this.registry.of(live) === binding;
  }

  #isFrozen(live: unknown): boolean {
    return this.checksFrozen && Object.isFrozen(live);
  }
}
