import path from "node:path";
import { matchFiles, type ts } from "@ts-morph/common";
import { QueryKind, type Disk, type FileQuery } from "../../cache/disk.js";
import { decodeText } from "../../text.js";

/** The scan's only way to the disk, so that `answers` holds everything that it depended on. */
export interface Files extends ts.ParseConfigHost {
  answers: Map<FileQuery, string>;
  ask(kind: QueryKind, file: string): string;
  directoryExists(folder: string): boolean;
  getDirectories(folder: string): string[];
  realpath(file: string): string;
}

export function observeFiles(disk: Disk, useCaseSensitiveFileNames: boolean): Files {
  const answers = new Map<FileQuery, string>();
  const ask = (kind: QueryKind, file: string): string => {
    const query = queryOf(kind, file);
    const answer = disk.answer(query);
    answers.set(query, answer);
    return answer;
  };
  const list = (folder: string): { files: string[]; directories: string[] } => {
    const entries = disk.sources(path.resolve(folder));
    ask(QueryKind.sources, folder);
    return entries;
  };
  const realpath = (file: string): string => ask(QueryKind.real, file) || file;
  const directoryExists = (folder: string): boolean => ask(QueryKind.kind, folder) === "folder";
  return {
    answers,
    ask,
    useCaseSensitiveFileNames,
    realpath,
    fileExists: (file) => ask(QueryKind.kind, file) === "file",
    directoryExists,
    getDirectories: (folder) => list(folder).directories,
    readFile(file) {
      const bytes = disk.read(path.resolve(file));
      ask(QueryKind.content, file);
      return bytes && decodeText(bytes);
    },
    // Unlike `ts.sys.readDirectory`, `matchFiles` lets us record the folders that it lists.
    readDirectory: (folder, extensions, excludes, includes, depth) =>
      matchFiles(
        folder,
        extensions,
        excludes ?? [],
        includes,
        useCaseSensitiveFileNames,
        folder,
        depth,
        list,
        realpath,
        directoryExists,
      ),
  };
}

/** The compiler's paths have forward slashes on every system, and some end in one. */
export function queryOf(kind: QueryKind, file: string): FileQuery {
  return kind + (path.sep === "/" && !/\/\.|\/$/.test(file) ? file : path.resolve(file));
}
