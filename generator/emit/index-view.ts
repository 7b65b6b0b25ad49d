import type { Model } from "../model/model.js";
import type { FirstImports } from "../project.js";
import { compareText } from "../text.js";
import type { Feature } from "./features.js";
import { bindingsPath, cvarsPath, historyPath, localId, widgetsPath } from "./names.js";
import { camelCase, type Scope } from "./scope.js";
import { literal } from "./syntax.js";

/** The version of `reflectory/codegen` that this generator's output needs. */
const CONTRACT = 3;

/** What the indexes show of a model. `ids` are those of the types that have generated files. */
export type Indexed = Pick<Model, "uses" | "handWritten" | "retired"> & {
  ids: string[];
  hasCvars: boolean;
  features: Feature[];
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
  const uses = model.uses.map((used) =>
    scope.import(used.bindings, "registry", camelCase(used.prefix)),
  );
  const types = [
    ...importEach(model, scope, bindingsPath, "binding"),
    ...model.handWritten.map((type) => scope.importSource(type.export, camelCase(type.id))),
  ];
  const retired = model.retired.length > 0 ? literal(model.retired) : "";
  const { hasCvars: cvars, hasHistory: history } = model;
  return { contract: CONTRACT, needs, uses, retired, cvars, history, types };
}

export function editorIndexView(model: Indexed, scope: Scope): object {
  for (const first of model.firstImports.widgets) scope.importFirst(first);
  scope.codegen("collectWidgets");
  scope.codegen("Widgets");
  return {
    uses: model.uses.map((used) => scope.import(used.widgets, "widgets", camelCase(used.prefix))),
    types: importEach(model, scope, widgetsPath, "widgets"),
  };
}

/** Imports `name` from each type's generated file, and gives the local names. */
function importEach(
  { ids }: Indexed,
  scope: Scope,
  pathOf: typeof bindingsPath,
  name: string,
): string[] {
  return ids
    .toSorted(compareText)
    .map((id) => scope.importOutput(pathOf(id, scope.language), name, camelCase(localId(id))));
}
