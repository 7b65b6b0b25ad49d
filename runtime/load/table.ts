import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import {
  isPlain,
  Link,
  mapChildren,
  MAX_DEPTH,
  numberToData,
  type Data,
  type DataObject,
} from "../data/data.js";
import type { DocumentData, Row, Versions } from "../data/document.js";
import { LostTarget, noteId, Origins, type Source } from "../data/origin.js";
import type { Supply } from "./cursor.js";

/** Finds an object of another document. */
export type Resolve = (reference: { document: string; id: string }) => object | undefined;

export interface Slot {
  /** The id and source make a slot its object's origin, once it has let go of its row. */
  id: string;
  source: Source;
  row: Row | undefined;
  target: object;
  /** With `into`, the live object that the row is matched with. */
  live: object | undefined;
  binding: ClassBinding | undefined;
  reached: boolean;
}

/** What `resolve` finds is written back as the reference that found it, wherever it came from. */
export function findForeign(
  resolve: Resolve | undefined,
  name: string,
  id: string,
): object | undefined {
  const target = resolve?.({ document: name, id });
  if (target && !Origins.get(target)) Origins.set(target, { id, source: { name, highestId: 0 } });
  return target;
}

function isPath(id: Data | undefined): boolean {
  return Array.isArray(id) && id.length > 1 && id.every((step) => typeof step === "string");
}

/** Items by id, in the order of their rows. Most ids count from 1, and a list finds those sooner. */
class ById<Item> {
  readonly all: Item[] = [];
  readonly #ids: string[] = [];
  readonly #others = new Map<string, Item>();

  get(id: string): Item | undefined {
    return this.#ids[+id - 1] === id ? this.all[+id - 1] : this.#others.get(id);
  }

  add(id: string, item: Item): void {
    this.#ids.push(id);
    if (this.all.push(item) !== +id) this.#others.set(id, item);
  }
}

/** The objects of a document that is being loaded, by id. */
export class Table implements Supply {
  readonly source: Source;
  readonly slots: ById<Slot> = new ById();
  /** The slots that references have led to, in that order. It grows while it is walked. */
  readonly reached: Slot[] = [];
  readonly #lost = new Map<string, LostTarget>();

  constructor(
    private readonly registry: Registry,
    private readonly document: DocumentData,
    private readonly resolveForeign: Resolve | undefined,
  ) {
    this.source = { name: document.document, highestId: 0 };
  }

  reach(slot: Slot): object {
    if (!slot.reached) this.reached.push(slot);
    slot.reached = true;
    return slot.target;
  }

  resolve(data: Data | undefined): object | undefined {
    if (!isPlain(data)) return undefined;
    const { $ref: id, $document: document = this.source.name } = data;
    const local = document === this.source.name;
    if (typeof id !== "string" ? !isPath(id) : !local && typeof document !== "string") {
      return undefined;
    }
    const slot = local && typeof id === "string" && this.slots.get(id);
    if (slot) return this.reach(slot);

    if (typeof id === "string" && !local) {
      const target = findForeign(this.resolveForeign, document as string, id);
      if (target) return target;
    }
    const reference: DataObject = local ? { $ref: id! } : { $ref: id!, $document: document! };
    const key = JSON.stringify(reference);
    const lost = this.#lost.get(key) ?? new LostTarget(reference);
    this.#lost.set(key, lost);
    if (typeof id === "string" && local) {
      Origins.set(lost, { id, source: this.source });
      noteId(this.source, id);
    }
    return lost;
  }

  /** Each object of a class takes its versions along, since it may be saved in another document. */
  keep(whole: Data, start: number): Data | undefined {
    let tooDeep = false;
    const visit = (data: Data, depth: number): Data => {
      if (typeof data === "number") return numberToData(data);
      if (typeof data !== "object" || data === null) return data;
      const target = this.resolve(data);
      if (target) return new Link(target);
      tooDeep ||= depth >= MAX_DEPTH;
      if (tooDeep) return null;
      const copy = mapChildren<Data, Data>(data, (child) => visit(child, depth + 1));
      if (!isPlain(copy) || typeof copy.$type !== "string") return copy;
      const $versions = this.versions(copy);
      const $type = this.registry.find(copy.$type)?.id ?? copy.$type;
      return { ...copy, $type, ...($versions && { $versions }) };
    };
    const kept = visit(whole, start);
    return tooDeep ? undefined : kept;
  }

  versions({ $type }: DataObject): Versions | undefined {
    const { types } = this.document;
    return Object.hasOwn(types, $type as string) ? types[$type as string] : undefined;
  }

  /** The ids that `data` leads to through the saved rows, whether or not this build reads them. */
  mentionedBy(data: Data): Set<string> {
    const ids = new Set<string>();
    const pending = [data];
    for (const next of pending) {
      if (typeof next !== "object" || next === null) continue;
      const { $ref: id, $document } = next as DataObject;
      const row = $document === undefined && typeof id === "string" && this.slots.get(id)?.row;
      if (row && !ids.has(row.$id)) {
        ids.add(row.$id);
        pending.push(row);
      }
      for (const child of Object.values(next) as Data[]) pending.push(child);
    }
    return ids;
  }
}
