// Whether an import cycle works can depend on which of its modules is imported first. So before the
// classes, a generated index imports the module at which the game enters each cycle.
import path from "node:path";
import type { ts } from "@ts-morph/common";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { hasCallbacks, type Model } from "../../model/model.js";
import { displayPath } from "../../paths.js";
import type { FirstImport, FirstImports, Project } from "../../project.js";
import { compareText } from "../../text.js";
import { unique } from "../collections.js";
import type { SourceState } from "../incremental/state.js";
import { linkModules, type Module } from "./modules.js";
import { findGroups, firstFailure, inOrderOf, load, type Failure } from "./simulate.js";

interface Found {
  firstImports: FirstImports;
  diagnostics: Diagnostic[];
}

/** For each index, the source files that it imports, relative to the root. */
type Indexed = Record<keyof FirstImports, string[]>;

/** The last result. Most edits change nothing about how modules load. */
let last: { key: string; states: SourceState[]; found: Found } | undefined;

export function findFirstImports(
  project: Project,
  { classes, valueTypes, handWritten, cvars = [] }: Model,
  states: SourceState[],
  options: ts.CompilerOptions,
): Found {
  const indexed: Indexed = {
    registry: [...handWritten, ...classes, ...valueTypes, ...cvars].map((type) => type.export.file),
    widgets: classes.filter(hasCallbacks).map((type) => type.export.file),
  };
  const key = JSON.stringify([project, options, indexed, states.length]);
  const isSame = last?.key === key && last.states.every((old, at) => loadsAlike(old, states[at]!));
  last = { key, states, found: isSame ? last!.found : simulate(project, indexed, states, options) };
  return last.found;
}

function loadsAlike(old: SourceState, now: SourceState): boolean {
  const textOf = ({ file, imports, summary }: SourceState): string =>
    JSON.stringify([file, imports, { ...summary, outline: "" }]);
  return old === now || textOf(old) === textOf(now);
}

function simulate(
  project: Project,
  indexed: Indexed,
  states: SourceState[],
  options: ts.CompilerOptions,
): Found {
  const { sources, registry, widgets } = linkModules(project, states, options);
  const modulesOf = (files: string[]): Module[] =>
    unique(files).flatMap((file) => sources.get(path.resolve(project.root, file)) ?? []);
  registry.imports = modulesOf(indexed.registry);
  widgets.imports = [registry, ...modulesOf(indexed.widgets)];
  const indexes = [registry, widgets];
  const firstImports = {
    registry: packagesOfGlobals(registry, sources),
    widgets: packagesOfGlobals(widgets, sources),
  };
  if (findGroups(indexes, []).every((group) => group.length === 1)) {
    return { firstImports, diagnostics: [] };
  }

  const starts = findStarts([...sources.values()], indexes);
  const gameOrder = inOrderOf("start", load(starts, new Set(indexes)));
  for (const name of ["registry", "widgets"] as const) {
    const index = { registry, widgets }[name];
    // The index may be the first module of all, or be imported while some of the game's are loading.
    const contexts = [[], modulesAround(index, starts)];
    const entries = unique(
      contexts.flatMap((each) => entriesOf(index, [...indexes, ...each], gameOrder)),
    );
    index.imports.unshift(...entries);
    firstImports[name].push(
      ...entries.map(({ file }) => ({ file: displayPath(project.root, file) })),
    );
  }
  const failure = findFailure(registry, starts[0]!);
  return { firstImports, diagnostics: failure ? [explain(project, failure, registry)] : [] };
}

/**
 * Many games import "phaser" in their main module alone, and extend the global `Phaser` elsewhere. A
 * package is taken to set a global if the game imports it, and its name begins with the global's.
 */
function packagesOfGlobals(index: Module, sources: Map<string, Module>): FirstImport[] {
  const globals = inOrderOf("start", load([index])).flatMap((module) => module.globals);
  const packages = unique([...sources.values()].flatMap((module) => module.packages));
  const shortestFirst = packages.toSorted((a, b) => a.length - b.length || compareText(a, b));
  return unique(globals)
    .toSorted(compareText)
    .flatMap((global) => {
      const name = global.toLowerCase();
      const isNamed = (each: string): boolean =>
        [name, `${name}js`].includes(each.split(/[-./]/)[0]!);
      const found = global in globalThis ? undefined : shortestFirst.find(isNamed);
      return found === undefined ? [] : { package: found, global };
    });
}

