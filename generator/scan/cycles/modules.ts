import path from "node:path";
import type { ts } from "@ts-morph/common";
import type { Site } from "../../diagnostics/diagnostic.js";
import { absolutePath } from "../../paths.js";
import type { Project } from "../../project.js";
import type { SourceState } from "../incremental/state.js";
import { EVERYTHING } from "../syntax/links.js";

/** One of the project's modules, or a generated index, as the game loads it. */
export interface Module {
  file: string;
  /** In the order in which it loads them. */
  imports: Module[];
  /** The specifiers of the packages that it loads. */
  packages: string[];
  /** The globals that it reads while it loads. */
  globals: string[];
  /** See `Loading.activity`. */
  activity: number;
  /** What must have finished loading before this module's own code runs. */
  needs(): Need[];
}

export interface Need {
  module: Module;
  name: string;
  site: Site;
}

export interface Modules {
  /** By absolute path. */
  sources: Map<string, Module>;
  /** The two generated indexes. What they import is left to the caller. */
  registry: Module;
  widgets: Module;
}

/** The imports among the project's own files that are left when the game runs. */
export function linkModules(
  project: Project,
  states: SourceState[],
  options: ts.CompilerOptions,
): Modules {
  const [registry, widgets] = ["index", "editor/index"].map((name): Module => {
    const file = path.join(project.out, `${name}.${project.language}`);
    return { file, imports: [], packages: [], globals: [], activity: 0, needs: () => [] };
  }) as [Module, Module];
  const sources = new Map<string, Module>();
  const stateOf = new Map<Module, SourceState>();
  for (const state of states.filter(({ file }) => !/\.d\.[cm]?ts$/.test(file))) {
    const { declarations, loading } = state.summary;
    const module: Module = {
      file: absolutePath(state.file),
      imports: [],
      packages: [],
      globals: loading.names.filter((name) => !declarations.some(([own]) => own === name)),
      activity: loading.activity,
      needs: () => needsOf(state),
    };
    sources.set(module.file, module);
    stateOf.set(module, state);
  }

  function resolve({ file, imports }: SourceState, specifier: string): Module | undefined {
    const target = imports.find((each) => each.specifier === specifier)?.target;
    if (target !== undefined) return sources.get(absolutePath(target));
    // The scan skips the output folder, so its imports are unresolved. An alias ends in the
    // folder's name.
    const named = specifier.startsWith(".") ? path.resolve(file, "..", specifier) : specifier;
    const folder = named.replace(/[\\/]index(?:\.[jt]s)?$/, "").replaceAll("\\", "/");
    const [last, parent] = folder.split(/[/@#~]/).toReversed();
    const out = path.basename(project.out);
    return last === out ? registry : last === "editor" && parent === out ? widgets : undefined;
  }

  /** The module that declares an export, behind any re-exports. `undefined` if it is hoisted. */
  function declarerOf(
    module: Module | undefined,
    name: string,
    seen = new Set<Module>(),
  ): Module | undefined {
    const state = module && stateOf.get(module);
    if (!state) return module;
    if (seen.has(module)) return undefined;
    seen.add(module);
    const { exports, imports, stars, loading } = state.summary;
    const local = exports.find(([exported]) => exported === name)?.[1];
    if (local === undefined) {
      return stars.map((star) => declarerOf(resolve(state, star), name, seen)).find(Boolean);
    }
    const [, specifier, original] = imports.find(([imported]) => imported === local) ?? [];
    if (specifier !== undefined) return declarerOf(resolve(state, specifier), original!, seen);
    return loading.hoisted.includes(local) ? undefined : module;
  }

  function needsOf(state: SourceState): Need[] {
    return state.summary.loading.reads.flatMap(([name, member, line, column]) => {
      const [, specifier, exported] = state.summary.imports.find(([local]) => local === name)!;
      const isNamespace = exported === EVERYTHING;
      const module = declarerOf(resolve(state, specifier), isNamespace ? member : exported);
      const file = path.resolve(state.file);
      const site = { file, line, column, endLine: line, endColumn: column + name.length };
      return module ? { module, name: isNamespace ? `${name}.${member}` : name, site } : [];
    });
  }

  const keepsAll =
    options.verbatimModuleSyntax ||
    options["preserveValueImports"] ||
    options["importsNotUsedAsValues"];
  for (const [module, state] of stateOf) {
    for (const [specifier, isErasable] of state.summary.loading.requests) {
      if (isErasable && !keepsAll) continue;
      const target = resolve(state, specifier);
      if (target) module.imports.push(target);
      else if (!specifier.startsWith(".")) module.packages.push(specifier);
    }
  }
  return { sources, registry, widgets };
}
