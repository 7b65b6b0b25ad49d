import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { put } from "../data/data.js";
import type { Versions } from "../data/document.js";
import { ObjectList } from "../data/object-list.js";
import { noteId, Origins, type Origin } from "../data/origin.js";
import { refuse } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";

export interface SaveOptions {
  /**
   * Names the document, so that others refer to its objects instead of copying them. It defaults to
   * the name of the document that the value was loaded from.
   */
  document?: string | undefined;
}

function sorted<Value>(entries: (readonly [string, Value])[]): Record<string, Value> {
  const record: Record<string, Value> = {};
  for (const [key, value] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) put(record, key, value);
  return record;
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
  #loaded = false;
  /** The document that the roots come from, if there is just one. */
  readonly #home: string | undefined;
  /** The roots, if they come from several. */
  readonly #roots: Set<object> | undefined;

  constructor(
    readonly registry: Registry,
    value: object,
    options: SaveOptions,
  ) {
    const roots: readonly object[] = Array.isArray(value) ? value : [value];
    for (const root of roots) {
      const home = Origins.get(root)?.source.name;
      if (home !== undefined && home !== (this.#home ??= home)) this.#roots ??= new Set(roots);
    }
    if (this.#roots) this.#home = undefined;
    this.name = options.document ?? this.#home;
    if (this.name === "") refuse("document", coreFaults.emptyDocumentName);
  }

  /** The place of `target` among the members, or its origin if it belongs to another document. */
  add(target: object): number | Origin {
    const place = this.#list.indexOf(target);
    if (place >= 0) return place;
    const origin = Origins.get(target);
    if (origin) {
      if (this.isForeign(target, origin)) return origin;
      this.#loaded = true;
    }
    return this.#list.push(target);
  }

  protected isForeign(target: object, { source: { name } }: Origin): boolean {
    if (name === undefined || name === this.name || name === this.#home) return false;
    return !this.#roots?.has(target);
  }

  use(binding: ClassBinding, saved?: Versions): number {
    const { used } = this;
    if (saved) (this.saved ??= new Map()).set(binding.id, saved);
    // The binding remembers its place in the last table to ask, which spares a search.
    if (used[binding.place] === binding) return binding.place;
    const place = used.indexOf(binding);
    return (binding.place = place < 0 ? used.push(binding) - 1 : place);
  }

  /**
   * Each member's id, unless all simply count from 1. A loaded object has its id back, and the others
   * are numbered above all that were ever used.
   */
  ids(): string[] | undefined {
    if (!this.#loaded) return undefined;
    const known = this.members.map((member) => Origins.get(member));
    if (known.every((origin, place) => origin?.id === String(place + 1))) return undefined;
    const taken = new Set<string>();
    let highest = known.reduce((most, origin) => Math.max(most, origin?.source.highestId ?? 0), 0);
    return known.map((origin) => {
      const id = origin && !taken.has(origin.id) ? origin.id : String(++highest);
      taken.add(id);
      return id;
    });
  }

  /** Call it once a save has succeeded: other documents can then refer to a named one's members. */
  enrol(ids: string[] | undefined): void {
    const { name, members } = this;
    if (name === undefined) return;
    const homeOf = (member: object): string | undefined => Origins.get(member)?.source.name;
    const native = members.find((member) => homeOf(member) === name);
    const source = native ? Origins.get(native)!.source : { name, highestId: 0 };
    members.forEach((member, place) => {
      const id = ids?.[place] ?? String(place + 1);
      noteId(source, id);
      if ((homeOf(member) ?? name) === name) Origins.set(member, { id, source });
    });
  }

  types(): Record<string, Versions> {
    const types = new Map(this.saved);
    for (const { id, version, bases } of this.used) {
      const versions = [
        ...bases.map((base) => [base, this.registry.find(base)!.version] as const),
        ...Object.entries(this.saved?.get(id)?.bases ?? {}).filter(([b]) => !this.registry.find(b)),
      ];
      types.set(id, versions.length > 0 ? { version, bases: sorted(versions) } : { version });
    }
    return sorted([...types]);
  }
}
