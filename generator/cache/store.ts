import { writeAtomically } from "../write/atomic.js";
import { attempt, hash } from "./disk.js";

const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

const CHECKSUM_LENGTH = hash("").length;

/** A project's cache files. A missing or damaged file reads as absent, and a failed write is ignored. */
export class Store {
  readonly folder: string;
  /** How the path of each file starts. */
  readonly #prefix: string;
  /** By name, the checksum of each file as it was last read or written. */
  readonly #checksums = new Map<string, string>();

  /** `configFile` tells the projects that share a folder apart. Unless named, it need not exist. */
  constructor(configFile: string, isNamed: boolean) {
    this.folder = cacheFolder(path.dirname(configFile));
    this.#prefix = path.join(this.folder, `${hash(`${isNamed}${configFile}`)}.`);
  }

  read<Value>(name: string): Value | undefined {
    const bytes = attempt(() => fs.readFileSync(this.#prefix + name));
    const content = bytes?.subarray(CHECKSUM_LENGTH);
    const checksum = bytes?.toString("latin1", 0, CHECKSUM_LENGTH);
    if (!content || checksum !== hash(content)) return undefined;
    this.#checksums.set(name, checksum);
    return attempt(() => JSON.parse(content.toString()));
  }

  write(name: string, value: unknown): void {
    const text = attempt(() => JSON.stringify(value));
    if (!text) return;
    const checksum = hash(text);
    this.#checksums.set(name, checksum);
    writeAtomically([{ file: this.#prefix + name, after: checksum + text }]);
  }

  /** Whether a file still starts with the checksum that it was last read or written with. */
  isAsLastSeen(name: string): boolean {
    const start = Buffer.alloc(CHECKSUM_LENGTH);
    const descriptor = attempt(() => fs.openSync(this.#prefix + name, "r"));
    if (descriptor === undefined) return false;
    attempt(() => fs.readSync(descriptor, start));
    fs.closeSync(descriptor);
    return start.toString("latin1") === this.#checksums.get(name);
  }
}

/** In the nearest `node_modules`, which version control ignores, or else in the user's own cache. */
function cacheFolder(root: string): string {
  for (let folder = root; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const modules = path.join(folder, "node_modules");
    if (fs.existsSync(modules)) return path.join(modules, ".cache", "reflectory");
  }
  const home = attempt(() => process.getBuiltinModule("node:os").homedir()) ?? root;
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return path.resolve(XDG_CACHE_HOME || LOCALAPPDATA || path.join(home, ".cache"), "reflectory");
}
