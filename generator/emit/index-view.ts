import type { Model } from "../model/model.js";
import type { FirstImports } from "../project.js";
import { compareText } from "../text.js";
import type { Needs } from "./features.js";
import { bindingsPath, cvarsPath, historyPath, indexPath, localId, widgetsPath } from "./names.js";
import { camelCase, CODEGEN, type Scope } from "./scope.js";
import { literal } from "./syntax.js";

/** What the indexes show of a model. `ids` are those of the types that have generated files. */
export type Indexed = Pick<Model, "uses" | "handWritten" | "retired"> &
  Needs & {
    ids: string[];
    hasCvars: boolean;
    hasHistory: boolean;
    firstImports: FirstImports;
  };

export function indexView(model: Indexed, scope: Scope): object {
  for (const first of model.firstImports.registry) scope.importFirst(first);
  scope.codegen("defineRegistry");
  const needs = model.features.map((feature) => scope.codegen(feature));
  scope.codegen("Registry");
  if (model.hasCvars) scope.importOutput(cvarsPath(scope.language), "cvars", "cvars");
  if (model.hasHistory) scope.importOutput(historyPath(scope.language), "history", "history");
  // A command also loads the values that a class used to have.
  const builtIns = scope.isInMemory ? undefined : model.builtIns;
  const uses = builtIns
    ? []
    : model.uses.map((used) => importPackage(used.bindings, "registry", scope));
  const types = [
    ...(builtIns ?? []).map((name) => scope.import(CODEGEN, name, name)),
    ...importEach(model, scope, bindingsPath, "binding"),
    ...model.handWritten.map((type) => scope.importSource(type.export, camelCase(type.id))),
  ];
  const retired = model.retired.length > 0 ? literal(model.retired) : "";
  const { hasCvars: cvars, hasHistory: history } = model;
  return { contract: model.contract, needs, uses, retired, cvars, history, types };
}

export function editorIndexView(model: Indexed, scope: Scope): object {
  for (const first of model.firstImports.widgets) scope.importFirst(first);
  scope.importRegistry(indexPath(scope.language));
  scope.codegen("joinWidgets");
  scope.codegen("Widgets");
  return {
    uses: model.uses.map((used) => importPackage(used.widgets, "widgets", scope)),
    types: importEach(model, scope, widgetsPath, "widgets"),
  };
}

/** Names the import after its module: `reflectoryThree`, for "reflectory/three/bindings". */
function importPackage(specifier: string, name: string, scope: Scope): string {
  const module = specifier.replace(/\/(?:bindings|widgets)$/, "").replace(/^\W+/, "");
  return scope.import(specifier, name, camelCase(module), camelCase(`${module} package`));
}

/** Imports `name` from each type's generated file, and gives the local names. */
function importEach(
  { ids }: Indexed,
  scope: Scope,
  pathOf: typeof bindingsPath,
  name: string,
): string[] {
  return ids.toSorted(compareText).map((id) => {
    const own = localId(id);
    const spelled = own.replaceAll(".", "_").replaceAll("-", "$");
    const names = [camelCase(own), camelCase(`${own} ${name}`), spelled];
    return scope.importOutput(pathOf(id, scope.language), name, ...names);
  });
}
