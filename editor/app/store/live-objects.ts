import { attempt, LostTarget, Origins, sameData, type Row } from "../../../runtime/internal.js";
import {
  idOf,
  isInstance,
  referenceTo,
  type Expander,
  type Reference,
} from "../../../world/internal.js";
import { changedNames } from "./history.js";
import { LiveDocument, type RowChange } from "./live-document.js";

/** The id of a live object in its document. */
export function idOfObject(object: object): string {
  return Origins.get(object)!.id;
}

/** The name of the document that a live object belongs to. */
export function documentOf(object: object): string | undefined {
  return Origins.get(object)?.source.name;
}

/** The live objects that a `sync` changed. */
export interface SyncResult {
  objects: object[];
  /** Whether an object may have been added, removed or moved. */
  structureChanged: boolean;
}

function changesStructure([row, old]: RowChange): boolean {
  const lists = ["entities", "children", "components", "root"];
  return !old || lists.some((name) => !sameData(row[name], old[name]));
}

/**
 * Live objects for the inspector and the viewport, for the stage and every document that is not a
 * scene. No hook runs on them. Edits are applied in place, at a cost that hardly depends on size.
 */
export class LiveObjects {
  readonly documents = new Map<string, LiveDocument>();
  /** Reference targets that were not found, as `document#id`. */
  readonly #lost = new Set<string>();
  #expander: Expander;

  constructor(
    expander: Expander,
    private readonly stage: string | undefined,
  ) {
    this.#expander = expander;
    this.#update([...expander.library.documents.keys()]);
  }

  /** Applies an edit in place. `undefined` means that references need resolving again: rebuild. */
  sync(expander: Expander): SyncResult | undefined {
    const { documents } = expander.library;
    const changed = changedNames(this.#expander.library.documents, documents);
    if (changed.some((name) => !documents.has(name))) return undefined;
    this.#expander = expander;
    const size = (): number => this.documents.get(this.stage ?? "")?.rows.size ?? 0;
    const [lost, before] = [new Set(this.#lost), size()];
    const result: SyncResult = { objects: [], structureChanged: false };
    for (const [live, changes] of this.#update(changed)) {
      for (const change of changes) {
        const [{ $id, $type }, old] = change;
        if (old ? old.$type !== $type : lost.has(`${live.name}#${$id}`)) return undefined;
        result.objects.push(live.get($id)!);
        result.structureChanged ||= changesStructure(change);
      }
    }
    result.structureChanged ||= size() !== before;
    return result;
  }

  get(document: string | undefined, id: string): object | undefined {
    return this.documents.get(document ?? "")?.get(id);
  }

  row(object: object): Row | undefined {
    return this.documents.get(documentOf(object) ?? "")?.rows.get(idOfObject(object));
  }

  #update(changed: readonly string[]): [LiveDocument, RowChange[]][] {
    const { library } = this.#expander;
    const affected = new Set(changed);
    const wanted = [...library.documents.keys()].filter(
      (name) => name === this.stage || !library.isScene(name),
    );
    // Iterating a set visits members added meanwhile, so this follows prefabs within prefabs.
    for (const base of affected) {
      const follows = (row: Row): boolean => isInstance(row) && row.of?.$document === base;
      for (const name of wanted) {
        if (!affected.has(name) && library.documents.get(name)!.objects.some(follows)) {
          affected.add(name);
        }
      }
    }
    const all: [LiveDocument, RowChange[]][] = [];
    for (const name of wanted.filter((each) => affected.has(each))) {
      const live =
        this.documents.get(name) ?? new LiveDocument(name, library.registry, this.#resolve);
      const changes = attempt(() => live.read(this.#expander, affected));
      if (changes) {
        all.push([live, changes]);
        this.documents.set(name, live);
      } else this.documents.delete(name);
    }
    for (const [live, changes] of all) live.fill(changes);
    return all;
  }

  readonly #resolve = (reference: Reference, from: string): object => {
    const [id, document] = [idOf(reference), reference.$document ?? from];
    const target = this.get(document, id);
    if (target) return target;
    this.#lost.add(`${document}#${id}`);
    return new LostTarget(referenceTo(id, reference.$document));
  };
}
