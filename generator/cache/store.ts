import { retryWhileLocked } from "../../runtime/internal.js";
import { attempt } from "./disk.js";
import { hash } from "./hash.js";

const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

const CHECKSUM_LENGTH = hash("").length;
const ABANDONED_AFTER_MS = 10 * 60 * 1000;

/** A project's cache files. One that is missing or damaged is absent, and a failed write is ignored. */
export class Store {
  readonly folder: string;
  readonly #prefix: string;

  /** `configFile` tells the projects that share a folder apart. Unless named, it need not exist. */
  constructor(configFile: string, isNamed: boolean) {
    this.folder = cacheFolder(path.dirname(configFile));
    this.#prefix = hash(`${isNamed}${configFile}`);
  }

  read<Value>(name: string): Value | undefined {
    const bytes = this.readShared(`${this.#prefix}.${name}`);
    return bytes && attempt(() => JSON.parse(bytes.toString()));
  }

  write(name: string, value: unknown): void {
    attempt(() => this.writeShared(`${this.#prefix}.${name}`, Buffer.from(JSON.stringify(value))));
  }

  readShared(name: string): Buffer | undefined {
    const bytes = attempt(() => fs.readFileSync(path.join(this.folder, name)));
    const content = bytes?.subarray(CHECKSUM_LENGTH);
    const checksum = bytes?.toString("latin1", 0, CHECKSUM_LENGTH);
    return content && checksum === hash(content) ? content : undefined;
  }

  writeShared(name: string, content: Buffer): void {
    const temporary = path.join(this.folder, `${process.pid}-${Math.random()}.tmp`);
    try {
      fs.mkdirSync(this.folder, { recursive: true });
      fs.writeFileSync(temporary, Buffer.concat([Buffer.from(hash(content)), content]));
      retryWhileLocked(() => fs.renameSync(temporary, path.join(this.folder, name)));
      this.#removeLeftovers();
    } catch {
      attempt(() => fs.unlinkSync(temporary));
    }
  }

  #removeLeftovers(): void {
    for (const name of fs.readdirSync(this.folder)) {
      if (!name.endsWith(".tmp")) continue;
      const file = path.join(this.folder, name);
      if (Date.now() - fs.statSync(file).mtimeMs > ABANDONED_AFTER_MS) fs.unlinkSync(file);
    }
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
