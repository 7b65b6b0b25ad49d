import {
  checkDocument,
  encodeDocument,
  parseBinary,
  parseJson,
  printDocument,
  reason,
  type DocumentData,
} from "../../../runtime/internal.js";
import type { Registry } from "../../../runtime/index.js";
import {
  Library,
  migrateAll,
  nameOf,
  resave,
  rootOf,
  sameName,
  type Documents,
} from "../../../world/internal.js";
import type { FileBody, FileChange, Listing, StoredFile } from "../../server/internal.js";
import { changedNames } from "./history.js";

/** A document's file, as the editor last read or wrote it. */
export interface Known {
  file: StoredFile;
  /** What the file holds. */
  written: DocumentData;
  /** That, migrated. While the editor has this very object, the document is saved. */
  opened: DocumentData;
}

export function knownOf(file: StoredFile): Known {
  const { body } = file;
  const written =
    "text" in body
      ? checkDocument(parseJson(body.text))
      : parseBinary(Uint8Array.from(atob(body.base64), (char) => char.charCodeAt(0)));
  return { file, written, opened: written };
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

/** What the editor knows of the content folder, and so what is unsaved. */
export class Disk {
  readonly known = new Map<string, Known>();
  /** The files that are no usable documents. They are never written. */
  broken: Listing["broken"] = [];
  /** Those that have to be saved with any other. See `migrateAll`. */
  readonly #overdue = new Set<string>();
  /** By name, the files that a save has deleted, so that an undo can put them back as they were. */
  readonly #deleted = new Map<string, StoredFile>();

  get saved(): Documents {
    return new Map([...this.known].map(([name, { opened }]) => [name, opened]));
  }

  unsaved(documents: Documents): string[] {
    return changedNames(this.saved, documents);
  }

  /**
   * Takes in the folder as it is now, and gives `documents` with the saved ones following it. An unsaved
   * one stays, with the version that it began from, so that saving it has to ask.
   */
  read({ files, broken }: Listing, documents: Documents): Documents {
    const unsaved = new Set(this.unsaved(documents));
    const byPath = new Map([...this.known.values()].map((known) => [known.file.path, known]));
    const found = new Map<string, Known>();
    this.broken = [...broken];
    for (const file of files) {
      const old = byPath.get(file.path);
      const known = old?.file.version === file.version ? old : knownOf(file);
      const name = nameOf(file.path, known.written);
      const other = found.get(name)?.file.path;
      if (other === undefined) found.set(name, known);
      else {
        const problems = [{ path: "", message: sameName(name, other) }];
        this.broken.push({ path: file.path, problems });
      }
    }
    const next = new Map(documents);
    for (const name of new Set([...this.known.keys(), ...found.keys()])) {
      const known = found.get(name);
      if (unsaved.has(name)) {
        // Its file may have been moved, and be the same otherwise.
        const old = this.known.get(name);
        if (known && old?.file.version === known.file.version) old.file = known.file;
      } else if (known) {
        this.known.set(name, known);
        next.set(name, known.opened);
      } else {
        this.known.delete(name);
        next.delete(name);
      }
    }
    return next;
  }

  /** Brings documents to today's classes, which leaves the saved ones saved. */
  migrate(registry: Registry, before: Documents): Documents {
    const { documents, overdue } = migrateAll(new Library(registry, before));
    for (const name of overdue) this.#overdue.add(name);
    for (const [name, known] of this.known) {
      if (known.opened === before.get(name)) known.opened = documents.get(name)!;
    }
    return documents;
  }

  /** The changes that save all, by document. With nothing unsaved there are none. */
  plan(library: Library): Map<string, FileChange> {
    const { documents } = library;
    const unsaved = this.unsaved(documents);
    const overdue = [...this.#overdue].filter((name) => documents.has(name));
    const taken = [...this.known.values()].map(({ file }) => file.path);
    taken.push(...this.broken.map(({ path }) => path));
    const changes = new Map<string, FileChange>();
    for (const name of new Set(unsaved.length > 0 ? [...unsaved, ...overdue] : [])) {
      const file = this.known.get(name)?.file;
      const path = file?.path ?? this.#pathFor(name, documents, taken);
      taken.push(path);
      const like = file ?? this.#deleted.get(name);
      const body = documents.has(name) ? encode(library, name, like?.body) : null;
      changes.set(name, { path, expected: file?.version ?? null, body });
    }
    return changes;
  }

  /** Notes that a planned change has been made. */
  wrote(name: string, change: FileChange, version: string | null, document?: DocumentData): void {
    const { path, body } = change;
    this.#overdue.delete(name);
    if (!body) this.#deleted.set(name, this.known.get(name)!.file);
    if (!body || !version || !document) return void this.known.delete(name);
    const file = { path, version, body, hasComments: false };
    this.known.set(name, { file, written: document, opened: document });
  }

  /**
   * A renamed document stays in its folder, and a new one goes beside the others of its class. Some
   * systems ignore the case of names, and Windows keeps a few for devices.
   */
  #pathFor(name: string, documents: Documents, taken: readonly string[]): string {
    const isFree = (path: string): boolean =>
      !taken.some((other) => other.toLowerCase() === path.toLowerCase());
    const former = this.#deleted.get(name)?.path;
    if (former !== undefined && isFree(former)) return former;
    const root = rootOf(documents.get(name)!);
    const peers = [...this.known].filter(
      ([, { file, opened }]) => rootOf(opened)?.$type === root?.$type && !file.path.startsWith("."),
    );
    const [, peer] =
      peers.find(([old, { opened }]) => !documents.has(old) && rootOf(opened)?.$id === root?.$id) ??
      peers[0] ??
      [];
    const folder = peer?.file.path.replace(/[^/]*$/, "") ?? "";
    const safe = name.replace(/^\.|[<>:"/\\|?*\p{Cc}]/gu, "-").slice(0, 60);
    const stem = folder + safe.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1-");
    for (let count = 1; ; count++) {
      const path = `${stem}${count > 1 ? `-${count}` : ""}.json`;
      if (isFree(path)) return path;
    }
  }
}
