import type { Side } from "../../../project/merge/index.js";
import type { Problem, Registry } from "../../../runtime/index.js";
import { sameData, type DocumentData } from "../../../runtime/internal.js";
import { rowsOf, type Documents } from "../../../world/internal.js";
import type { BrokenFile } from "../../server/internal.js";
import { sameDocument, type Disk, type FileState } from "./disk.js";
import { changedNames } from "./history.js";
import { extended, lastFileOf, sameFile, type Layers, type Maybe } from "./layer.js";
import { haveSameVersions, Replay, type Outcome } from "./replay.js";

type Moment = "before" | "after";
type Shown = Pick<Outcome, "ours" | "conflicts">;

/** What one step of the history did to one document. */
export interface Change {
  /** The layers to go to. A save outdates them, and the next undo or redo replaces them. */
  layers: Record<Moment, Layers>;
  /** The step as it was made. */
  readonly made: Record<Moment, { document: Maybe; layers: Layers }> & {
    base: FileState | undefined;
    registry: Registry;
    /** The document's entry in `Disk.outsideChanges`. */
    outsideChanges: number | undefined;
  };
}

const NONE: Layers = [];

/** The user's unsaved edits, apart from the files and the code that they were made with. */
export class UnsavedWork {
  /** By document, the conflicts with its file that the user has yet to settle. */
  readonly conflicts = new Map<string, Problem[]>();
  #replay!: Replay;
  /** By document, the `#replay` of its last save. Today's may have a draft of a migration. */
  readonly #savedUnder = new Map<string, Replay>();
  /** The results of `#replay` so far, and of the edits since. They spare an undo the replay. */
  #results = new WeakMap<Layers, Shown>();

  constructor(
    private readonly disk: Disk,
    /** By document. One without edits has no entry. */
    readonly layers: Map<string, Layers>,
  ) {
    // The first listing then shows what has become of the files that the edits were made to.
    for (const [name, each] of layers) {
      const last = lastFileOf(each);
      if (last) disk.files.set(name, last);
    }
  }

  /** By document with edits, its file if that cannot be read. Saving over it would lose what it has. */
  blocked(): Map<string, BrokenFile> {
    const entries = [...this.layers].flatMap(([name, layers]) => {
      const file = this.disk.brokenFileOf(name, lastFileOf(layers));
      return file ? [[name, file] as const] : [];
    });
    return new Map(entries);
  }

  /** Follows a document that was renamed outside the editor, unless its new name has edits of its own. */
  rename(from: string, to: string): boolean {
    if (this.layers.has(to)) return false;
    const layers = this.layers.get(from);
    const replay = this.#savedUnder.get(from);
    if (layers) this.layers.set(to, layers).delete(from);
    if (replay) this.#savedUnder.set(to, replay);
    return true;
  }

  /** All documents, worked out afresh from the files. Those that equal the `shown` ones stay the same objects. */
  rebase(registry: Registry, shown: Documents): Documents {
    const { disk } = this;
    disk.migrate(registry);
    this.#replay = new Replay(registry, disk, this.layers);
    this.#results = new WeakMap();
    this.conflicts.clear();
    const documents = new Map(disk.saved);
    for (const [name, layers] of this.layers) {
      const { ours: document, conflicts } = this.#run(name, layers);
      const [old, saved] = [shown.get(name), disk.saved.get(name)];
      // Edits that the file has gained are done with. A draft of a migration may only be hiding others.
      const isDone =
        document === saved &&
        !sameFile(lastFileOf(layers), disk.files.get(name)) &&
        layers.every(({ after }) => !after || !saved || haveSameVersions(after, saved));
      const isAsShown = document !== saved && old !== saved && sameDocument(document, old);
      if (isDone) this.#set(documents, name, NONE);
      else this.#set(documents, name, layers, { ours: isAsShown ? old : document, conflicts });
    }
    return documents;
  }

