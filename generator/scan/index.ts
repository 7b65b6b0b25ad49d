import { ts } from "@ts-morph/common";
import { QueryKind, Disk } from "../cache/disk.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Model } from "../model/model.js";
import type { FirstImports, ImportExtension, Project } from "../project.js";
import { assemble, emptyModel } from "./assemble.js";
import { findFirstImports } from "./cycles/index.js";
import { checkHandWrittenModule } from "./definitions.js";
import { findAffected } from "./incremental/affected.js";
import { DOM_LIBRARY, findDomNames, mayUseDom } from "./incremental/dom.js";
import { haveSameDependencies, refreshSources } from "./incremental/layout.js";
import type { Layout, ScanState, SourceState } from "./incremental/state.js";
import { summarize } from "./incremental/summary.js";
import { Packages } from "./packages/packages.js";
import { observeFiles, queryOf, type Files } from "./program/files.js";
import { compile, isLibrary, type Compilation, type Parsed } from "./program/host.js";
import { findOwnFiles, findUnreadable, importPackage } from "./program/own-files.js";
import { importExtensionOf, readSettings, type Settings } from "./program/tsconfig.js";
import { scanSources, type OnScanned } from "./scan-sources.js";
import { createScanner } from "./scanner.js";

export { isSameCode } from "./same-code.js";

export interface ScanOptions {
  disk?: Disk;
  /** The state of an earlier scan, of any project. It saves time, and never changes the result. */
  previous?: ScanState | undefined;
  /** Where a long-lived caller keeps syntax trees between scans. */
  parsed?: Parsed;
  /** Called for each file that is scanned, perhaps more than once. */
  onScanned?: OnScanned;
}

export interface ScanResult {
  model: Model;
  /** If one of these is an error, the model must not be used. */
  diagnostics: Diagnostic[];
  importExtension: ImportExtension;
  firstImports: FirstImports;
  state?: ScanState;
}

interface Task extends ScanOptions {
  project: Project;
  disk: Disk;
  files: Files;
  parsed: Parsed;
}

/** Reads a project's sources into a checked model. It runs none of them, and never throws. */
export function scan(project: Project, options: ScanOptions = {}): ScanResult {
  const { disk = new Disk(), parsed = new Map() } = options;
  const task = { ...options, project, disk, parsed };
  const observe = (): Files => observeFiles(disk, ts.sys.useCaseSensitiveFileNames);
  let state = scanEdits({ ...task, files: observe() });
  if (!state) {
    const [files, diagnostics] = [observe(), [] as Diagnostic[]];
    const settings = readSettings(project, files, diagnostics);
    if (!settings) {
      const firstImports = { registry: [], widgets: [] };
      return { model: emptyModel(project), diagnostics, importExtension: ".js", firstImports };
    }
    state = scanProgram({ ...task, files }, settings);
  }
  const { options: compilerOptions } = state.layout.settings;
  const { model, diagnostics } = assemble(project, state);
  const cycles = findFirstImports(project, model, state.sources, compilerOptions);
  return {
    model,
    diagnostics: [...diagnostics, ...cycles.diagnostics],
    importExtension: importExtensionOf(project, compilerOptions),
    firstImports: cycles.firstImports,
    state,
  };
}

/** The models of the packages whose types a scanned project's registry has, directly or not. */
export function usedModels(
  project: Project,
  { uses }: Model,
  { layout }: ScanState,
  disk: Disk = new Disk(),
): Model[] {
  const files = observeFiles(disk, ts.sys.useCaseSensitiveFileNames);
  const packages = new Packages(project, files);
  for (const each of layout.packageImports) importPackage(packages, each);
  packages.importUses(uses, project.root);
  return [...packages.imported].map(({ model }) => model);
}

