import path from "node:path";
import { Project as MorphProject, ts } from "ts-morph";
import { isWithin, realPath } from "../../paths.js";
import type { Project } from "../../project.js";
import { memo } from "../collections.js";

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
};

/** ts-morph carries the default libraries in memory, and serves them from this folder. */
const LIBRARY_FOLDER = "/node_modules/typescript/lib";
let libraries: ts.ModuleResolutionHost | undefined;

/** Parsed libraries and packages outlive a scan: they are most of its text, and seldom change. */
const parsed = new Map<string, { settings: string; file: ts.SourceFile }>();

/** Builds a program in which the output folder does not exist. */
export function compile(project: Project, roots: string[], given: ts.CompilerOptions): Compilation {
  const options = { ...given, ...FORCED };
  const outputs = [project.out, realPath(project.out)];
  const isOutput = (file: string): boolean => outputs.some((out) => isWithin(out, file));
  const imports = new Map<string, Import[]>();
  const canonical = (file: string): string =>
    ts.sys.useCaseSensitiveFileNames ? file : file.toLowerCase();
  const resolutions = ts.createModuleResolutionCache(project.root, canonical, options);

  const host: ts.CompilerHost = {
    fileExists: (file) => ts.sys.fileExists(file) && !isOutput(file),
    readFile: (file) => (isOutput(file) ? undefined : readText(file)),
    directoryExists: ts.sys.directoryExists,
    getDirectories: ts.sys.getDirectories,
    realpath: (file) => ts.sys.realpath?.(file) ?? file,
    writeFile() {},
    getCurrentDirectory: () => project.root,
    getCanonicalFileName: canonical,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getNewLine: () => "\n",
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/${ts.getDefaultLibFileName(options)}`,
    getModuleResolutionCache: () => resolutions,
    // Doc comments are read from the text, so only JavaScript's types need them parsed.
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
    getSourceFile(name, version) {
      const text = host.readFile(name);
      return text === undefined ? undefined : parse(name, text, version, options);
    },
    resolveModuleNameLiterals(literals, importer, redirect, _options, file) {
      return literals.map((literal) => {
        const mode = ts.getModeForUsageLocation(file, literal, options);
        const { text } = literal;
        const result = ts.resolveModuleName(
          text,
          importer,
          options,
          host,
          resolutions,
          redirect,
          mode,
        );
        const target = result.resolvedModule?.resolvedFileName;
        memo(imports, file.fileName, () => []).push({ specifier: text, target });
        return result;
      });
    },
  };
  return { program: ts.createProgram(roots, options, host), imports };
}

export function isInstalled(file: string): boolean {
  return file.split(/[\\/]/).includes("node_modules");
}

function readText(file: string): string | undefined {
  if (path.posix.dirname(file) !== LIBRARY_FOLDER) return ts.sys.readFile(file);
  libraries ??= new MorphProject({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  return libraries.fileExists(file) ? libraries.readFile(file) : undefined;
}

function parse(
  name: string,
  text: string,
  version: ts.ScriptTarget | ts.CreateSourceFileOptions,
  options: ts.CompilerOptions,
): ts.SourceFile {
  if (!/\.d\.[cm]?ts$/.test(name)) return ts.createSourceFile(name, text, version);
  const settings = JSON.stringify([version, options.module, options.moduleDetection]);
  const known = parsed.get(name);
  if (known?.settings === settings && known.file.text === text) return known.file;
  const file = ts.createSourceFile(name, text, version);
  parsed.set(name, { settings, file });
  return file;
}
