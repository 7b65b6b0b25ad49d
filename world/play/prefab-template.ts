import {
  Copier,
  Origins,
  refuse,
  runAfterLoad,
  sized,
  type ClassBinding,
  type Origin,
  type Row,
  type Source,
  type Versions,
} from "../../runtime/internal.js";
import { clone, type Registry } from "../../runtime/index.js";
import type { Prefab } from "../classes/documents.js";
import { Entity } from "../classes/entity.js";
import { formerIdsOf, relocate } from "../content/expand.js";
import type { Base } from "../content/instance.js";
import type { Objects } from "../content/objects.js";

/** The origin of an object that a spawn made. A save game finds its `constant` fields by it. */
export interface SpawnOrigin extends Origin {
  mould?: PrefabTemplate;
}

/** The objects of one spawn. Most never meet a save game, so they get their ids only on need. */
export class Spawn {
  constructor(
    private readonly mould: PrefabTemplate,
    private readonly serial: number,
    private readonly source: Source,
    private copies: object[],
  ) {}

  identify(): void {
    const { mould, serial, source } = this;
    this.copies.forEach((copy, at) => {
      const origin: SpawnOrigin = { id: `/${serial}${mould.suffixes[at]}`, source, mould };
      Origins.set(copy, origin);
    });
    this.copies = [];
  }
}

/** Leads the references among a prefab's objects to their copies. */
class SpawnCopier extends Copier {
  copies: object[] = [];

  constructor(
    registry: Registry,
    private readonly places: Map<unknown, number>,
  ) {
    super(registry);
  }

  override reference<Value>(value: Value): Value {
    const place = this.places.get(value);
    return place === undefined ? value : (this.copies[place] as Value);
  }

  /** One that the file does not have is its field's default, which copies must not share. */
  override inline<Value>(value: Value): Value {
    const copy = this.reference(value);
    return copy !== value || Origins.get(value)
      ? copy
      : (clone(this.registry, value as object) as Value);
  }
}

/** A prefab as the scene loader built it, from which each spawn is copied by generated code. */
export class PrefabTemplate {
  readonly types: Record<string, Versions>;
  /** Former ids in the prefab, each with today's. */
  readonly was: [string, string][];
  readonly #base: Base;
  readonly #rows = new Map<string, Row>();
  readonly #originals: object[] = [];
  readonly #bindings: ClassBinding[] = [];
  /** What follows the spawn's id in each copy's. */
  readonly suffixes: string[] = [];
  readonly #places = new Map<unknown, number>();
  readonly #root: number;
  /** The last spawn's, if that left nothing in it. */
  #spare: SpawnCopier | undefined;

  constructor(
    private readonly registry: Registry,
    readonly name: string,
    { root, document, table, fixed }: Objects,
  ) {
    const top = (root as Prefab).root ?? refuse(name, "This prefab has no root");
    const own = Origins.get(root)!.id;
    this.#base = { document: name, id: Origins.get(top)!.id, prefab: own };
    this.types = document.types;
    this.was = formerIdsOf(document);
    for (const row of document.objects) {
      const slot = table.slots.get(row.$id)!;
      if (row.$id === own || fixed.has(row.$id) || !slot.reached) continue;
      this.#rows.set(row.$id, row);
      if (!slot.binding) continue;
      this.#places.set(slot.target, this.#originals.push(slot.target) - 1);
      this.#bindings.push(slot.binding);
      this.suffixes.push(slot.target === top ? "" : `/${row.$id}`);
    }
    this.#root = this.#places.get(top) ?? refuse(name, "The root of this prefab is not its own");
  }

  /** Whether spawns refer to this object of the prefab, and do not copy it. Structs are copied. */
  shares(object: object): boolean {
    return Origins.get(object) !== undefined && !this.#places.has(object);
  }

  /** What the spawn `id` is supplied with. */
  rows(id: string): Map<string, Row> {
    return relocate(this.#rows, this.#base, id);
  }

  cast(serial: number, source: Source): Entity {
    const [originals, bindings] = [this.#originals, this.#bindings];
    const copies = sized<object>(originals.length);
    for (let at = 0; at < copies.length; at++) copies[at] = bindings[at]!.create!();
    const casting = new Spawn(this, serial, source, copies);
    const caster = this.#spare ?? new SpawnCopier(this.registry, this.#places);
    this.#spare = undefined;
    caster.copies = copies;
    for (let at = 0; at < copies.length; at++) {
      caster.fields(originals[at]!, copies[at]!, bindings[at]!);
    }
    if (caster.kept.count > 0) {
      caster.kept.finish(new Map(originals.map((original, at) => [original, copies[at]!])));
    }
    for (let at = 0; at < copies.length; at++) {
      const copy = copies[at]!;
      if (copy instanceof Entity) {
        copy.casting = casting;
        copy.afterLoad();
      } else if (bindings[at]!.afterLoad) caster.created.push([copy, bindings[at]!]);
    }
    if (caster.created.length > 0) runAfterLoad(caster.created.splice(0));
    if (caster.kept.count === 0) this.#spare = caster;
    return copies[this.#root] as Entity;
  }
}
