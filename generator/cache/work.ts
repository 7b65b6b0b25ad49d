import { hashOfSubject, type OutputState } from "../outputs.js";
import type { ScanState, SourceState } from "../scan/incremental/state.js";
import type { Store } from "./store.js";

/** The intermediate results that a run keeps for the next. */
export interface Work {
  build: string;
  scan?: ScanState | undefined;
  outputs?: OutputState | undefined;
  /** The plugins that Prettier last resolved, also if the run then failed. */
  plugins?: string[];
}

/** The scans of all files, which are most of the cache. They are written only now and then. */
interface Base {
  id: string;
  sources: StoredSource[];
}

/** A file's scan, with the hash of each of its classes. */
type StoredSource = [source: SourceState, hashes: string[]];

interface StoredWork extends Omit<Work, "scan"> {
  scan: Omit<ScanState, "sources"> | undefined;
  baseId: string;
  /** Each file's place in the base, or its scan if that is newer. */
  sources: (number | StoredSource)[];
}

/** The base is written anew when more than this share of the files have newer scans. */
const MOST_NEWER = 0.1;

/** A project's work in its cache. After an edit, it writes little more than the scans that changed. */
export class WorkCache {
  #baseId = "";
  #places = new Map<SourceState, number>();

  constructor(private readonly store: Store) {}

  /** The cache's work if this build did it, and otherwise none. */
  read(build: string): Work {
    const stored = this.store.read<StoredWork>("work");
    const base = stored?.build === build ? this.store.read<Base>("scans") : undefined;
    if (!stored || !base || base.id !== stored.baseId) return { build };
    this.#adopt(base);
    const sources = stored.sources.map((each) => {
      const [source, hashes] = typeof each === "number" ? base.sources[each]! : each;
      source.scan?.classes.forEach((type, at) => hashOfSubject(type, hashes[at]));
      return source;
    });
    const { scan, outputs, plugins = [] } = stored;
    return { build, scan: scan && { ...scan, sources }, outputs, plugins };
  }

  write({ scan, ...rest }: Work): void {
    const { sources = [], ...others } = scan ?? {};
    const newer = sources.filter((source) => !this.#places.has(source));
    // Another run may have replaced the base since, or somebody may have deleted it.
    const hasBase = this.#baseId !== "" && this.store.isAsLastSeen("scans");
    if (!hasBase || newer.length > sources.length * MOST_NEWER) {
      const base = { id: `${Date.now()} ${Math.random()}`, sources: sources.map(withHashes) };
      this.store.write("scans", base);
      this.#adopt(base);
    }
    this.store.write("work", {
      ...rest,
      scan: scan && (others as StoredWork["scan"]),
      baseId: this.#baseId,
      sources: sources.map((source) => this.#places.get(source) ?? withHashes(source)),
    } satisfies StoredWork);
  }

  #adopt({ id, sources }: Base): void {
    this.#baseId = id;
    this.#places = new Map(sources.map(([source], at) => [source, at]));
  }
}

function withHashes(source: SourceState): StoredSource {
  return [source, source.scan?.classes.map((type) => hashOfSubject(type)) ?? []];
}
