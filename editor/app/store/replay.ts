// Works out what a document is now, from its file, today's classes and the layers of its unsaved edits.
import {
  areApart,
  mergeDocuments,
  own,
  type Side,
  type Three,
} from "../../../project/merge/index.js";
import type { Problem, Registry } from "../../../runtime/index.js";
import {
  attempt,
  memo,
  newerVersion,
  problemAt,
  sameData,
  versionsOf,
  type DocumentData,
  type Versions,
} from "../../../runtime/internal.js";
import { isInstance, Library, mapOverrides, rowsOf } from "../../../world/internal.js";
import type { Disk, FileState } from "./disk.js";
import { editorFaults } from "./faults.js";
import { layOver } from "./lay-over.js";
import { sameFile, type Layer, type Layers, type Maybe } from "./layer.js";
import { mergeHintsOf } from "./merge-hints.js";

/** A document, with its open conflicts settled for either side. The editor shows ours. */
export interface Outcome extends Record<Side, Maybe> {
  conflicts: Problem[];
}

function agreed(document: Maybe): Outcome {
  return { ours: document, theirs: document, conflicts: [] };
}

/** Whether two documents say the same. The order of their rows, and the classes that they list, may differ. */
function sameContent(one: Maybe, other: Maybe): boolean {
  if (!one || !other || one === other) return one === other;
  const rows = rowsOf(other);
  return (
    one.document === other.document &&
    one.objects.length === other.objects.length &&
    sameData(one.root, other.root) &&
    one.objects.every((row) => sameData(row, rows.get(row.$id))) &&
    haveSameVersions(one, other)
  );
}

/** Whether no migration lies between two documents. */
export function haveSameVersions(one: DocumentData, other: DocumentData): boolean {
  return Object.entries(one.types).every(([id, each]) => !areApart(each, own(other.types, id)));
}

/** Claims today's version for the data of a later one, which a version bump that is taken back leaves. */
function withoutNewerVersions(registry: Registry, document: DocumentData): DocumentData {
  const today = (type: string, versions: Versions): Versions | undefined => {
    const binding = registry.find(type);
    return binding && newerVersion(registry, binding, versions) && versionsOf(registry, binding);
  };
  const lowered = Object.entries(document.types).flatMap(([type, versions]) => {
    const lower = today(type, versions);
    return lower ? [[type, lower] as const] : [];
  });
  const objects = document.objects.map((row) =>
    isInstance(row) && Object.values(row.overrides ?? {}).some((each) => today(each.type, each))
      ? mapOverrides(row, (each) => ({ ...each, ...today(each.type, each) }))
      : row,
  );
  if (lowered.length === 0 && objects.every((row, at) => row === document.objects[at]))
    return document;
  return { ...document, types: { ...document.types, ...Object.fromEntries(lowered) }, objects };
}

/** By code, the documents that are known to need no migration. */
const upToDate = new WeakMap<Registry, WeakSet<DocumentData>>();

/** Replays layers under one state of the code and the disk. A change to either needs a new one. */
export class Replay {
  readonly #migrated = new WeakMap<DocumentData, DocumentData>();
  readonly #standIns = new WeakSet<DocumentData>();
  readonly #upToDate: WeakSet<DocumentData>;

  constructor(
    readonly registry: Registry,
    private readonly disk: Disk,
    private readonly layers: ReadonlyMap<string, Layers>,
  ) {
    this.#upToDate = memo(upToDate, registry, () => new WeakSet());
    for (const [name, saved] of disk.saved) if (!disk.unusable.has(name)) this.#made(saved);
  }

