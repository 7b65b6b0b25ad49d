import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { sortedRecord, versionsOf } from "../bindings/versions.js";
import { isList } from "../data/data.js";
import type { Versions } from "../data/document.js";
import { ObjectList } from "../data/object-list.js";
import { noteId, Origins, rootSources, type Origin, type Source } from "../data/origin.js";
import { refuse } from "../error.js";
import { documentFaults } from "../problems/document-faults.js";

/** The options of `toBinary`, which `toJson` takes too. */
export interface SaveOptions {
  /**
   * Names the document, so that others refer to its objects instead of copying them. It defaults to
   * the name of the document that the value was loaded from.
   */
  document?: string | undefined;
  /**
   * `"save"` leaves out the `constant` and `editorOnly` fields, so that a later build can change
   * them.
   */
  profile?: "authoring" | "save" | undefined;
}

/** Who is in a document that is being saved, in either format, and under which id. */
export class ObjectTable {
  readonly name: string | undefined;
  readonly #list = new ObjectList();
  /** In the order they were reached. It grows while it is walked, so chains need no recursion. */
  readonly members: readonly object[] = this.#list.items;
  /** The classes that were written. */
  readonly used: ClassBinding[] = [];
  /** Versions that only loaded data knows: those of unknown classes, and of unknown bases. */
  saved: Map<string, Versions> | undefined;
  /** The document's key of this name. `ids` sets it. */
  highestId: number | undefined;
  /** The document whose ids the members keep. A graph that was never loaded or named has none. */
  #source: Source | undefined;
  /** What is being written: the value, and then each member. */
  current: object;
  /** Those of them that refer to another document. */
  protected readonly referrers: object[] = [];
  /** The document that the value was loaded from, or else the roots, if that is just one. */
  readonly #home: string | undefined;
  readonly #value: object;
  /** Whether `ids` has given out any. */
  #hasNewIds = false;

  constructor(
    readonly registry: Registry,
    value: object,
    readonly options: SaveOptions,
    /** Objects of other documents that this one takes in: its roots, and what `findMoved` finds. */
    public moved?: Set<object> | undefined,
  ) {
    const roots = (isList(value) ? value : [value]) as object[];
    const loaded = Origins.get(value) ? undefined : rootSources.get(value);
    let home = loaded?.name;
    let isMixed = false;
    for (const root of roots) {
      const source = Origins.get(root)?.source;
      if (!source?.name) continue;
      isMixed ||= source.name !== (home ??= source.name);
      if (!this.#source || source.name === options.document) this.#source = source;
    }
    if (isMixed) this.moved ??= new Set(roots);
    this.#source = loaded ?? this.#source;
    this.#home = isMixed ? loaded?.name : home;
    this.#value = this.current = value;
    this.name = options.document ?? this.#home;
    if (this.name === "") refuse("document", documentFaults.emptyDocumentName);
  }

  /** The place of `target` among the members, or its origin if it belongs to another document. */
  add(target: object): number | Origin {
    const place = this.#list.indexOf(target);
    if (place >= 0) return place;
    const origin = Origins.get(target);
    if (origin) {
      if (this.isForeign(target, origin)) {
        if (this.referrers.at(-1) !== this.current) this.referrers.push(this.current);
        return origin;
      }
      if ((origin.source.name ?? this.name) === this.name) this.#source ??= origin.source;
    }
    return this.#list.push(target);
  }

  protected isForeign(target: object, { source: { name, held } }: Origin): boolean {
    if (name === undefined || name === this.name || name === this.#home) return false;
    return !this.moved?.has(target) && held?.indexOf(target) !== -1;
  }

  /**
   * Adds to `moved` the objects of other documents that a member holds `inline`, and so owns. If there
   * are any, the save has to start again. A frozen object is a constant, and never moves.
   * `inlineSupport` adds it.
   */
  declare findMoved?: () => boolean;

  use(binding: ClassBinding, saved?: Versions): number {
    const { used } = this;
    if (saved) (this.saved ??= new Map()).set(binding.id, saved);
    // The binding remembers its place in the last table to ask, which spares a search.
    if (used[binding.place] === binding) return binding.place;
    const place = used.indexOf(binding);
    return (binding.place = place < 0 ? used.push(binding) - 1 : place);
  }

  /**
   * Each member's id, unless all simply count from 1. The document's own objects have theirs back, and
   * the others are numbered above all that it ever used. `gap` says how far above.
   */
  ids(gap?: (known: (string | undefined)[]) => number): string[] | undefined {
    const source = this.#source;
    if (!source) return undefined;
    const known = this.members.map((member) => {
      const origin = Origins.get(member);
      const isOwn = origin && (origin.source.name ?? origin.source) === (source.name ?? source);
      // Every document counts its ids, so only an id of another kind can be brought along.
      return origin && (isOwn || !+origin.id) ? origin.id : source.given?.get(member);
    });
    const isCounted = known.every((id, place) => id === String(place + 1));
    const present = { highestId: isCounted ? known.length : 0 };
    if (!isCounted) {
      const taken = new Set<unknown>();
      known.forEach((id, place) => {
        if (id && taken.size < taken.add(id).size) noteId(present, id);
        else known[place] = undefined;
      });
      let next = Math.max(present.highestId, source.highestId) + (gap?.(known) ?? 0);
      known.forEach((_, place) => (known[place] ??= String((present.highestId = ++next))));
    }
    this.#hasNewIds = present.highestId > source.highestId;
    if (source.highestId > present.highestId) this.highestId = source.highestId;
    return isCounted ? undefined : (known as string[]);
  }

  /**
   * Call it once a save has succeeded, so that the next gives the same ids. Other documents can then
   * refer to a named one's members, unless it is a copy of a document of another name.
   */
  enrol(ids: string[] | undefined): void {
    const { name } = this;
    let source = this.#source;
    if (name && !source?.name) {
      source = { name, highestId: source?.highestId ?? 0 };
      rootSources.set(this.#value, source);
    }
    const isHome = name && name === source!.name;
    if (!isHome && !this.#hasNewIds) return;
    if (isHome && rootSources.get(this.#value) === source) source!.held = this.#list;
    this.members.forEach((member, place) => {
      const before = Origins.get(member);
      const id = ids?.[place] ?? String(place + 1);
      if (before?.source === source && before!.id === id) return;
      const now = { id, source: source! };
      noteId(source!, id);
      if (isHome) Origins.set(member, now);
      // An object that moves back has its id again.
      const other = isHome ? before : now;
      if (other) (other.source.given ??= new WeakMap()).set(member, other.id);
    });
  }

  types(): Record<string, Versions> {
    const types = new Map(this.saved);
    for (const used of this.used) {
      // An entry that was made to fit kept data has no versions of its own.
      if (used.version)
        types.set(used.id, versionsOf(this.registry, used, this.saved?.get(used.id)));
    }
    return sortedRecord([...types]);
  }
}
