import {
  Builder,
  Copier,
  Origins,
  refuse,
  runAfterLoad,
  sized,
  type ClassBinding,
  type DocumentData,
  type Origin,
  type Row,
  type Source,
} from "../../runtime/internal.js";
import { clone, type Registry } from "../../runtime/index.js";
import type { Prefab } from "../classes/documents.js";
import { Entity } from "../classes/entity.js";
import { formerIdsOf, relocate } from "../content/expand.js";
import type { Base } from "../content/instance.js";
import type { Objects } from "../content/objects.js";
import { playFaults } from "./faults.js";

/** The origin of an object that a spawn made. A save game finds its `constant` fields by it. */
export interface SpawnOrigin extends Origin {
  template?: PrefabTemplate;
}

/** The objects of one spawn. Most are never saved, so they get their ids only when needed. */
export class Spawn {
  constructor(
    private readonly template: PrefabTemplate,
    private readonly serial: number,
    private readonly source: Source,
    private copies: object[],
  ) {}

  assignIds(): void {
    const { template, serial, source } = this;
    this.copies.forEach((copy, at) => {
      const origin: SpawnOrigin = { id: `/${serial}${template.suffixes[at]}`, source, template };
      Origins.set(copy, origin);
    });
    this.copies = [];
  }
}

/** Copies a prefab's objects, and points the references among them to the copies. */
class SpawnCopier extends Copier {
  copies: object[] = [];

  constructor(
    registry: Registry,
    private readonly places: Map<unknown, number>,
    context: unknown,
  ) {
    super(registry, new Builder(registry, context));
  }

  override reference<Value>(value: Value): Value {
    const place = this.places.get(value);
    return place === undefined ? value : (this.copies[place] as Value);
  }

  /** An inline object that is not in the file is its field's default, which copies must not share. */
  override inline<Value>(value: Value): Value {
    const copy = this.reference(value);
    return copy !== value || Origins.get(value)
      ? copy
      : (clone(this.registry, value as object, { context: this.builder.context }) as Value);
  }
}

/** A prefab as the scene loader built it, from which each spawn is copied by generated code. */
export class PrefabTemplate {
  readonly header: Pick<DocumentData, "reflectory" | "profile" | "types">;
  /** Whether a spawn has objects with side effects, so that it must be loaded and not copied. */
  readonly hasStandIns: boolean;
  /** Pairs of an object's former id in the prefab and its current id. */
  readonly was: [string, string][];
  readonly #base: Base;
  readonly #rows = new Map<string, Row>();
  readonly #originals: object[] = [];
  readonly #bindings: ClassBinding[] = [];
  /** The id of each copy is the spawn's id followed by its suffix. */
  readonly suffixes: string[] = [];
  readonly #places = new Map<unknown, number>();
  readonly #root: number;
  /** The last spawn's copier, for reuse, unless it holds kept data. */
  #spare: SpawnCopier | undefined;

  constructor(
    private readonly registry: Registry,
    readonly name: string,
    { root, document, table, fixed, reader }: Objects,
  ) {
    const top = (root as Prefab).root ?? refuse(name, playFaults.rootlessPrefab);
    const own = Origins.get(root)!.id;
    this.#base = { document: name, id: Origins.get(top)!.id, prefab: own };
    const { reflectory, profile, types } = document;
    this.header = { reflectory, profile, types };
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
    this.hasStandIns = [...reader.standIns.values()].some(({ id }) => this.#rows.has(id));
    this.#root = this.#places.get(top) ?? refuse(name, playFaults.foreignRoot);
  }

  /** Whether spawns refer to this object of the prefab, and do not copy it. Structs are copied. */
  shares(object: object): boolean {
    return Origins.get(object) !== undefined && !this.#places.has(object);
  }

  /** The prefab's rows under the ids that they have in the spawn `id`. */
  rows(id: string): Map<string, Row> {
    return relocate(this.#rows, this.#base, id);
  }

  instantiate(serial: number, source: Source, context: unknown): Entity {
    const [originals, bindings] = [this.#originals, this.#bindings];
    const copies = sized<object>(originals.length);
    for (let at = 0; at < copies.length; at++) copies[at] = bindings[at]!.create!(context);
    const spawn = new Spawn(this, serial, source, copies);
    const spare = this.#spare?.builder.context === context ? this.#spare : undefined;
    const copier = spare ?? new SpawnCopier(this.registry, this.#places, context);
    this.#spare = undefined;
    copier.copies = copies;
    for (let at = 0; at < copies.length; at++) {
      copier.fields(originals[at]!, copies[at]!, bindings[at]!);
    }
    // What a setter changes was reported when the prefab was loaded.
    copier.builder.setters?.finish(copies, undefined, () => {});
    if (copier.kept.count > 0) {
      copier.kept.finish(new Map(originals.map((original, at) => [original, copies[at]!])));
    }
    for (let at = 0; at < copies.length; at++) {
      const copy = copies[at]!;
      if (copy instanceof Entity) {
        copy.spawnedBy = spawn;
        (copy as { afterLoad(context: unknown): void }).afterLoad(context);
      } else if (bindings[at]!.afterLoad) copier.created.push([copy, bindings[at]!]);
    }
    if (copier.created.length > 0) runAfterLoad(copier.created.splice(0), copier.builder);
    if (copier.kept.count === 0) this.#spare = copier;
    return copies[this.#root] as Entity;
  }
}
