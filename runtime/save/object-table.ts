import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { put } from "../data/data.js";
import type { Versions } from "../data/document.js";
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
  /** In the order they were reached. It grows while it is walked, so chains need no recursion. */
  readonly members: object[] = [];
  /** The classes that were written, each with its place among them. */
  readonly used = new Map<ClassBinding, number>();
  /** Versions that only loaded data knows: those of unknown classes, and of unknown bases. */
  readonly saved = new Map<string, Versions>();
  readonly #places = new Map<object, number>();
  #loaded = false;
  /** The document that the roots come from, if there is just one. */
  readonly #home: string | undefined;
  readonly #roots: Set<object>;

  constructor(
    readonly registry: Registry,
    value: object,
    options: SaveOptions,
  ) {
    const roots: readonly object[] = Array.isArray(value) ? value : [value];
    const homes = new Set<string>();
    for (const root of roots) {
      const home = Origins.get(root)?.source.name;
      if (home !== undefined) homes.add(home);
    }
    this.#home = homes.size === 1 ? [...homes][0] : undefined;
    this.#roots = new Set(homes.size > 1 ? roots : []);
    this.name = options.document ?? this.#home;
    if (this.name === "") refuse("document", coreFaults.emptyDocumentName);
  }

  /** The place of `target` among the members, or its origin if it belongs to another document. */
  add(target: object): number | Origin {
    const place = this.#places.get(target);
    if (place !== undefined) return place;
    const origin = Origins.get(target);
    if (origin) {
      if (this.isForeign(target, origin)) return origin;
      this.#loaded = true;
    }
    this.#places.set(target, this.members.length);
    return this.members.push(target) - 1;
  }

  protected isForeign(target: object, { source: { name } }: Origin): boolean {
    if (name === undefined || name === this.name || name === this.#home) return false;
    return !this.#roots.has(target);
  }

  use(binding: ClassBinding, saved?: Versions): number {
    if (saved) this.saved.set(binding.id, saved);
    return this.used.get(binding) ?? this.used.set(binding, this.used.size).size - 1;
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
    for (const { id, version, bases } of this.used.keys()) {
      const versions = [
        ...bases.map((base) => [base, this.registry.find(base)!.version] as const),
        ...Object.entries(this.saved.get(id)?.bases ?? {}).filter(([b]) => !this.registry.find(b)),
      ];
      types.set(id, versions.length > 0 ? { version, bases: sorted(versions) } : { version });
    }
    return sorted([...types]);
  }
}
