import {
  attempt,
  checkDocument,
  encodeDocument,
  parseBinary,
  parseJson,
  printDocument,
  problemAt,
  reason,
  sameData,
  type Data,
  type DocumentData,
} from "../../../runtime/internal.js";
import type { Registry } from "../../../runtime/index.js";
import {
  basesOf,
  contentFaults,
  Library,
  migrateAll,
  nameOf,
  resave,
  rootOf,
  rowsOf,
  type Documents,
} from "../../../world/internal.js";
import type {
  BrokenFile,
  FileBody,
  FileChange,
  Listing,
  StoredFile,
} from "../../server/internal.js";
import { changedNames } from "./history.js";
import { lastFileOf, type Layer } from "./layer.js";

/** A document's file, as the editor read or wrote it. */
export interface FileState {
  file: StoredFile;
  /** The file's contents. */
  written: DocumentData;
}

/** What a listing showed that the one before did not. */
export interface DiskChanges {
  /** The documents whose files were changed, added or deleted. A file that only moved is not among them. */
  changed: string[];
  /** By its old name, the new name of each document that seems to have been renamed. */
  renamed: Map<string, string>;
}

/** Rows that equal those of `like` are its own, so that what shows the document can skip them. */
export function parseFile(file: StoredFile, like?: DocumentData): FileState {
  const { body } = file;
  const written =
    "text" in body
      ? checkDocument(parseJson(body.text))
      : parseBinary(Uint8Array.from(atob(body.base64), (char) => char.charCodeAt(0)));
  const rows = like && rowsOf(like);
  const objects = written.objects.map((row) => {
    const known = rows?.get(row.$id);
    return sameData(row, known) ? known! : row;
  });
  return { file, written: { ...written, objects } };
}

export function sameDocument(one?: DocumentData, other?: DocumentData): boolean {
  return sameData(one as unknown as Data, other as unknown as Data);
}

/** The share of `one`'s rows that `other` has too, if they have the same root. */
function likeness(one: DocumentData, other: DocumentData): number {
  if (!sameData(one.root, other.root)) return 0;
  const rows = rowsOf(other);
  return one.objects.filter((row) => sameData(row, rows.get(row.$id))).length / one.objects.length;
}

