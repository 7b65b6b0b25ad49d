import { getLibFiles, libFolderInMemoryPath as LIBRARY_FOLDER, ts } from "@ts-morph/common";
import { QueryKind } from "../../cache/disk.js";
import { isWithin, realPath } from "../../paths.js";
import type { Project } from "../../project.js";
import { memo } from "../collections.js";
import type { Files } from "./files.js";
import type { Settings } from "./tsconfig.js";

export interface Import {
  specifier: string;
  /** The file that it resolved to. */
  target: string | undefined;
}

export interface Compilation {
  program: ts.Program;
  /** By the name of the importing file. */
  imports: Map<string, Import[]>;
}

/** With these, a field's type is the same whatever the user's level of strictness. */
const FORCED: ts.CompilerOptions = {
  strictNullChecks: true,
  noImplicitAny: true,
  exactOptionalPropertyTypes: false,
  noEmit: true,
  noResolve: false,
  libReplacement: false,
  // Otherwise the order of a union in a message depends on which files were scanned before.
  stableTypeOrdering: true,
};

/** The texts of the default libraries, by path. ts-morph carries them in memory. */
const LIBRARIES = new Map(
  getLibFiles().map(({ fileName, text }) => [`${LIBRARY_FOLDER}/${fileName}`, text]),
);

/** Syntax trees by file name, each with the content and the settings that it was parsed from. */
export type Parsed = Map<string, { key: string; file: ts.SourceFile }>;

/** Libraries and packages outlive a scan: they are most of its text, and seldom change. */
const declarations: Parsed = new Map();

/** By path, what stands in for a library that is left out. It still brings in those that it refers to. */
const stubs = new Map<string, string>();

/**
 * By the options that a tsconfig was read into. They are read anew unless all that a resolution has
 * looked at is unchanged, so until then its results hold.
 */
const resolutions = new WeakMap<ts.CompilerOptions, ts.ModuleResolutionCache>();

/** What resolves the imports of one project's files. */
interface Resolver {
  options: ts.CompilerOptions;
  cache: ts.ModuleResolutionCache;
}

interface Sources {
  files: Files;
  parsed: Parsed;
  /** Files to leave out. What is imported from them is unknown to the checker. */
  skipped?: ReadonlySet<string>;
}

/** Builds a program in which the output folder does not exist. */
export function compile(
  project: Project,
  roots: string[],
  { options: given, references }: Pick<Settings, "options" | "references">,
  { files, parsed, skipped }: Sources,
): Compilation {
  const options = { ...given, ...FORCED };
  const settings = JSON.stringify(given);
  const outputs = [project.out, realPath(project.out)];
  const isOutput = (file: string): boolean => outputs.some((out) => isWithin(out, file));
  const imports = new Map<string, Import[]>();
  const canonical = (file: string): string =>
    ts.sys.useCaseSensitiveFileNames ? file : file.toLowerCase();
  const resolverFor = (read: ts.CompilerOptions, own = read): Resolver => {
    const cache =
      resolutions.get(read) ?? ts.createModuleResolutionCache(project.root, canonical, own);
    resolutions.set(read, cache);
    return { options: own, cache };
  };
  const main = resolverFor(given, options);
  const resolvers = new Map<string, Resolver>();
  for (const reference of references) {
    const resolver = resolverFor(reference.options);
    for (const file of reference.fileNames) resolvers.set(file, resolver);
  }

  const host: ts.CompilerHost = {
    fileExists: (file) => !isOutput(file) && files.fileExists(file),
    readFile: (file) => (isOutput(file) ? undefined : readText(files, file)),
    directoryExists: files.directoryExists,
    getDirectories: files.getDirectories,
    realpath: files.realpath,
    writeFile() {},
    getCurrentDirectory: () => project.root,
    getCanonicalFileName: canonical,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getNewLine: () => "\n",
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/${ts.getDefaultLibFileName(options)}`,
    getModuleResolutionCache: () => main.cache,
    // Doc comments are read from the text, so only JavaScript's types need them parsed.
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
    getSourceFile(name, version) {
      if (skipped?.has(name) && isLibrary(name)) {
        const directives = (): string[] =>
          LIBRARIES.get(name)?.match(/^\/\/\/ <reference .*/gm) ?? [];
        const stub = memo(stubs, name, () => directives().join("\n"));
        return ts.createSourceFile(name, stub, version);
      }
      if (skipped?.has(name) || isOutput(name)) return undefined;
      const isDeclaration = /\.d\.[cm]?ts$/.test(name);
      const context = isDeclaration ? [options.module, options.moduleDetection] : settings;
      const keyNow = (): string => {
        const content = isLibrary(name) ? "" : files.ask(QueryKind.content, name);
        return `${content}${JSON.stringify(version)}${context}`;
      };
      const trees = isDeclaration ? declarations : parsed;
      const known = trees.get(name);
      if (known && known.key === keyNow()) return known.file;
      const text = readText(files, name);
      if (text === undefined) return undefined;
      const file = ts.createSourceFile(name, text, version);
      trees.set(name, { key: keyNow(), file });
      return file;
    },
    resolveModuleNameLiterals(literals, importer, redirect, _options, file) {
      const { options: own, cache } = resolvers.get(importer) ?? main;
      return literals.map((literal) => {
        const mode = ts.getModeForUsageLocation(file, literal, own);
        const { text } = literal;
        let result = ts.resolveModuleName(text, importer, own, host, cache, redirect, mode);
        if (!result.resolvedModule && mayIgnoreExports(own)) {
          const lenient = { ...own, resolvePackageJsonExports: false };
          result = ts.resolveModuleName(text, importer, lenient, host, undefined, redirect, mode);
        }
        const target = result.resolvedModule?.resolvedFileName;
        memo(imports, file.fileName, () => []).push({ specifier: text, target });
        return result;
      });
    },
  };
  return { program: ts.createProgram(roots, options, host), imports };
}

/** Before TypeScript 6, such a project's default resolution ignored the `exports` of packages. */
function mayIgnoreExports({ module, moduleResolution }: ts.CompilerOptions): boolean {
  return module === ts.ModuleKind.CommonJS && moduleResolution === undefined;
}

export function isInstalled(file: string): boolean {
  return file.split(/[\\/]/).includes("node_modules");
}

export function isLibrary(file: string): boolean {
  return file.startsWith(`${LIBRARY_FOLDER}/`);
}

function readText(files: Files, file: string): string | undefined {
  return isLibrary(file) ? LIBRARIES.get(file) : files.readFile(file);
}
