import type { ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { isList, sameData, type DataObject, type Fields } from "../data/data.js";
import type { DocumentData } from "../data/document.js";
import { ObjectList } from "../data/object-list.js";
import { Origins, type Origin, type Source } from "../data/origin.js";
import { abortFastPath } from "../error.js";
import type { Bound } from "./hooks.js";
import { match } from "./match.js";
import { StructMarks } from "./struct-marks.js";
import { holdersOf, ROOT, survey, type Found, type Survey } from "./survey.js";
import { UndoLog } from "./undo-log.js";

let passes = 0;

/** What `into` leads to: which of its objects and structs a load has claimed, and what they held before. */
export class LiveGraph {
  /** Whether a struct that was filled has turned out to be held twice. It is a constant in the next pass. */
  mustRepeat = false;
  /** Asking each struct is slow, so a caller that starts again when an assignment throws may turn it off. */
  checksFrozen = true;
  /** Whoever fills a claimed object notes it here first. */
  readonly log: UndoLog = new UndoLog();
  readonly #name: string | undefined;
  readonly #rootName: string | undefined;
  readonly #home: Source | undefined;
  readonly #constants = new Set<unknown>();
  /** The objects that were claimed for their place before any survey. */
  readonly #placed = new ObjectList();
  /** How many of the surveyed objects are claimed. */
  #claimed = 0;
  /** Whether some row's id is that of no live object. */
  #hasNewIds = false;
  /** The mark of the structs that are claimed. */
  #pass = ++passes;
  #before: Survey | undefined;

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
    if (registry.of(first)?.kind === "struct") first = survey(this).objects[0]?.self;
    this.#home = Origins.get(first)?.source;
    for (const value of classes.flatMap((each) => Object.values(each.class()))) {
      if (registry.of(value)) this.#constants.add(value);
    }
  }

  /** The objects with identity that the roots led to before the load. A binary load that finds each in its place never asks. */
  survey(): Survey {
    return this.#before ?? this.#surveyBefore();
  }

  /** The live object of each row that has one, by the row's place. */
  match(document: DocumentData): (object | undefined)[] {
    return match(this, document);
  }

  /** Whether some of the objects are not claimed. */
  hasUnclaimed(): boolean {
    return this.survey().objects.length > this.#claimed;
  }

  /** Starts another pass over the file, in which each struct may be claimed again. */
  freeStructs(): void {
    this.#pass = ++passes;
    this.mustRepeat = false;
  }

  /** The id in an origin, if that is in this document. Without a name, that is the first root's document. */
  idIn(origin: Origin | undefined): string | undefined {
    const isHere = this.#name ? origin?.source.name === this.#name : origin?.source === this.#home;
    return isHere ? origin?.id : undefined;
  }

  /** Constants and the objects of other documents are never filled. `size` is that of the collection around it. */
  mayFill(self: object, origin: Origin | undefined, field: Field, size: number): boolean {
    const isConstant = (!origin && field.shared && size === 0) || Object.isFrozen(self);
    const name = origin?.source.name;
    const isForeign = name && name !== this.#name && name !== this.#rootName;
    return field === ROOT || !(isConstant || isForeign);
  }

  /** Claims a live object for a saved one of this class, and gives it, unless it is of another class or taken. */
  claim(found: Found | undefined, binding: ClassBinding | undefined): object | undefined {
    if (!found || found.binding !== binding || found.taken) return undefined;
    this.#claimed++;
    found.taken = true;
    return found.self;
  }

  /**
   * The live object for a row that is first mentioned where `field` holds `here`. It aborts the fast
   * path if the row's id names an object of another class, or two objects.
   */
  claimRow(id: string, binding: ClassBinding, here: unknown, field: Field): object | undefined {
    if (!this.#before && this.#isOf(here, binding)) {
      const self = here as object;
      const origin = Origins.get(self);
      if (this.idIn(origin) === id) return self;
      const hasIds = this.#name ?? this.#home;
      if (!hasIds && this.mayFill(self, origin, field, 0) && this.#placed.indexOf(self) < 0) {
        this.#placed.push(self);
        return self;
      }
    }
    const { ids, find } = this.survey();
    const named = ids?.[id];
    if (named) return (!named.hasTwin && this.claim(named, binding)) || abortFastPath();
    this.#hasNewIds = true;
    const found = find(here);
    return found?.id ? undefined : this.claim(found, binding);
  }

  /**
   * Whether `match` might pair a row with `here`, which `field` holds where the file mentions that row,
   * and not with `member`. That is so at the own place of `here`, or if `member` was built while `here` is free.
   */
  mayPrefer(here: unknown, member: object | undefined, field: Field): boolean {
    if (!member || this.#idOf(here) || this.#idOf(member)) return false;
    const { find } = this.survey();
    const found = find(here);
    if (!found || found.binding !== this.registry.of(member)) return false;
    return (found.home ?? field) === field || (!found.taken && !find(member));
  }

  /** The struct to fill with a saved one: `live`, which `field` holds, unless that is a constant. */
  claimStruct(live: unknown, binding: ClassBinding, field: Field): object | undefined {
    if (!this.#isOf(live, binding)) return undefined;
    const constants = this.#constants;
    const isConstant =
      field.shared ||
      (constants.size > 0 && constants.has(live)) ||
      (this.checksFrozen && Object.isFrozen(live));
    if (isConstant && field !== ROOT) return undefined;
    if (StructMarks.mark(live as object, this.#pass)) return live as object;
    this.mustRepeat ||= !constants.has(live);
    constants.add(live);
    return undefined;
  }

  /** The source that the live objects have, if a load may leave their origins as they are: it matched all by id, and its `source` says the same. */
  sameSource(source: Source): Source | undefined {
    const isSame = sameData(this.#home as unknown as DataObject, source as unknown as DataObject);
    // Objects of one name may have different sources.
    return isSame && !source.name && !this.#hasNewIds ? this.#home : undefined;
  }

  /**
   * After the load, the objects that the roots led to and no longer do. `holdsFile` says that the roots
   * lead to the file's objects and to no others, which spares a survey.
   */
  dropped(holdsFile: boolean): Bound[] {
    const now = holdsFile ? undefined : survey(this);
    const gone = this.survey().objects.filter((each) => !(now ? now.find(each.self) : each.taken));
    return gone.map(({ self, binding }) => [self, binding]);
  }

  #idOf(live: unknown): string | undefined {
    return this.idIn(Origins.get(live));
  }

  #surveyBefore(): Survey {
    const filled = this.log.states((each) => holdersOf(this.registry, each)[0]);
    const before = survey(this, new Map(filled as unknown as [object, Fields][]));
    for (const found of this.#placed.items.map(before.find)) this.claim(found, found?.binding);
    return (this.#before = before);
  }

  /** Engines read a constructor much sooner than a prototype. */
  #isOf(live: unknown, binding: ClassBinding): boolean {
    return (live as object)?.constructor === binding.type || this.registry.of(live) === binding;
  }
}
