// Resolves a tsconfig or a jsconfig, through `extends` and references, for `init` to adapt to.
import path from "node:path";
import { matchFiles, ts } from "@ts-morph/common";
import { Stop } from "../diagnostics/stop.js";
import { displayPath } from "../paths.js";
import { MISSING_BASE } from "./program/tsconfig.js";
import { messageOf } from "./syntax/site.js";

export interface CompilerConfig {
  file: string;
  options: ts.CompilerOptions;
  /** In lower case, such as `commonjs` or `nodenext`. */
  module: string | undefined;
  isEs5: boolean;
  /** The files that it selects, and the folders that its patterns reach into. */
  sources: string[];
  folders: string[];
  /** Whether it would select a file that is yet to be written. */
  selects(file: string): boolean;
}

/** A file's text as `init` plans it, or `undefined` if there is no such file. */
type Read = (file: string) => string | undefined;

/** A disk that holds only `file`, for the compiler to match its patterns against. */
function listingOnly(file: string): ts.ParseConfigHost["readDirectory"] {
  const list = (folder: string): { files: string[]; directories: string[] } => {
    const [first = "", ...rest] = path.relative(folder, file).split(path.sep);
    if (first === "..") return { files: [], directories: [] };
    if (rest.length > 0) return { files: [], directories: [first] };
    return { files: [first], directories: [] };
  };
  const [realpath, exists] = [(same: string) => same, () => true];
  return (folder, extensions, excludes = [], includes, depth) =>
    matchFiles(folder, extensions, excludes, includes, true, folder, depth, list, realpath, exists);
}

/**
 * The configuration at `file`, and then all that it refers to.
 * @throws {Stop} if one of them, or a base, is missing.
 */
export function readCompilerConfigs(
  file: string,
  read: Read,
  seen = new Set<string>(),
): CompilerConfig[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const name = file.replaceAll(path.sep, "/");
  const text = read(file);
  const parse = (readDirectory: ts.ParseConfigHost["readDirectory"]): ts.ParsedCommandLine => {
    const [json, host] = [ts.parseJsonText(name, text ?? ""), { ...ts.sys, readDirectory }];
    return ts.parseJsonSourceFileConfigFileContent(json, host, path.dirname(file), {}, name);
  };
  const { options, fileNames, errors, ...parsed } = parse(ts.sys.readDirectory);
  // Codes below 2000 are syntax errors in the JSON of a base.
  const error = errors.find(({ code }) => MISSING_BASE.has(code) || code < 2000);
  if (error || text === undefined) {
    const cause = error ? `has a base that cannot be read: ${messageOf(error)}` : "does not exist";
    const remedy = "Correct the path, or install the package that it names. No file was changed.";
    throw new Stop("RF812", `${displayPath(process.cwd(), file)} ${cause}`, remedy);
  }
  const config: CompilerConfig = {
    file,
    options,
    module: options.module === undefined ? undefined : ts.ModuleKind[options.module].toLowerCase(),
    isEs5: options.target !== undefined && options.target < ts.ScriptTarget.ES2015,
    sources: fileNames.map((each) => path.resolve(each)),
    folders: Object.keys(parsed.wildcardDirectories ?? {}).map((each) => path.resolve(each)),
    selects: (later) =>
      parse(listingOnly(later)).fileNames.some((each) => path.resolve(each) === later),
  };
  const referred = (parsed.projectReferences ?? []).flatMap((each) =>
    readCompilerConfigs(path.resolve(ts.resolveProjectReferencePath(each)), read, seen),
  );
  return [config, ...referred];
}
