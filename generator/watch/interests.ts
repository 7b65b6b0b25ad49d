import fs from "node:fs";
import path from "node:path";
import { isPartOfBuild } from "../cache/build.js";
import { QueryKind, attempt, Disk, SOURCE_NAME, type FileQuery } from "../cache/disk.js";
import { isOutputPath } from "../emit/names.js";
import { displayPath, isWithin } from "../paths.js";
import { isStaged } from "../write/atomic.js";

/** The paths that matter to a project, going by what its last run looked at. */
export class Interests {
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
    const asked = (ask: QueryKind, about = file): boolean => disk.facts.has(ask + about);
    const hasChanged = (ask: QueryKind, about = file): boolean =>
      new Disk(disk.facts, disk.out).answer(ask + about) !== disk.facts.get(ask + about)?.[0];

    // Our own writes come back as events, and are told from others' by what the file holds.
    if (asked(QueryKind.output)) return hasChanged(QueryKind.output);
    if (asked(QueryKind.names)) return hasChanged(QueryKind.names);
    if (asked(QueryKind.content) || asked(QueryKind.kind) || asked(QueryKind.real)) return true;
    if (disk.out && isWithin(disk.out, file)) {
      // After a failed run, this may be what stood in the way.
      if (!asked(QueryKind.names, path.dirname(file))) return true;
      return isOutputPath(displayPath(disk.out, file)) && fs.existsSync(file);
    }
    if (this.#allParents().has(file)) return true;
    // A watcher may report a file in a new folder, and not the folder.
    let folder = path.dirname(file);
    while (!asked(QueryKind.sources, folder) && folder !== path.dirname(folder))
      folder = path.dirname(folder);
    return asked(QueryKind.sources, folder) && hasChanged(QueryKind.sources, folder);
  }

  mayGain(file: string): boolean {
    const isOutput = this.disk?.out && isWithin(this.disk.out, file);
    return SOURCE_NAME.test(file) && !isOutput && !this.#isScratch(file);
  }

  trees(): string[] {
    const listed = this.#questions().filter(
      ([ask]) => ask === QueryKind.sources || ask === QueryKind.names,
    );
    const folders = [path.dirname(this.configFile), ...listed.map((each) => each.slice(1))];
    const tops: string[] = [];
    const isCovered = (file: string): boolean => tops.some((top) => isWithin(top, file));
    for (const folder of folders.toSorted()) if (!isCovered(folder)) tops.push(folder);
    const files = this.#questions()
      .filter(
        (question) => question[0] === QueryKind.content && this.disk?.facts.get(question)?.[0],
      )
      .map((question) => question.slice(1));
    return [...tops, ...files.filter((file) => !isCovered(file))];
  }

  folders(): string[] {
    const isFolder = (folder: string): unknown => attempt(() => fs.statSync(folder).isDirectory());
    return [...this.#allParents()].filter(isFolder);
  }

  #questions(): FileQuery[] {
    return [...(this.disk?.facts.keys() ?? [])].filter((each) => !isPartOfBuild(each.slice(1)));
  }

  /** The folders that were listed, and all that lie above anything that was looked for. */
  #allParents(): Set<string> {
    if (this.#parents) return this.#parents;
    const parents = new Set<string>();
    for (const question of [QueryKind.content + this.configFile, ...this.#questions()]) {
      const isListing = question[0] === QueryKind.sources || question[0] === QueryKind.names;
      let folder = isListing ? question.slice(1) : path.dirname(question.slice(1));
      for (; !parents.has(folder); folder = path.dirname(folder)) parents.add(folder);
    }
    return (this.#parents = parents);
  }

  #isScratch(file: string): boolean {
    return isStaged(path.basename(file)) || isWithin(this.cache, file);
  }
}
