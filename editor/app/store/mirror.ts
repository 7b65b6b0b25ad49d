import { LostTarget, Origins, sameData, type Row } from "../../../runtime/internal.js";
import { ReflectError } from "../../../runtime/index.js";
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

export function homeOf(object: object): string | undefined {
  return Origins.get(object)?.source.name;
}

/** What following an edit did. */
export interface Difference {
  objects: object[];
  /** Whether an object may have come, gone or moved. */
  reshaped: boolean;
}

function isReshaped([row, old]: RowChange): boolean {
  const lists = ["entities", "children", "components", "root"];
  return !old || lists.some((name) => !sameData(row[name], old[name]));
}

/**
 * Live objects for the inspector and the viewport: those of the stage, and of all that is no scene. No
 * hook runs on them. It follows each edit in place, at a cost that hardly depends on the scene's size.
 */
export class Mirror {
  readonly documents = new Map<string, LiveDocument>();
  /** The objects that something refers to in vain. */
  readonly #lost = new Set<string>();
  #expander: Expander;

  constructor(
    expander: Expander,
    private readonly stage: string | undefined,
  ) {
    this.#expander = expander;
    this.#update([...expander.library.documents.keys()]);
  }

  /** Gives `undefined` where references would have to be found anew. That takes a new mirror. */
  follow(expander: Expander): Difference | undefined {
    const { documents } = expander.library;
    const changed = changedNames(this.#expander.library.documents, documents);
    if (changed.some((name) => !documents.has(name))) return undefined;
    this.#expander = expander;
    const size = (): number => this.documents.get(this.stage ?? "")?.rows.size ?? 0;
    const [lost, before] = [new Set(this.#lost), size()];
    const difference: Difference = { objects: [], reshaped: false };
    for (const [live, changes] of this.#update(changed)) {
      for (const change of changes) {
        const [{ $id, $type }, old] = change;
        if (old ? old.$type !== $type : lost.has(`${live.name}#${$id}`)) return undefined;
        difference.objects.push(live.get($id)!);
        difference.reshaped ||= isReshaped(change);
      }
    }
    difference.reshaped ||= size() !== before;
    return difference;
  }

  get(document: string | undefined, id: string): object | undefined {
    return this.documents.get(document ?? "")?.get(id);
  }

  row(object: object): Row | undefined {
    return this.documents.get(homeOf(object) ?? "")?.rows.get(idOfObject(object));
  }

  #update(changed: readonly string[]): [LiveDocument, RowChange[]][] {
    const { library } = this.#expander;
    const affected = new Set(changed);
    const wanted = [...library.documents.keys()].filter(
      (name) => name === this.stage || !library.isScene(name),
    );
    // A set's iteration takes in what is added meanwhile, so this follows prefabs within prefabs.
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
      try {
        all.push([live, live.read(this.#expander, affected)]);
        this.documents.set(name, live);
      } catch (error) {
        if (!(error instanceof ReflectError)) throw error;
        this.documents.delete(name);
      }
    }
    for (const [live, changes] of all) live.fill(changes);
    return all;
  }

  readonly #resolve = (reference: Reference, home: string): object => {
    const [id, document] = [idOf(reference), reference.$document ?? home];
    const target = this.get(document, id);
    if (target) return target;
    this.#lost.add(`${document}#${id}`);
    return new LostTarget(referenceTo(id, reference.$document));
  };
}
