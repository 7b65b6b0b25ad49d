import type { DocumentData, Row } from "../../../runtime/internal.js";
import { rowsOf, type Documents } from "../../../world/internal.js";
import type { StoredFile } from "../../server/internal.js";
import { parseFile, type Disk } from "./disk.js";

/** An unsaved document, stored as its difference from its file. */
interface Entry {
  name: string;
  /** Holds only the new and changed rows. Absent if the document was deleted. */
  document: DocumentData | undefined;
  removed: string[];
}

const [ENTRIES, BASES] = ["entries", "bases"];

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function difference(name: string, now?: DocumentData, base?: DocumentData): Entry {
  if (!now || !base) return { name, document: now, removed: [] };
  const [rows, old] = [rowsOf(now), rowsOf(base)];
  const objects = now.objects.filter((row) => old.get(row.$id) !== row);
  const removed = base.objects.filter(({ $id }) => !rows.has($id)).map(({ $id }) => $id);
  return { name, document: { ...now, objects }, removed };
}

/**
 * Keeps unsaved work in the browser. Each edit is written at once, since a crash gives no warning. That
 * stays cheap because a document's file is stored only once, and then only the rows that differ.
 */
export class Journal {
  /** By name, what has been stored for each unsaved document. */
  readonly #stored = new Map<string, [DocumentData | undefined, StoredFile | undefined]>();

  private constructor(private readonly database: IDBDatabase) {}

  static async open(key: string): Promise<Journal> {
    const request = indexedDB.open(`reflectory-editor-${key}`);
    request.onupgradeneeded = () => {
      for (const store of [ENTRIES, BASES]) request.result.createObjectStore(store);
    };
    return new Journal(await settled(request));
  }

  /** Returns the unsaved documents, and fills an empty `disk` with the files they are based on. */
  async restore(disk: Disk): Promise<Documents> {
    const transaction = this.database.transaction([ENTRIES, BASES]);
    const entries = await settled<Entry[]>(transaction.objectStore(ENTRIES).getAll());
    const bases = transaction.objectStore(BASES);
    const requests = entries.map(({ name }) => settled<StoredFile | undefined>(bases.get(name)));
    const files = await Promise.all(requests);
    const documents = new Map<string, DocumentData>();
    entries.forEach(({ name, document, removed }, index) => {
      const file = files[index];
      const known = file && parseFile(file);
      if (known) disk.files.set(name, known);
      const rows = new Map<string, Row>(known && rowsOf(known.written));
      for (const id of removed) rows.delete(id);
      for (const row of document?.objects ?? []) rows.set(row.$id, row);
      if (document) documents.set(name, { ...document, objects: [...rows.values()] });
      this.#stored.set(name, [documents.get(name), file]);
    });
    return documents;
  }

  /** Stores the unsaved documents, and resolves once the transaction is complete. */
  write(disk: Disk, documents: Documents): Promise<void> {
    const transaction = this.database.transaction([ENTRIES, BASES], "readwrite");
    const [entries, bases] = [transaction.objectStore(ENTRIES), transaction.objectStore(BASES)];
    const unsaved = disk.unsaved(documents);
    for (const name of this.#stored.keys()) {
      if (unsaved.includes(name)) continue;
      this.#stored.delete(name);
      entries.delete(name);
      bases.delete(name);
    }
    for (const name of unsaved) {
      const [document, known] = [documents.get(name), disk.files.get(name)];
      const stored = this.#stored.get(name);
      const sameBase = stored && stored[1] === known?.file;
      if (!sameBase) bases.put(known?.file, name);
      if (!sameBase || stored[0] !== document) {
        entries.put(difference(name, document, known?.written), name);
      }
      this.#stored.set(name, [document, known?.file]);
    }
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => {
        for (const name of this.#stored.keys()) this.#stored.set(name, [undefined, undefined]);
        reject(transaction.error);
      };
    });
  }
}
