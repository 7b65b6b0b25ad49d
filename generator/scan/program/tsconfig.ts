import path from "node:path";
import { ts } from "@ts-morph/common";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { displayPath, isWithin, withParents } from "../../paths.js";
import type { ImportExtension, Project } from "../../project.js";
import { compareText } from "../../text.js";
import { messageOf, siteOfDiagnostic } from "../syntax/site.js";
import type { Files } from "./files.js";

export interface Settings {
  /** The tsconfig that was used, which is a referenced one where the root only lists references. */
  file: string;
  options: ts.CompilerOptions;
  /** Sorted, and without the output folder. */
  fileNames: string[];
  /** The projects that it refers to, at any distance. Their files' imports follow their own options. */
  references: Pick<Settings, "options" | "fileNames">[];
}

/** One tsconfig, with the paths of those that it refers to. */
type Config = Omit<Settings, "references"> & { referred: string[] };

/** Options that change what a type resolves to. The others may be newer than our compiler. */
const DECISIVE =
  /'(?:--)?(?:paths|baseUrl|rootDirs|module|moduleResolution|customConditions|lib|target|types|typeRoots|allowJs|compilerOptions|extends|files|include|exclude|references)'/;
const NO_INPUTS = new Set([18002, 18003]);
export const MISSING_BASE = new Set([5083, 6053]);
const UNKNOWN_VALUE = 6046;
const BAD_OPTION = new Set([5023, 5024, 5025, 6046, 6266, 17010, 17018, 18009, 5078, 5079]);
const SETTING = 'Set "tsconfig" in reflectory.config.json';

export function readSettings(
  project: Project,
  files: Files,
  diagnostics: Diagnostic[],
): Settings | undefined {
  const seen = new Set<string>();
  /** The configuration at `file` if it has sources, or else those that it refers to. */
  const readTree = (file: string): Config[] => {
    if (seen.has(file)) return [];
    seen.add(file);
    const config = readConfig(project, files, file, diagnostics);
    if (!config) return [];
    return config.fileNames.length > 0 ? [config] : config.referred.flatMap(readTree);
  };
  const found = readTree(project.tsconfig);
  if (diagnostics.length > 0) return undefined;
  const shown = displayPath(project.root, project.tsconfig);
  const marked =
    found.length > 1 ? found.filter((each) => usesMarkers(project, each, files)) : found;
  if (marked.length > 1) {
    const names = marked.map(({ file }) => displayPath(project.root, file));
    const message = `${shown} only refers to other projects, and several have marked classes: ${names.join(", ")}`;
    const remedy = `${SETTING} to the game's, as in { "tsconfig": "${names[0]}" }.`;
    diagnostics.push(diagnose("severalProjects", { message, remedy }));
    return undefined;
  }
  const chosen = marked[0] ?? found[0];
  if (!chosen) {
    const message = `${shown} selects no source file outside the output folder`;
    const remedy = `Correct its "include" or "files", as in "include": ["src"]. ${SETTING} if the game has another tsconfig.`;
    diagnostics.push(diagnose("noInputFiles", { message, remedy }));
    return undefined;
  }
  const { file, options, fileNames, referred } = chosen;
  // Before TypeScript 6, which is the one that scans, every package in @types counted unless named.
  if (!options.types && isCompilerOlder(files, file)) options.types = ["*"];
  return { file, options, fileNames, references: referencesOf(project, files, referred) };
}

function isCompilerOlder(files: Files, tsconfig: string): boolean {
  const manifest = withParents(path.dirname(tsconfig))
    .map((folder) => path.join(folder, "node_modules/typescript/package.json"))
    .find(files.fileExists);
  return manifest !== undefined && /"version":\s*"[0-5]\./.test(files.readFile(manifest) ?? "");
}

/** The game may use nothing of a project that it refers to, so that one's faults stop nothing. */
function referencesOf(project: Project, files: Files, direct: string[]): Settings["references"] {
  const found: Settings["references"] = [];
  const pending = new Set(direct);
  for (const file of pending) {
    const config = readConfig(project, files, file, []);
    if (config) found.push({ options: config.options, fileNames: config.fileNames });
    config?.referred.forEach((further) => pending.add(further));
  }
  return found;
}

