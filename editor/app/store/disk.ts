import {
  checkDocument,
  encodeDocument,
  parseBinary,
  parseJson,
  printDocument,
  problemAt,
  reason,
  type DocumentData,
} from "../../../runtime/internal.js";
import type { Registry } from "../../../runtime/index.js";
import {
  contentFaults,
  Library,
  migrateAll,
  nameOf,
  resave,
  rootOf,
  type Documents,
} from "../../../world/internal.js";
import type { FileBody, FileChange, Listing, StoredFile } from "../../server/internal.js";
import { changedNames } from "./history.js";

/** A document's file, as the editor last read or wrote it. */
export interface FileState {
  file: StoredFile;
  /** The file's contents. */
  written: DocumentData;
  /** `written`, migrated. The document counts as saved while the editor holds this same object. */
  migrated: DocumentData;
}

export function parseFile(file: StoredFile): FileState {
  const { body } = file;
  const written =
    "text" in body
      ? checkDocument(parseJson(body.text))
      : parseBinary(Uint8Array.from(atob(body.base64), (char) => char.charCodeAt(0)));
  return { file, written, migrated: written };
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

/** The content folder as the editor last saw it, which tells which documents are unsaved. */
export class Disk {
  readonly files = new Map<string, FileState>();
  /** The files that are not usable documents. They are never written. */
  broken: Listing["broken"] = [];
  /** Migrated documents that must be written with the next save. See `migrateAll`. */
  readonly #overdue = new Set<string>();
  /** By name, the files that a save has deleted, so that an undo can put them back as they were. */
  readonly #deleted = new Map<string, StoredFile>();

  get saved(): Documents {
    return new Map([...this.files].map(([name, { migrated }]) => [name, migrated]));
  }

  unsaved(documents: Documents): string[] {
    return changedNames(this.saved, documents);
  }

  /**
   * Reads a listing of the folder, and returns `documents` with the saved ones updated to match. An
   * unsaved document keeps its content and its file's old version, so that saving it has to ask.
   */
  read({ files, broken }: Listing, documents: Documents): Documents {
    const unsaved = new Set(this.unsaved(documents));
    const byPath = new Map([...this.files.values()].map((known) => [known.file.path, known]));
    const found = new Map<string, FileState>();
    this.broken = [...broken];
    for (const file of files) {
      const old = byPath.get(file.path);
      const known = old?.file.version === file.version ? old : parseFile(file);
      const name = nameOf(file.path, known.written);
      const other = found.get(name)?.file.path;
      if (other === undefined) found.set(name, known);
      else {
        const problems = [problemAt("", contentFaults.sameDocumentName(name, other))];
        this.broken.push({ path: file.path, problems });
      }
    }
    const next = new Map(documents);
    for (const name of new Set([...this.files.keys(), ...found.keys()])) {
      const known = found.get(name);
      if (unsaved.has(name)) {
        // The file may have been moved without being changed.
        const old = this.files.get(name);
        if (known && old?.file.version === known.file.version) old.file = known.file;
      } else if (known) {
        this.files.set(name, known);
        next.set(name, known.migrated);
      } else {
        this.files.delete(name);
        next.delete(name);
      }
    }
    return next;
  }

  /** Migrates documents to the current classes, without making the saved ones count as unsaved. */
  migrate(registry: Registry, before: Documents): Documents {
    const { documents, overdue } = migrateAll(new Library(registry, before));
    for (const name of overdue) this.#overdue.add(name);
    for (const [name, known] of this.files) {
      if (known.migrated === before.get(name)) known.migrated = documents.get(name)!;
    }
    return documents;
  }

  /** The file changes that a save must make, by document. Empty if nothing is unsaved. */
  plan(library: Library): Map<string, FileChange> {
    const { documents } = library;
    const unsaved = this.unsaved(documents);
    const overdue = [...this.#overdue].filter((name) => documents.has(name));
    const taken = [...this.files.values()].map(({ file }) => file.path);
    taken.push(...this.broken.map(({ path }) => path));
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

  /** Records that a change from `plan` has been written. */
  markSaved(name: string, change: FileChange, version: string | null, data?: DocumentData): void {
    const { path, body } = change;
    this.#overdue.delete(name);
    if (!body) this.#deleted.set(name, this.files.get(name)!.file);
    if (!body || !version || !data) return void this.files.delete(name);
    const file = { path, version, body, hasComments: false };
    this.files.set(name, { file, written: data, migrated: data });
  }

  /**
   * A renamed document stays in its folder, and a new one goes beside the others of its class. Some
   * systems ignore the case of names, and Windows reserves a few for devices.
   */
  #pathFor(name: string, documents: Documents, taken: readonly string[]): string {
    const isFree = (path: string): boolean =>
      !taken.some((other) => other.toLowerCase() === path.toLowerCase());
    const former = this.#deleted.get(name)?.path;
    if (former !== undefined && isFree(former)) return former;
    const root = rootOf(documents.get(name)!);
    const peers = [...this.files].filter(
      ([, { file, migrated }]) =>
        rootOf(migrated)?.$type === root?.$type && !file.path.startsWith("."),
    );
    const renamed = peers.find(
      ([old, { migrated }]) => !documents.has(old) && rootOf(migrated)?.$id === root?.$id,
    );
    const [, peer] = renamed ?? peers[0] ?? [];
    const folder = peer?.file.path.replace(/[^/]*$/, "") ?? "";
    const safe = name.replace(/^\.|[<>:"/\\|?*\p{Cc}]/gu, "-").slice(0, 60);
    const stem = folder + safe.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1-");
    for (let count = 1; ; count++) {
      const path = `${stem}${count > 1 ? `-${count}` : ""}.json`;
      if (isFree(path)) return path;
    }
  }
}
