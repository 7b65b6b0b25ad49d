import type { Model } from "../model/model.js";
import type { FirstImports } from "../project.js";
import { compareText } from "../text.js";
import { bindingsPath, cvarsPath, localId, widgetsPath } from "./names.js";
import { camelCase, type Scope } from "./scope.js";
import { literal } from "./syntax.js";

/** The version of `reflectory/codegen` that this generator's output needs. */
const CONTRACT = 2;

export interface IndexView {
  uses: string[];
  types: string[];
}

/** What the indexes show of a model. `ids` are those of the types that have generated files. */
export type Indexed = Pick<Model, "uses" | "handWritten" | "retired"> & {
  ids: string[];
  hasCvars: boolean;
  firstImports: FirstImports;
};

export function indexView(
  model: Indexed,
  scope: Scope,
): IndexView & { contract: number; retired: string; cvars: boolean } {
  for (const first of model.firstImports.registry) scope.importFirst(first);
  scope.codegen("createRegistry");
  scope.codegen("Registry");
  if (model.hasCvars) scope.importOutput(cvarsPath(scope.language), "cvars", "cvars");
  const uses = model.uses.map(({ bindings, prefix }) =>
    scope.import(bindings, "registry", camelCase(prefix)),
  );
  const generated = model.ids
    .toSorted(compareText)
    .map((id) =>
      scope.importOutput(bindingsPath(id, scope.language), "binding", camelCase(localId(id))),
    );
  const handWritten = model.handWritten.map((type) =>
    scope.importSource(type.export, camelCase(type.id)),
  );
  const retired = model.retired.length > 0 ? literal(model.retired) : "";
  return {
    contract: CONTRACT,
    uses,
    retired,
    cvars: model.hasCvars,
    types: [...generated, ...handWritten],
  };
}

export function editorIndexView(model: Indexed, scope: Scope): IndexView {
  for (const first of model.firstImports.widgets) scope.importFirst(first);
  scope.codegen("collectWidgets");
  scope.codegen("Widgets");
  return {
    uses: model.uses.map(({ widgets, prefix }) =>
      scope.import(widgets, "widgets", camelCase(prefix)),
    ),
    types: model.ids
      .toSorted(compareText)
      .map((id) =>
        scope.importOutput(widgetsPath(id, scope.language), "widgets", camelCase(localId(id))),
      ),
  };
}