/** The fast path, for edits within files: it compiles only the files that those edits need. */
function scanEdits(task: Task): ScanState | undefined {
  const { project, previous, disk, files, parsed } = task;
  if (previous?.layout.project !== JSON.stringify(project)) return undefined;
  const { layout } = previous;
  if (layout.diagnostics.length > 0) return undefined;
  const sources = refreshSources(previous, disk, files);
  const affected = sources && findAffected(byFile(previous.sources), byFile(sources));
  if (!sources || !affected) return undefined;
  const { stale, needed } = affected;
  if (stale.size === 0 && sources.every((source, at) => source === previous.sources[at])) {
    return previous;
  }

  const own = sources.map(({ file }) => file);
  const roots = own.filter((file) => needed.has(file));
  const skipped = new Set(own.filter((file) => !needed.has(file)));
  const build = (): Compilation =>
    compile(project, [...roots, ...layout.foreign], layout.settings, { files, parsed, skipped });
  skipped.add(DOM_LIBRARY);
  let compilation = build();
  if (mayUseDom(compilation.program, layout.domNames)) {
    skipped.delete(DOM_LIBRARY);
    compilation = build();
  }
  const packages = new Packages(project, files);
  for (const each of layout.packageImports) importPackage(packages, each);
  const scanner = createScanner(project, compilation, packages, roots);
  const scanned = scanSources(scanner, sources, stale, task.onScanned);

  const isWider =
    packages.diagnostics.size > 0 ||
    scanned.sources.some((now, at) =>
      (["isGlobal", "needsAll", "needsProject"] as const).some(
        (key) => now[key] && !sources[at]![key],
      ),
    );
  if (isWider) return undefined;
  // A package's model may have been read for the first time.
  const answers = new Map([...layout.answers, ...withoutSources(files, own)]);
  const isSame = answers.size === layout.answers.length;
  return { layout: isSame ? layout : { ...layout, answers: [...answers] }, ...scanned };
}

/** Compiles the whole program. Files that no change affects still keep their earlier scans. */
function scanProgram(task: Task, settings: Settings): ScanState {
  const { project, previous, disk, files, parsed } = task;
  const ofSettings = [...files.answers];
  const modules = [project.handWritten ?? [], project.python ?? []].flat();
  const roots = [...settings.fileNames, ...modules];
  const compilation = compile(project, roots, settings, { files, parsed });
  const { program, imports } = compilation;
  const packages = new Packages(project, files);
  const { own, packageImports } = findOwnFiles(project, roots, compilation, packages);
  const scanner = createScanner(project, compilation, packages, own);
  checkHandWrittenModule(scanner);

  const names = new Set(own);
  for (const file of parsed.keys()) if (!names.has(file)) parsed.delete(file);
  const foreign = program
    .getSourceFiles()
    .map(({ fileName }) => fileName)
    .filter((file) => !names.has(file) && !isLibrary(file));
  const importedByPackages = new Set(
    foreign.flatMap((file) => imports.get(file) ?? []).map(({ target }) => target),
  );
  const before = byFile(previous?.sources ?? []);
  const sources = own.map((file): SourceState => {
    const [old, hash] = [before.get(file), disk.answer(queryOf(QueryKind.content, file))];
    const isSame = old?.hash === hash;
    const summary = isSame ? old.summary : summarize(program.getSourceFile(file)!);
    const isGlobal = importedByPackages.has(file) || (old?.isGlobal ?? false);
    const current = { file, hash, summary, isGlobal, imports: imports.get(file) ?? [] };
    return { needsAll: false, ...old, ...current };
  });
  const layout: Layout = {
    project: JSON.stringify(project),
    settings: { ...settings, fileNames: [] },
    answers: [],
    foreign,
    domNames: findDomNames(program),
    packageImports,
    diagnostics: [...findUnreadable(project, settings, compilation, files), ...scanner.diagnostics],
  };

  // A package model's diagnostics are found by whichever file first needs it, so they belong to no
  // file.
  const isComparable =
    previous?.layout.diagnostics.length === 0 &&
    haveSameDependencies(previous.layout, layout, disk);
  const stale = isComparable ? findAffected(before, byFile(sources))?.stale : undefined;
  let scanned = stale && scanSources(scanner, sources, stale, task.onScanned);
  if (!scanned || scanned.sources.some(({ isGlobal }, at) => isGlobal && !sources[at]!.isGlobal)) {
    scanner.definitions.clear();
    scanner.kinds.clear();
    for (const source of sources) source.isGlobal = importedByPackages.has(source.file);
    scanned = scanSources(scanner, sources, undefined, task.onScanned);
  }
  layout.diagnostics.unshift(...packages.diagnostics);
  layout.answers = [...new Map([...ofSettings, ...withoutSources(files, own)])];
  return { layout, ...scanned };
}

function byFile(sources: SourceState[]): Map<string, SourceState> {
  return new Map(sources.map((source) => [source.file, source]));
}

function withoutSources({ answers }: Files, own: string[]): Layout["answers"] {
  const paths = new Set(own.map((file) => queryOf(QueryKind.content, file).slice(1)));
  return [...answers].filter(
    ([query]) => query[0] === QueryKind.real || !paths.has(query.slice(1)),
  );
}
