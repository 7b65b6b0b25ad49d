/** A place that keeps one text, such as a config file. Both methods throw if they fail. */
export interface CvarStore {
  /** Returns what is stored, or `undefined` if nothing is stored yet. */
  read(): string | Uint8Array | undefined;
  write(text: string): void;
}

/** The functions of `node:fs` that `fileStore` calls. */
interface FileSystem {
  readFileSync(path: string): Uint8Array;
  writeFileSync(path: string, text: string, options: { flush: boolean; mode: number }): void;
  statSync(path: string): { mode: number };
  realpathSync(path: string): string;
  mkdirSync(path: string, options: { recursive: true }): unknown;
  renameSync(from: string, to: string): void;
  rmSync(path: string, options: { force: true }): void;
}

/** What Windows answers while a virus scanner or an indexer has a file open. */
const LOCKED: unknown[] = ["EPERM", "EACCES", "EBUSY"];
/** Half a second in all: the game stands still meanwhile, and a failed save is made up for later. */
const RETRY_PAUSES_MS = [5, 15, 30, 50, 100, 100, 100, 100];

declare const localStorage: {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
};

/**
 * Makes a store that keeps its text in a file. A write replaces the file atomically, and makes its
 * folder if needed. Pass the module `node:fs` as `fs`: Reflectory does not import it, so that it
 * loads in a browser too.
 * @example
 * ```ts
 * const saving = persistCvars(createCvars(registry), fileStore(fs, "config/game.cfg"));
 * saving.flush(); // Before `process.exit`.
 * ```
 */
export function fileStore(fs: FileSystem, path: string): CvarStore {
  return {
    read: () => unlessMissing(() => fs.readFileSync(path)),
    write(text: string): void {
      // Renaming onto a link would replace the link, and not the file that it leads to.
      const target = unlessMissing(() => fs.realpathSync(path)) ?? path;
      const mode = unlessMissing(() => fs.statSync(target).mode & 0o777) ?? 0o666;
      // A rename would get past the flag with which players protect their settings.
      if (!(mode & 0o200)) throw new Error(`${path} is read-only`);
      const folder = /^.*[/\\]/s.exec(target)?.[0];
      if (folder && !unlessMissing(() => fs.statSync(folder)))
        fs.mkdirSync(folder, { recursive: true });
      const temporary = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
      try {
        fs.writeFileSync(temporary, text, { flush: true, mode });
        renameWithRetries(fs, temporary, target);
      } catch (error) {
        fs.rmSync(temporary, { force: true });
        throw error;
      }
    },
  };
}

/**
 * Makes a store that keeps its text in the page's `localStorage`, under `key`.
 * @example
 * ```ts
 * persistCvars(createCvars(registry), localStore("settings"));
 * ```
 */
export function localStore(key = "cvars"): CvarStore {
  return {
    read: () => localStorage.getItem(key) ?? undefined,
    write: (text) => localStorage.setItem(key, text),
  };
}

/** A game ships without the generator, so this cannot be shared with `generator/write/atomic.ts`. */
function renameWithRetries(fs: FileSystem, from: string, to: string): void {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!LOCKED.includes((error as { code?: unknown }).code)) throw error;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  }
  fs.renameSync(from, to);
}

function unlessMissing<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if ((error as { code?: unknown }).code === "ENOENT") return undefined;
    throw error;
  }
}