/** What goes wrong when the registry is imported first, or else when the game starts at `main`. */
function findFailure(registry: Module, main: Module): Failure | undefined {
  const [alone, inGame] = [firstFailure(load([registry])), firstFailure(load([main]))];
  // A main module may use the registry at once, though marked classes import that module.
  const isOfMain = alone?.chain.at(-1) === main || alone?.need.module === main;
  if (alone && (inGame || !isOfMain)) return alone;
  // A module that the registry imports may not be a main module, but a class that nothing imports yet.
  const isMain = !inOrderOf("start", load([registry])).includes(main);
  return isMain && inGame?.chain.includes(registry) ? inGame : undefined;
}

/** The modules that nothing else imports, the likeliest to be the game's main module first. */
function findStarts(sources: Module[], indexes: Module[]): Module[] {
  const byActivity = (a: Module, b: Module): number =>
    b.activity - a.activity || compareText(a.file, b.file);
  const imported = new Set<Module>();
  const starts = findGroups(sources, indexes).flatMap((group) => {
    const isImported = group.some((module) => imported.has(module));
    for (const module of group) for (const each of module.imports) imported.add(each);
    if (isImported) return [];
    // A main module that its own classes import is the one that does the most when it loads.
    return firstThatWorks(group.toSorted(byActivity), indexes);
  });
  const reach = new Map(starts.map((start) => [start, inOrderOf("start", load([start])).length]));
  return starts.toSorted((a, b) => reach.get(b)! - reach.get(a)! || byActivity(a, b));
}

/** The first module at which a cycle can be entered without a failure, or else the first of all. */
function firstThatWorks(modules: Module[], skipped: Module[]): Module {
  if (modules.length === 1) return modules[0]!;
  const members = new Set(modules);
  const inCycle = (module: Module): Module[] => module.imports.filter((each) => members.has(each));
  return (
    modules.find((module) => !firstFailure(load([module], new Set(skipped), inCycle))) ??
    modules[0]!
  );
}

/** The modules that are loading when the game first imports `index`. */
function modulesAround(index: Module, starts: Module[]): Module[] {
  for (const { module, stack } of load(starts)) if (module === index) return stack.slice(0, -1);
  return [];
}

/** Where to enter each cycle that `index` leads into. A cycle comes before those that import it. */
function entriesOf(index: Module, skipped: Module[], gameOrder: Module[]): Module[] {
  const groups = findGroups(index.imports, skipped);
  const groupOf = new Map(groups.flatMap((group) => group.map((module) => [module, group])));
  const importedFromOutside = new Set(index.imports);
  for (const [module, group] of groupOf) {
    for (const each of module.imports)
      if (groupOf.get(each) !== group) importedFromOutside.add(each);
  }
  return groups.toReversed().flatMap((group) => {
    if (group.length === 1 || group.every(({ activity }) => activity === 0)) return [];
    const members = gameOrder.filter((module) => groupOf.get(module) === group);
    const entry = firstThatWorks(members, skipped);
    return group.some((module) => module !== entry && importedFromOutside.has(module)) ? entry : [];
  });
}

function explain({ root }: Project, { need, chain }: Failure, registry: Module): Diagnostic {
  const show = ({ file }: Module): string => displayPath(root, file);
  const cycle = [...chain.slice(chain.indexOf(need.module)), need.module];
  const isFirst = chain[0] === registry;
  const message =
    need.module === registry
      ? `The registry cannot be imported first: \`${need.name}\` is read here while the registry is still loading`
      : isFirst
        ? `No order of imports can load this cycle: \`${need.name}\` is read here while ${show(need.module)} is still loading`
        : `The game cannot load from ${show(chain[0]!)}: \`${need.name}\` is read here while ${show(need.module)} is still loading`;
  const remedy = isFirst
    ? `Read \`${need.name}\` inside a function, or move it or this code to a module outside the cycle.`
    : `Import the registry first in ${show(chain[0]!)}, or import it only from modules that no marked class imports.`;
  return diagnose("importCycle", {
    message,
    remedy: `The cycle is ${cycle.map(show).join(" -> ")}.\n${remedy}`,
    site: need.site,
  });
}
