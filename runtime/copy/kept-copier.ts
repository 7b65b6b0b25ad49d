import { openView, type Codec } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { held, Link, mapChildren, type Data, type DataObject } from "../data/data.js";
import { keptFields, keptItems, placeItems } from "../data/kept.js";
import { UnknownObject } from "../data/origin.js";
import { rawOf } from "../data/raw.js";
import { Writer } from "../save/writer.js";

/** Copies kept data last, when it is known which of its references lead into the copied set. */
export class KeptCopier {
  /** The objects of unknown classes that the copied set owns. */
  readonly #owned = new Set<UnknownObject>();
  readonly #pending: ((remap: (data: Data) => Data) => void)[] = [];

  constructor(private readonly registry: Registry) {}

  get count(): number {
    return this.#pending.length;
  }

  /** `before` and `after` are the items, or the keys, of `from` and of its copy `to`. */
  items(from: object, before: unknown[], to: object, after: unknown[]): void {
    const placed = placeItems(keptItems.get(from)!, before);
    const seen = [...after];
    this.#pending.push((remap) => {
      const items = placed.map(({ position, data }) => ({ position, data: remap(data) }));
      keptItems.set(to, { seen, items });
    });
  }

  /** For an object that has kept data, itself or somewhere inside it. */
  fields(from: object, to: object, codec: Codec): void {
    // Writing also forgets the stand-ins of fields that have been assigned.
    const data = new Writer(this.registry).fields(from, codec);
    for (const field of codec.fields) if (field.descriptor.inline) this.own(data[field.name]!);
    const kept = keptFields.get(from);
    if (!kept) return;
    this.#pending.push((remap) => {
      const view = openView(codec, to);
      const now = new Writer(this.registry).fields(to, codec);
      keptFields.set(to, {
        versions: kept.versions,
        unknown: kept.unknown.map((field) => ({ ...field, data: remap(field.data) })),
        standIns: kept.standIns.map(({ field, data: saved }) => ({
          field,
          data: remap(saved),
          seen: held(view[field.key]),
          snapshot: now[field.name],
        })),
      });
    });
  }

  /** Takes the unknown objects that `data` refers to as owned. */
  own(data: Data): Data {
    if (data instanceof Link && data.target instanceof UnknownObject) this.#owned.add(data.target);
    return mapChildren(data, (child) => this.own(child));
  }

  /** Without `copies`, nothing with identity was copied, and every reference stays as it is. */
  finish(copies?: ReadonlyMap<object, object>): void {
    const unknown = new Map<object, UnknownObject>();
    if (copies) for (const owned of this.#owned) unknown.set(owned, new UnknownObject(owned.type));
    const remap = (data: Data): Data => {
      if (!(data instanceof Link)) return mapChildren(data, remap);
      return new Link(copies?.get(rawOf(data.target)) ?? unknown.get(data.target) ?? data.target);
    };
    for (const [from, to] of unknown) to.data = remap((from as UnknownObject).data) as DataObject;
    for (const finish of this.#pending) finish(remap);
  }
}