function encode(library: Library, name: string, like?: FileBody): FileBody {
  let document: DocumentData;
  try {
    document = resave(library, name);
  } catch (error) {
    const advice = "Mend what Problems lists for it. Your changes are kept meanwhile";
    throw new Error(`${name} cannot be saved: ${reason(error)}. ${advice}.`, { cause: error });
  }
  if (!like || "text" in like) return { text: printDocument(document, false) };
  const bytes = encodeDocument(library.registry, document);
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** The content folder as the editor last saw it. */
export class Disk {
  /** By name, the usable documents. */
  files = new Map<string, FileState>();
  /** The files that are not usable documents. They are never written. */
  broken: BrokenFile[] = [];
  /** The files' documents under today's classes. One counts as saved while the editor shows this same object. */
  saved: Documents = new Map();
  /** The documents that today's classes cannot migrate. `saved` has them as they were written. */
  unusable: ReadonlySet<string> = new Set();
  /** By name, how often something other than the editor has changed the document's file. */
  readonly outsideChanges = new Map<string, number>();
  /** The paths at which a save found a file that no listing has, such as another tool's. */
  readonly occupied = new Set<string>();
  /** Migrated documents that must be written with the next save. See `migrateAll`. */
  #overdue: ReadonlySet<string> = new Set();
  /** By name, the files that are gone, so that a save can put them back as they were. */
  readonly #deleted = new Map<string, StoredFile>();

  unsaved(documents: Documents): string[] {
    return changedNames(this.saved, documents);
  }

  /** Reads a listing of the folder. Call `migrate` next. */
  read({ files, broken }: Listing): DiskChanges {
    const before = this.files;
    const byPath = new Map([...before.values()].map((known) => [known.file.path, known]));
    this.files = new Map();
    this.broken = [...broken];
    // Of two files with one name, the one that was there first is the document.
    const isNew = ({ path }: StoredFile): number => Number(!byPath.has(path));
    for (const file of files.toSorted((a, b) => isNew(a) - isNew(b))) {
      const old = byPath.get(file.path);
      const known = old?.file.version === file.version ? old : parseFile(file, old?.written);
      const name = nameOf(file.path, known.written);
      const other = this.files.get(name)?.file.path;
      if (other === undefined) this.files.set(name, known);
      else {
        const problems = [problemAt("", contentFaults.sameDocumentName(name, other))];
        this.broken.push({ path: file.path, problems });
      }
    }
    const changed = [...new Set([...before.keys(), ...this.files.keys()])].filter(
      (name) => before.get(name)?.file.version !== this.files.get(name)?.file.version,
    );
    const renamed = new Map<string, string>();
    for (const name of changed) {
      this.outsideChanges.set(name, (this.outsideChanges.get(name) ?? 0) + 1);
      const old = before.get(name);
      if (!old || this.files.has(name)) continue;
      this.#deleted.set(name, old.file);
      // At the start every file is new, a level that was once copied from this one too.
      const least = this.saved.size > 0 ? 0.5 : 1;
      const heirs = changed.filter(
        (each) =>
          !before.has(each) && likeness(old.written, this.files.get(each)!.written) >= least,
      );
      if (heirs.length === 1 && !this.brokenFileOf(name, old)) renamed.set(name, heirs[0]!);
    }
    return { changed, renamed };
  }

  /** Migrates the documents afresh from their files. Those that come out as before stay the same objects. */
  migrate(registry: Registry): void {
    const written = new Map([...this.files].map(([name, known]) => [name, known.written]));
    const library = new Library(registry, written);
    const { documents, overdue } = migrateAll(library);
    const kept = (name: string, document: DocumentData): DocumentData =>
      sameDocument(document, this.saved.get(name)) ? this.saved.get(name)! : document;
    this.saved = new Map([...documents].map(([name, each]) => [name, kept(name, each)]));
    this.unusable = new Set(
      [...written.keys()].filter((name) => !attempt(() => library.writable(name))),
    );
    this.#overdue = overdue;
  }

  /** What has become of a document's file, if it is there and cannot be read, as with conflict markers. */
  brokenFileOf(name: string, last: FileState | undefined): BrokenFile | undefined {
    if (this.files.has(name)) return undefined;
    return this.broken.find(({ path, document }) => document === name || path === last?.file.path);
  }

  /** The file that edits lie over. While that is broken, they stay on the one that they were made to. */
  baseOf(name: string, layers: readonly Layer[]): FileState | undefined {
    const last = lastFileOf(layers);
    return this.brokenFileOf(name, last) ? last : this.files.get(name);
  }

  /** The file changes that a save must make, by document. Empty if nothing is unsaved. */
  plan(library: Library): Map<string, FileChange> {
    const { documents } = library;
    const unsaved = this.unsaved(documents);
    const overdue = [...this.#overdue].filter((name) => documents.has(name));
    const taken = [...this.files.values()].map(({ file }) => file.path);
    taken.push(...this.broken.map(({ path }) => path), ...this.occupied);
    const changes = new Map<string, FileChange>();
    for (const name of new Set(unsaved.length > 0 ? [...unsaved, ...overdue] : [])) {
      const file = this.files.get(name)?.file;
      const path = file?.path ?? this.#pathFor(name, documents, taken);
      taken.push(path);
      const like = file ?? this.#deleted.get(name);
      const body = documents.has(name) ? encode(library, name, like?.body) : null;
      changes.set(name, { path, expected: file?.version ?? null, body });
    }
    return changes;
  }

  /** Records that a change from `plan` has been written. Call `migrate` next. */
  markSaved(
    name: string,
    { path, body }: FileChange,
    version: string | null,
    like?: DocumentData,
  ): void {
    if (body && version) {
      this.files.set(name, parseFile({ path, version, body, hasComments: false }, like));
    } else {
      this.#deleted.set(name, this.files.get(name)!.file);
      this.files.delete(name);
    }
  }

  /**
   * The folder for a document that has no file. A renamed one stays in its folder, a variant goes
   * beside its base, and any other beside the documents of its class.
   */
  #folderFor(name: string, documents: Documents): string {
    const inside = [...this.files].filter(([, { file }]) => !file.path.startsWith("."));
    const peersOf = (each: string): typeof inside =>
      inside.filter(
        ([, { written }]) => rootOf(written)?.$type === rootOf(documents.get(each)!)?.$type,
      );
    const placeOf = (each: string): (typeof inside)[number] | undefined =>
      inside.find(([saved]) => saved === each) ??
      peersOf(each).find(
        ([old, { written }]) =>
          !documents.has(old) && rootOf(written)?.$id === rootOf(documents.get(each)!)?.$id,
      );
    const line = [name, ...basesOf(name, documents)];
    const [, neighbour] = line.map(placeOf).find(Boolean) ?? peersOf(line.at(-1)!)[0] ?? [];
    return neighbour?.file.path.replace(/[^/]*$/, "") ?? "";
  }

  /** A free path for a document. Some systems ignore the case of names, and Windows reserves a few for devices. */
  #pathFor(name: string, documents: Documents, taken: readonly string[]): string {
    const isFree = (path: string): boolean =>
      !taken.some((other) => other.toLowerCase() === path.toLowerCase());
    const former = this.#deleted.get(name)?.path;
    if (former !== undefined && isFree(former)) return former;
    const folder = this.#folderFor(name, documents);
    const safe = name.replace(/^\.|[<>:"/\\|?*\p{Cc}]/gu, "-").slice(0, 60);
    const stem = folder + safe.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1-");
    for (let count = 1; ; count++) {
      const path = `${stem}${count > 1 ? `-${count}` : ""}.json`;
      if (isFree(path)) return path;
    }
  }
}