/** The configured extension, or else one that resolves however these options' output is run. */
export function importExtensionOf(project: Project, options: ts.CompilerOptions): ImportExtension {
  if (project.importExtension !== undefined) return project.importExtension;
  if (options.allowImportingTsExtensions || options.rewriteRelativeImportExtensions) return ".ts";
  // Generated JavaScript is a module that runs as it is, whatever the compiler would make of it.
  return options.module === ts.ModuleKind.CommonJS && project.language === "ts" ? "" : ".js";
}

function readConfig(
  project: Project,
  files: Files,
  file: string,
  diagnostics: Diagnostic[],
): Config | undefined {
  const shown = displayPath(project.root, file);
  const text = files.readFile(file);
  if (text === undefined) {
    const isRoot = file === project.tsconfig;
    diagnostics.push(
      diagnose("missingTsconfig", {
        message: `${shown} ${files.fileExists(file) ? "cannot be read" : "does not exist"}`,
        remedy: isRoot
          ? `Run Reflectory in the folder of the game's tsconfig.json, or create one with \`npx tsc --init\`. ${SETTING} if it is elsewhere.`
          : `Correct the "references" that name it. ${SETTING} to read the game's tsconfig directly.`,
      }),
    );
    return undefined;
  }

  const name = file.replaceAll(path.sep, "/");
  const json = ts.parseJsonText(name, text);
  const parsed = ts.parseJsonSourceFileConfigFileContent(json, files, path.dirname(file), {}, name);
  const errors = ts
    .getConfigFileParsingDiagnostics(parsed)
    .filter((error) => matters(error) && !acceptNewerEdition(error, parsed.options));
  const rootPrefix = `${project.root.replaceAll(path.sep, "/")}/`;
  // After a slip in the JSON itself, the rest is noise.
  for (const error of errors.some(isMalformed) ? errors.slice(0, 1) : errors) {
    diagnostics.push(
      diagnose("brokenTsconfig", {
        message: `${shown} is not valid: ${messageOf(error).replaceAll(rootPrefix, "")}`,
        remedy: MISSING_BASE.has(error.code)
          ? 'Correct the path in "extends", or install the package that it names.'
          : `Correct it, until \`npx tsc --showConfig -p ${shown}\` accepts it.`,
        site: siteOfDiagnostic(error),
      }),
    );
  }

  const fileNames = parsed.fileNames.filter((source) => !isWithin(project.out, source));
  const referred = (parsed.projectReferences ?? []).map((reference) =>
    path.resolve(ts.resolveProjectReferencePath(reference)),
  );
  return { file, options: parsed.options, fileNames: fileNames.toSorted(compareText), referred };
}

/** Takes an edition that our compiler has not heard of, such as `"target": "es2026"`, for its newest. */
function acceptNewerEdition(error: ts.Diagnostic, options: ts.CompilerOptions): boolean {
  const { code, file, start = 0, length = 0 } = error;
  const value = code === UNKNOWN_VALUE ? file?.text.slice(start, start + length) : undefined;
  if (!/^"(?:es(?:20[2-9]\d|next)(?:\.[\w.]+)?|node[2-9]\d)"$/i.test(value ?? "")) return false;
  const option = /'--(\w+)'/.exec(messageOf(error))?.[1];
  if (option === "target") options.target ??= ts.ScriptTarget.ESNext;
  else if (option === "lib") options.lib = [...(options.lib ?? []), "lib.esnext.d.ts"];
  else if (option !== "module") return false;
  else options.module ??= /node/i.test(value!) ? ts.ModuleKind.NodeNext : ts.ModuleKind.ESNext;
  return true;
}

function matters(error: ts.Diagnostic): boolean {
  if (NO_INPUTS.has(error.code)) return false;
  return !BAD_OPTION.has(error.code) || DECISIVE.test(messageOf(error));
}

function isMalformed(error: ts.Diagnostic): boolean {
  return error.code < 2000;
}

/** A guess from the text, good enough to tell a game from its build scripts and its tests. */
function usesMarkers(project: Project, { fileNames }: Config, files: Files): boolean {
  const has = (pattern: RegExp): boolean =>
    fileNames.some((file) => pattern.test(files.readFile(file) ?? ""));
  if (project.commentMarkers && has(/\*.*@(?:persistent|cvar)\b/)) return true;
  return has(/["']reflectory["']/) && has(/(?:^|[;{]|export)\s*@\w/m);
}
