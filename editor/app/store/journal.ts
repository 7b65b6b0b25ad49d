import {
  loadLayers,
  storeBase,
  storeEdits,
  type StoredBase,
  type StoredEdits,
} from "./stored-layers.js";
import type { Layers } from "./layer.js";

const [ENTRIES, BASES] = ["entries", "bases"];

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Whether the two differ at most in the result of their last edit. */
function haveOneBase(one: Layers, other: Layers): boolean {
  const parts = ["base", "before", "kind"] as const;
  return (
    one.length === other.length &&
    one.every((layer, at) =>
      at === one.length - 1
        ? parts.every((part) => layer[part] === other[at]![part])
        : layer === other[at],
    )
  );
}

/**
 * Keeps unsaved work in the browser. Each edit is written at once, since a crash gives no warning. That
 * stays cheap because what the edits lie over is stored only once, and then only the rows that differ.
 */
export class Journal {
  /** By document, what has been stored. */
  readonly #stored = new Map<string, Layers>();

  private constructor(private readonly database: IDBDatabase) {}

  static async open(key: string): Promise<Journal> {
    const request = indexedDB.open(`reflectory-editor-${key}`);
    request.onupgradeneeded = () => {
      for (const store of [ENTRIES, BASES]) request.result.createObjectStore(store);
    };
    return new Journal(await settled(request));
  }

  /** Returns the unsaved edits, by document. */
  async restore(): Promise<Map<string, Layers>> {
    const transaction = this.database.transaction([ENTRIES, BASES]);
    const entries = await settled<StoredEdits[]>(transaction.objectStore(ENTRIES).getAll());
    const store = transaction.objectStore(BASES);
    const bases = await Promise.all(
      entries.map(({ name }) => settled<StoredBase>(store.get(name))),
    );
    // An earlier release's form is stored anew with the first write.
    for (const { name } of entries) this.#stored.set(name, []);
    return new Map(entries.map((entry, at) => [entry.name, loadLayers(bases[at], entry)]));
  }

  /** Stores the unsaved edits, and resolves once the transaction is complete. */
  write(all: ReadonlyMap<string, Layers>): Promise<void> {
    const transaction = this.database.transaction([ENTRIES, BASES], "readwrite");
    const [entries, bases] = [transaction.objectStore(ENTRIES), transaction.objectStore(BASES)];
    for (const name of this.#stored.keys()) {
      if (all.has(name)) continue;
      this.#stored.delete(name);
      entries.delete(name);
      bases.delete(name);
    }
    for (const [name, layers] of all) {
      const stored = this.#stored.get(name) ?? [];
      if (stored === layers) continue;
      if (!haveOneBase(stored, layers)) bases.put(storeBase(layers), name);
      entries.put(storeEdits(name, layers), name);
      this.#stored.set(name, layers);
    }
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => {
        for (const name of this.#stored.keys()) this.#stored.set(name, []);
        reject(transaction.error);
      };
    });
  }
}
