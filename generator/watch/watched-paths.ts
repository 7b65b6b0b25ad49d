import fs from "node:fs";
import path from "node:path";
import { isPartOfBuild } from "../cache/build.js";
import { QueryKind, attempt, Disk, SOURCE_NAME, type FileQuery } from "../cache/disk.js";
import { isOutputPath } from "../emit/names.js";
import { displayPath, isWithin, withParents } from "../paths.js";
import { isStaged } from "../write/atomic.js";

/** The paths that matter to a project, going by what its last run looked at. */
export class WatchedPaths {
  #parents: Set<string> | undefined;

  constructor(
    private readonly configFile: string,
    private readonly cache: string,
    private readonly disk: Disk | undefined,
  ) {}

  has(file: string): boolean {
    const { disk } = this;
    if (this.#isScratch(file)) return false;
    if (!disk) return file === this.configFile || this.mayGain(file);
    const wasQueried = (kind: QueryKind, subject = file): boolean =>
      disk.results.has(kind + subject);
    const hasChanged = (kind: QueryKind, subject = file): boolean =>
      new Disk(disk.results, disk.out).answer(kind + subject) !==
      disk.results.get(kind + subject)?.[0];

    // Our own writes come back as events, and are told from others' by what the file holds.
    if (wasQueried(QueryKind.output)) return hasChanged(QueryKind.output);
    if (wasQueried(QueryKind.names)) return hasChanged(QueryKind.names);
    if (wasQueried(QueryKind.content) || wasQueried(QueryKind.kind) || wasQueried(QueryKind.real))
      return true;
    if (disk.out && isWithin(disk.out, file)) {
      // After a failed run, this file may be the obstacle that made it fail.
      if (!wasQueried(QueryKind.names, path.dirname(file))) return true;
      return isOutputPath(displayPath(disk.out, file)) && fs.existsSync(file);
    }
    if (this.#allParents().has(file)) return true;
    // A watcher may report a file in a new folder, and not the folder.
    const folder = withParents(path.dirname(file)).find((at) => wasQueried(QueryKind.sources, at));
    return folder !== undefined && hasChanged(QueryKind.sources, folder);
  }

  mayGain(file: string): boolean {
    const isOutput = this.disk?.out && isWithin(this.disk.out, file);
    return SOURCE_NAME.test(file) && !isOutput && !this.#isScratch(file);
  }

  trees(): string[] {
    const listed = this.#queries().filter(
      ([kind]) => kind === QueryKind.sources || kind === QueryKind.names,
    );
    const folders = [path.dirname(this.configFile), ...listed.map((each) => each.slice(1))];
    const tops: string[] = [];
    const isCovered = (file: string): boolean => tops.some((top) => isWithin(top, file));
    for (const folder of folders.toSorted()) if (!isCovered(folder)) tops.push(folder);
    const files = this.#queries()
      .filter((query) => query[0] === QueryKind.content && this.disk?.results.get(query)?.[0])
      .map((query) => query.slice(1));
    return [...tops, ...files.filter((file) => !isCovered(file))];
  }

  folders(): string[] {
    const isFolder = (folder: string): unknown => attempt(() => fs.statSync(folder).isDirectory());
    return [...this.#allParents()].filter(isFolder);
  }

  #queries(): FileQuery[] {
    return [...(this.disk?.results.keys() ?? [])].filter((each) => !isPartOfBuild(each.slice(1)));
  }

  /** The folders that were listed, and all that lie above anything that was looked for. */
  #allParents(): Set<string> {
    if (this.#parents) return this.#parents;
    const parents = new Set<string>();
    for (const query of [QueryKind.content + this.configFile, ...this.#queries()]) {
      const isListing = query[0] === QueryKind.sources || query[0] === QueryKind.names;
      let folder = isListing ? query.slice(1) : path.dirname(query.slice(1));
      for (; !parents.has(folder); folder = path.dirname(folder)) parents.add(folder);
    }
    return (this.#parents = parents);
  }

  #isScratch(file: string): boolean {
    return isStaged(path.basename(file)) || isWithin(this.cache, file);
  }
}
