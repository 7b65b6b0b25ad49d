import type { Stats } from "node:fs";

// Importing these instead would load streams and promises too, which a short run notices.
const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

/** What can be asked about a path. Each answer is text, which is empty if nothing fitting is there. */
export const QueryKind = {
  /** The hash of a file. */
  content: "c",
  /** The hash of a file that is not a link. */
  output: "o",
  /** `file` or `folder`. */
  kind: "k",
  /** Whether anything is there, be it a dangling link. */
  entry: "e",
  /** The hash of the names of a folder's source files and subfolders. */
  sources: "s",
  /** The hash of all the names in a folder. */
  names: "n",
  /** The path with its links resolved. */
  real: "r",
} as const;
export type QueryKind = (typeof QueryKind)[keyof typeof QueryKind];

/** A `QueryKind`, followed by an absolute path. */
export type FileQuery = string;

/** An answer, and the file's stamp (its size, times and inode) if an equal stamp proves the answer. */
export type CachedResult = [
  answer: string,
  size?: number,
  mtime?: number,
  ctime?: number,
  inode?: number,
];

export const SOURCE_NAME = /\.(?:[cm]?[jt]sx?|json)$/;

/** A file can change again within one tick of its file system's clock, and keep its stamp. */
const TICK_MS = { fine: 50, wholeSeconds: 2000 };

/**
 * One run's view of the disk. It answers each query once and remembers it, so that a later run
 * can tell whether anything that this one looked at has changed.
 */
export class Disk {
  results: Map<FileQuery, CachedResult> = new Map();
  /** Whether a file changed between two reads. The run's work must then not be cached. */
  hasChangedMidRun = false;
  #setAside: ReadonlyMap<FileQuery, CachedResult> = new Map();
  readonly #now = Date.now();

  /** Files whose stamp is the same as in `earlier` are not read again. Lists of sources omit `out`. */
  constructor(
    private readonly earlier: ReadonlyMap<FileQuery, CachedResult> = new Map(),
    public out = "",
  ) {}

  answer(query: FileQuery): string {
    let result = this.results.get(query);
    if (!result) this.results.set(query, (result = this.#setAside.get(query) ?? this.#find(query)));
    return result[0];
  }

  /** Empties `results`, to record only the queries from now on. Known answers are still reused. */
  restart(): void {
    [this.#setAside, this.results] = [this.results, new Map()];
  }

  hide(out: string): void {
    if (out !== this.out) [this.out, this.#setAside] = [out, new Map()];
  }

  /** Notes the answer that a write of our own has brought about. */
  expect(query: FileQuery, answer: string): void {
    if (this.results.get(query)?.[0] !== answer) this.results.set(query, [answer]);
  }

  read(file: string): Buffer | undefined {
    const stats = statOf(file);
    const bytes = stats?.isFile() ? attempt(() => fs.readFileSync(file)) : undefined;
    const result: CachedResult = stats && bytes ? this.#stamp(hash(bytes), stats) : [""];
    const known = this.results.get(QueryKind.content + file);
    if (known && known[0] !== result[0]) this.hasChangedMidRun = true;
    this.results.set(QueryKind.content + file, result);
    return bytes;
  }

  sources(folder: string): { files: string[]; directories: string[] } {
    const found = { files: [] as string[], directories: [] as string[] };
    for (const entry of attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
      const { name } = entry;
      const target = entry.isSymbolicLink() ? statOf(path.join(folder, name)) : entry;
      if (target?.isFile() && SOURCE_NAME.test(name)) found.files.push(name);
      if (target?.isDirectory() && path.join(folder, name) !== this.out) {
        found.directories.push(name);
      }
    }
    const answer = hash(JSON.stringify([found.files.sort(), found.directories.sort()]));
    if ((this.results.get(QueryKind.sources + folder)?.[0] ?? answer) !== answer)
      this.hasChangedMidRun = true;
    this.results.set(QueryKind.sources + folder, [answer]);
    return found;
  }

  #find(query: FileQuery): CachedResult {
    const [kind, file] = [query[0], query.slice(1)];
    if (kind === QueryKind.real) return [attempt(() => fs.realpathSync.native(file)) ?? ""];
    if (kind === QueryKind.sources) {
      this.sources(file);
      return this.results.get(query)!;
    }
    const stats = statFor(query);
    if (!stats) return [""];
    if (kind === QueryKind.entry) return ["entry"];
    if (kind === QueryKind.kind)
      return [stats.isFile() ? "file" : stats.isDirectory() ? "folder" : ""];

    const known = this.earlier.get(query);
    if (known && hasStamp(stats, known, 1)) return known;
    const answer = attempt(() => {
      if (kind === QueryKind.names) return hashNames(fs.readdirSync(file));
      return stats.isFile() ? hash(fs.readFileSync(file)) : undefined;
    });
    return answer ? this.#stamp(answer, stats) : [""];
  }

  #stamp(answer: string, { size, mtimeMs, ctimeMs, ino }: Stats): CachedResult {
    const tick = ctimeMs % 1000 === 0 ? TICK_MS.wholeSeconds : TICK_MS.fine;
    const isSettled = Math.max(mtimeMs, ctimeMs) + tick < this.#now;
    return isSettled ? [answer, size, mtimeMs, ctimeMs, ino] : [answer];
  }
}

/** A fingerprint of content. It guards against accidents, so a short and fast one serves. */
export function hash(content: string | Uint8Array): string {
  // Importing the module instead would load Web Crypto too, which a short run notices.
  return process.getBuiltinModule("node:crypto").hash("sha1", content, "base64url").slice(0, 16);
}

export function hashNames(names: Iterable<string>): string {
  return hash([...names].toSorted().join("/"));
}

/** `stamp` has the size, the two times and the inode from `at` on. */
export function hasStamp(stats: Stats | undefined, stamp: ArrayLike<unknown>, at: number): boolean {
  return (
    stats !== undefined &&
    stamp[at] === stats.size &&
    stamp[at + 1] === stats.mtimeMs &&
    stamp[at + 2] === stats.ctimeMs &&
    stamp[at + 3] === stats.ino
  );
}

export function statFor(query: FileQuery): Stats | undefined {
  const followsLinks = query[0] !== QueryKind.output && query[0] !== QueryKind.entry;
  return statOf(query.slice(1), followsLinks ? fs.statSync : fs.lstatSync);
}

const MAY_BE_ABSENT = { throwIfNoEntry: false } as const;

function statOf(file: string, stat = fs.statSync): Stats | undefined {
  return attempt(() => stat(file, MAY_BE_ABSENT));
}

/** The step's result, or nothing if it fails. */
export function attempt<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
