import { memo } from "../scan/collections.js";
import { is, own, type Lock, type LockedClass, type LockedType, type Snapshot } from "./lock.js";

export type Classes = Record<string, LockedClass>;

/** The struct classes that a type names, but for those in its object types. Untyped data may hold any. */
function structsIn(type: LockedType, classes: Classes): string[] {
  if (type === "untyped")
    return Object.keys(classes).filter((id) => classes[id]!.kind === "struct");
  if (typeof type === "string") return [];
  if (is(type, "struct")) return type.struct;
  if (is(type, "literals") || is(type, "enum")) return [];
  const parts = Object.values(type).flat() as unknown[];
  const isType = (part: unknown): part is LockedType =>
    typeof part === "object" || part === "untyped";
  return parts.filter(isType).flatMap((part) => structsIn(part, classes));
}

/** The classes of the lock on disk and those of today, paired up. */
export class Release {
  readonly old: Classes;
  readonly today: Classes;
  /** The old classes, and those that are new. */
  readonly either: Classes;
  readonly #heirs = new Map<string, string>();
  readonly #families = new Map<Classes, Map<string, string[]>>();

  constructor(readonly locks: [old: Lock, today: Lock]) {
    [this.old, this.today] = [locks[0].classes, locks[1].classes];
    this.either = { ...this.today, ...this.old };
    for (const [id, { was = [] }] of Object.entries(this.today)) {
      for (const name of [id, ...was]) this.#heirs.set(name, id);
    }
  }

  heirOf(id: string): string | undefined {
    return this.#heirs.get(id);
  }

  /** The locked classes that today's class succeeds. There are several if `was` joins them. */
  formerIdsOf(id: string): string[] {
    return [id, ...(own(this.today, id)?.was ?? [])].filter((each) => own(this.old, each));
  }

  before(id: string): LockedClass | undefined {
    const [former] = this.formerIdsOf(id);
    return former === undefined ? undefined : this.old[former];
  }

  hasNewSteps(id: string): boolean {
    return (own(this.today, id)?.version ?? 0) > (this.before(id)?.version ?? Infinity);
  }

  /** A class and its subclasses. */
  familyOf(id: string, classes: Classes): string[] {
    const families = memo(this.#families, classes, () => {
      const all = new Map<string, string[]>();
      for (const [each, { bases = [] }] of Object.entries(classes)) {
        for (const head of [each, ...bases]) memo(all, head, () => []).push(each);
      }
      return all;
    });
    return families.get(id) ?? [];
  }

  /** The struct classes among `classes` that these fields can hold, at any depth, as `view` shows them. */
  structsHeld(
    holders: Snapshot[],
    classes: Classes,
    view = (id: string): Snapshot => classes[id]!,
  ): Map<string, Snapshot> {
    const found = new Map<string, Snapshot>();
    const pending = [...holders];
    for (const { fields, objects = {} } of pending) {
      const all = [fields, ...Object.values(objects)].flatMap((table) => Object.values(table));
      for (const named of all.flatMap(({ type }) => structsIn(type, classes))) {
        const heir = this.heirOf(named) ?? named;
        const ids = this.familyOf(named, classes).concat(
          own(classes, named) ? [] : this.familyOf(heir, classes),
        );
        for (const id of ids.filter((each) => !found.has(each))) {
          pending.push(memo(found, id, () => view(id)));
        }
      }
    }
    return found;
  }
}
