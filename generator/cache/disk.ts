import type { Stats } from "node:fs";
import { hash } from "./hash.js";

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

/** An `QueryKind`, followed by an absolute path. */
export type FileQuery = string;

/** An answer, and the file's stamp if an equal stamp proves that the answer still holds. */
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
 * One run's view of the disk. It answers each question once and remembers it, so that a later run
 * can tell whether anything that this one looked at has changed.
 */
export class Disk {
  facts: Map<FileQuery, CachedResult> = new Map();
  /** Whether a file changed between two looks. What was made from it must then not be kept. */
  isTorn = false;
  #setAside: ReadonlyMap<FileQuery, CachedResult> = new Map();
  readonly #now = Date.now();

  /** `earlier` spares reading what has kept its stamp. `out` is left out of lists of sources. */
  constructor(
    private readonly earlier: ReadonlyMap<FileQuery, CachedResult> = new Map(),
    public out = "",
  ) {}

  answer(question: FileQuery): string {
    let fact = this.facts.get(question);
    if (!fact)
      this.facts.set(question, (fact = this.#setAside.get(question) ?? this.#find(question)));
    return fact[0];
  }

  /** Empties `facts`, so that it comes to hold only what is asked from now on. */
  restart(): void {
    [this.#setAside, this.facts] = [this.facts, new Map()];
  }

  hide(out: string): void {
    if (out !== this.out) [this.out, this.#setAside] = [out, new Map()];
  }

  /** Notes the answer that a write of our own has brought about. */
  expect(question: FileQuery, answer: string): void {
    if (this.facts.get(question)?.[0] !== answer) this.facts.set(question, [answer]);
  }

  read(file: string): Buffer | undefined {
    const stats = statOf(file);
    const bytes = stats?.isFile() ? attempt(() => fs.readFileSync(file)) : undefined;
    const fact: CachedResult = stats && bytes ? this.#stamp(hash(bytes), stats) : [""];
    const known = this.facts.get(QueryKind.content + file);
    if (known && known[0] !== fact[0]) this.isTorn = true;
    this.facts.set(QueryKind.content + file, fact);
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
    if ((this.facts.get(QueryKind.sources + folder)?.[0] ?? answer) !== answer) this.isTorn = true;
    this.facts.set(QueryKind.sources + folder, [answer]);
    return found;
  }

  #find(question: FileQuery): CachedResult {
    const [ask, file] = [question[0], question.slice(1)];
    if (ask === QueryKind.real) return [attempt(() => fs.realpathSync.native(file)) ?? ""];
    if (ask === QueryKind.sources) {
      this.sources(file);
      return this.facts.get(question)!;
    }
    const stats = statFor(question);
    if (!stats) return [""];
    if (ask === QueryKind.entry) return ["entry"];
    if (ask === QueryKind.kind)
      return [stats.isFile() ? "file" : stats.isDirectory() ? "folder" : ""];

    const known = this.earlier.get(question);
    if (known && hasStamp(stats, known, 1)) return known;
    const answer = attempt(() => {
      if (ask === QueryKind.names) return hashNames(fs.readdirSync(file));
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

export function statFor(question: FileQuery): Stats | undefined {
  const followsLinks = question[0] !== QueryKind.output && question[0] !== QueryKind.entry;
  return statOf(question.slice(1), followsLinks ? fs.statSync : fs.lstatSync);
}

const MAY_BE_ABSENT = { throwIfNoEntry: false } as const;

function statOf(file: string, stat = fs.statSync): Stats | undefined {
  try {
    return stat(file, MAY_BE_ABSENT);
  } catch {
    return undefined;
  }
}

/** The step's result, or nothing if it fails. */
export function attempt<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