  /** Takes in an edit of the shown documents, and returns its changes by name. */
  record(before: Documents, after: Documents): Map<string, Change> {
    const { disk } = this;
    const changes = new Map<string, Change>();
    for (const name of changedNames(before, after)) {
      const [old, now, layers] = [before.get(name), after.get(name), this.#layersOf(name)];
      this.#replay.noteEdit(old, now);
      const base = disk.baseOf(name, layers);
      const edited =
        now === disk.saved.get(name)
          ? NONE
          : (!old && !base && this.#copied(now!, before)) ||
            extended(layers, { kind: "edit", base, before: old, after: now });
      changes.set(name, this.#change(name, old, now, edited));
    }
    for (const [name, { made }] of changes) {
      const { document, layers } = made.after;
      const conflicts = this.conflicts.get(name) ?? [];
      this.#set(
        undefined,
        name,
        layers,
        layers === NONE ? undefined : { ours: document, conflicts },
      );
    }
    return changes;
  }

  /** Settles a document's conflicts for one side, in `documents`, and returns that change. */
  settle(documents: Map<string, DocumentData>, name: string, side: Side): Change {
    const [layers, before] = [this.#layersOf(name), documents.get(name)];
    const base = this.disk.baseOf(name, layers);
    const settled = [...layers, { kind: side, base, before: undefined, after: undefined }];
    const after = this.#resultOf(name, settled).ours;
    const change = this.#change(
      name,
      before,
      after,
      after === this.disk.saved.get(name) ? NONE : settled,
    );
    this.#set(documents, name, change.layers.after);
    return change;
  }

  /** Undoes a change in `documents` with `"before"`, and redoes it with `"after"`. */
  restore(documents: Map<string, DocumentData>, name: string, change: Change, to: Moment): void {
    const from = to === "before" ? "after" : "before";
    const layers = this.#layersOf(name);
    // After a save the change is in the file, and only another edit can take it back.
    if (layers !== change.layers[from]) {
      const { made } = change;
      const documentAt = (moment: Moment): Maybe => {
        const [{ document, layers: then }, replay] = [made[moment], this.#savedUnder.get(name)];
        if (!document || !replay || replay.registry === made.registry) return document;
        // The step may have been made under a draft of the migration that wrote the file.
        const { ours } = replay.run(name, then, made.base);
        return ours && haveSameVersions(ours, document) ? ours : document;
      };
      const kind =
        made.outsideChanges === this.disk.outsideChanges.get(name) ? "undo" : "late undo";
      const base = this.disk.baseOf(name, layers);
      const layer = { kind, base, before: documentAt(from), after: documentAt(to) } as const;
      change.layers[from] = layers;
      change.layers[to] = layer.before === layer.after ? layers : extended(layers, layer);
    }
    this.#set(documents, name, change.layers[to]);
  }

  /** The document with each of its open conflicts settled for its file. */
  theirsOf(name: string): Maybe {
    return this.#run(name, this.#layersOf(name)).theirs;
  }

  /** Notes that the file now has `sent`. The edits that were made since, up to `shown`, remain. */
  markSaved(name: string, sent: Maybe, shown: Maybe): void {
    const base = this.disk.files.get(name);
    this.#savedUnder.set(name, this.#replay);
    if (sent === shown) this.layers.delete(name);
    else
      this.layers.set(name, [{ kind: shown ? "edit" : "undo", base, before: sent, after: shown }]);
  }

  #layersOf(name: string): Layers {
    return this.layers.get(name) ?? NONE;
  }

  #change(name: string, before: Maybe, after: Maybe, edited: Layers): Change {
    const layers = this.#layersOf(name);
    const made = {
      before: { document: before, layers },
      after: { document: after, layers: edited },
      base: this.disk.baseOf(name, layers),
      registry: this.#replay.registry,
      outsideChanges: this.disk.outsideChanges.get(name),
    };
    return { layers: { before: layers, after: edited }, made };
  }

  #run(name: string, layers: Layers): Outcome {
    return this.#replay.run(name, layers, this.disk.baseOf(name, layers));
  }

  /** The layers of a new document that has rows of another, as after a rename. It is migrated as that one is. */
  #copied(after: DocumentData, documents: Documents): Layers | undefined {
    const rows = rowsOf(after);
    const [best] = [...documents]
      .map(([name, before]) => ({
        name,
        before,
        count: before.objects.filter((row) => sameData(row, rows.get(row.$id))).length,
      }))
      .sort((a, b) => b.count - a.count);
    if (!best?.count) return undefined;
    const { name, before } = best;
    const layers = this.#layersOf(name);
    return [...layers, { kind: "copy", base: this.disk.baseOf(name, layers), before, after }];
  }

  #resultOf(name: string, layers: Layers): Shown {
    const saved = this.disk.saved.get(name);
    if (layers.length === 0) return { ours: saved, conflicts: [] };
    const result = this.#results.get(layers) ?? this.#run(name, layers);
    this.#results.set(layers, result);
    return result;
  }

  #set(
    documents: Map<string, DocumentData> | undefined,
    name: string,
    layers: Layers,
    result = this.#resultOf(name, layers),
  ): void {
    const { ours: document, conflicts } = result;
    if (layers.length === 0) this.layers.delete(name);
    else {
      this.layers.set(name, layers);
      this.#results.set(layers, result);
    }
    if (conflicts.length > 0) this.conflicts.set(name, conflicts);
    else this.conflicts.delete(name);
    if (document) documents?.set(name, document);
    else documents?.delete(name);
  }
}