  /** Notes an edit, whose result needs no migration if its start needs none. */
  noteEdit(before: Maybe, after: Maybe): void {
    if (after && before && this.#upToDate.has(before)) this.#made(after);
  }

  /** The layers over the file `current`. */
  run(name: string, layers: Layers, current: FileState | undefined): Outcome {
    const today = (document: Maybe): Maybe => document && this.#migrate(name, document);
    const contentOf = (file: FileState | undefined): Maybe =>
      file && sameFile(file, this.disk.files.get(name))
        ? this.disk.saved.get(name)
        : today(file?.written);

    // A file of a later version, as another branch may have, cannot be merged with. Its edits still can.
    const isAhead = ({ base, kind }: Layer): boolean =>
      !!base &&
      kind !== "copy" &&
      withoutNewerVersions(this.registry, base.written) !== base.written;
    const ahead = layers.map(isAhead);
    let base = ahead.includes(false) ? layers[ahead.indexOf(false)]!.base : current;
    let outcome = agreed(contentOf(base));
    const merge = (threeWith: (document: Maybe) => Three<Maybe>): void => {
      const { ours, theirs, conflicts } = outcome;
      const merged = this.#merge(name, threeWith(ours));
      const other = theirs === ours ? merged : this.#merge(name, threeWith(theirs));
      outcome = { ...merged, theirs: other.theirs, conflicts: [...conflicts, ...merged.conflicts] };
    };
    const pull = (file: FileState | undefined): void => {
      if (!sameFile(base, file)) {
        merge((ours) => ({ base: contentOf(base), ours, theirs: contentOf(file) }));
      }
      base = file;
    };
    layers.forEach(({ kind, ...layer }, index) => {
      if (!ahead[index]) pull(layer.base);
      const [before, after] = [today(layer.before), today(layer.after)];
      if (kind === "ours" || kind === "theirs") {
        if (!ahead[index]) outcome = agreed(outcome[kind]);
      } else if (kind === "late undo" || ahead[index]) {
        merge((theirs) => ({ base: before, ours: after, theirs }));
      } else {
        const ours = this.#repeat(name, before, after, outcome.ours);
        // An edit during a conflict was made to our side, and may not fit theirs.
        const { theirs } = this.#merge(name, { base: outcome.ours, ours, theirs: outcome.theirs });
        outcome = kind === "copy" ? agreed(ours) : { ...outcome, ours, theirs };
      }
      if (kind === "copy") base = undefined;
    });
    pull(current);
    const saved = this.disk.saved.get(name);
    const isSaved = (document: Maybe): boolean =>
      !this.#isStandIn(document) && sameContent(document, saved);
    if (isSaved(outcome.ours)) return agreed(saved);
    return isSaved(outcome.theirs) ? { ...outcome, theirs: saved } : outcome;
  }

  /** `onto`, with the edit that turned `before` into `after`. */
  #repeat(name: string, before: Maybe, after: Maybe, onto: Maybe): Maybe {
    if (!before || !after || !onto || onto === before) return after;
    const unusable = this.#unusable(name, [onto, after, before]);
    return unusable ?? this.#made(layOver(this.registry, before, after, onto));
  }

  #merge(name: string, { base, ours, theirs }: Three<Maybe>): Outcome {
    const standIn = [ours, theirs].find((each) => this.#isStandIn(each));
    if (standIn) return agreed(standIn);
    if (sameContent(base, theirs)) return agreed(ours);
    if (sameContent(base, ours) || sameContent(ours, theirs)) return agreed(theirs);
    if (!base || !ours || !theirs) {
      const { createdTwice, deletedHere, deletedOnDisk } = editorFaults;
      const fault = !base ? createdTwice : !ours ? deletedHere : deletedOnDisk;
      return { ours, theirs, conflicts: [problemAt("", fault)] };
    }
    const unusable = this.#unusable(name, [theirs, ours, base]);
    if (unusable) return agreed(unusable);
    const merged = mergeDocuments({ base, ours, theirs }, mergeHintsOf(this.registry));
    for (const each of [merged.ours, merged.theirs]) this.#made(each);
    return merged.conflicts.length > 0 ? merged : agreed(merged.ours);
  }

  /**
   * A copy of the first document that today's classes cannot migrate. It stands in for the result,
   * which is then shown with that error, and can be neither edited nor saved until the error is mended.
   */
  #unusable(name: string, documents: DocumentData[]): Maybe {
    const failed = documents.find((each) => !this.#upToDate.has(each) && !this.#loads(name, each));
    const standIn = failed && { ...failed };
    if (standIn) this.#standIns.add(standIn);
    return standIn;
  }

  #isStandIn(document: Maybe): boolean {
    return document !== undefined && this.#standIns.has(document);
  }

  #made(document: DocumentData): DocumentData {
    this.#upToDate.add(document);
    return document;
  }

  #migrate(name: string, document: DocumentData): DocumentData {
    const { files, saved } = this.disk;
    if (document === files.get(name)?.written) return saved.get(name)!;
    if (document === saved.get(name) || this.#upToDate.has(document)) return document;
    return memo(
      this.#migrated,
      document,
      () => this.#loads(name, withoutNewerVersions(this.registry, document)) ?? document,
    );
  }

  /** Migrates a document. Its overrides need their prefabs at the same versions, edits included. */
  #loads(name: string, document: DocumentData): Maybe {
    const documents = new Map([...this.disk.files].map(([each, { written }]) => [each, written]));
    for (const [other, layers] of this.layers) {
      const edited = layers.findLast(
        (layer) => layer.after && haveSameVersions(layer.after, document),
      )?.after;
      if (edited) documents.set(other, edited);
    }
    const library = new Library(this.registry, documents.set(name, document));
    const migrated = attempt(() => library.writable(name).document);
    return migrated && this.#made(migrated);
  }
}
