import type { Lock } from "../lock/lock.js";
import type { ClassModel, Model } from "../model/model.js";
import type { FirstImports, Language } from "../project.js";
import { classView, valueView } from "./bindings-view.js";
import { cvarsView } from "./cvars-view.js";
import { needsOf } from "./features.js";
import { hasUnions, historyOf } from "./history-spec.js";
import { historyView } from "./history-view.js";
import { editorIndexView, indexView, type Indexed } from "./index-view.js";
import {
  bindingsPath,
  cvarsPath,
  editorIndexPath,
  HEADER,
  historyPath,
  indexPath,
  migrationsPath,
  MODEL,
  widgetsPath,
} from "./names.js";
import { Scope, type EmitOptions } from "./scope.js";
import { sharedFilesOf } from "./shared-files.js";
import { findSharedTypes } from "./shared-types.js";
import { sharedView } from "./shared-view.js";
import { stepTypesView } from "./step-types.js";
import { render } from "./templates.js";
import { classWidgetsView, valueWidgetsView } from "./widgets-view.js";

export interface OutputFile {
  /** Relative to the output folder, with forward slashes. */
  path: string;
  text: string;
}

/** A generated file that is yet to be rendered. */
export interface Recipe {
  path: string;
  /** Plain JSON. The text, which is not yet formatted, depends on this and the options alone. */
  subject: object;
  render(options: EmitOptions): string;
}

/** Every generated file, not yet formatted. The result depends on the arguments alone. */
export function emit(
  model: Model,
  options: EmitOptions,
  firstImports?: FirstImports,
  lock?: Lock,
): OutputFile[] {
  return recipesOf(model, options.language, firstImports, lock)
    .filter(({ path }) => options.purpose !== "samples" || !path.startsWith("editor/"))
    .map((each) => ({ path: each.path, text: each.render(options) }));
}

export function recipesOf(
  model: Model,
  language: Language,
  firstImports: FirstImports = { registry: [], widgets: [] },
  lock?: Lock,
): Recipe[] {
  const { uses, handWritten, retired } = model;
  const { users, types } = findSharedTypes(model);
  const { classes, valueTypes, cvars } = users;
  const ids = [...classes, ...valueTypes].map(({ id }) => id);
  const hasCvars = cvars !== undefined;
  const history = lock ? historyOf(model.classes, lock) : [];
  const hasHistory = history.length > 0;
  const has = { hasCvars, hasHistory, ...needsOf(model) };
  if (hasUnions(history)) has.contract = Math.max(has.contract, 4);
  const indexed: Indexed = { ids, uses, handWritten, retired, ...has, firstImports };
  const shipped = { path: MODEL, subject: model, render: () => `${JSON.stringify(model)}\n` };
  return [
    ...classes.flatMap((type) => recipesOfClass(type, language)),
    ...classes
      .filter(({ typedSteps }) => typedSteps)
      .map(({ id, name, version }) => {
        const stepped = { name, version, records: lock?.classes[id]!.steps ?? {} };
        return recipe(migrationsPath(id, language), "migrations", stepped, stepTypesView);
      }),
    ...valueTypes.flatMap((type) => [
      recipe(bindingsPath(type.id, language), "value", type, valueView),
      recipe(widgetsPath(type.id, language), "value-widgets", type, valueWidgetsView),
    ]),
    ...sharedFilesOf(types).map((file) =>
      recipe(`${file.stem}.${language}`, "shared", file, sharedView),
    ),
    ...(cvars ? [recipe(cvarsPath(language), "cvars", cvars, cvarsView)] : []),
    ...(hasHistory ? [recipe(historyPath(language), "history", history, historyView)] : []),
    recipe(indexPath(language), "index", indexed, indexView),
    recipe(editorIndexPath(language), "editor-index", indexed, editorIndexView),
    ...(model.package ? [shipped] : []),
  ];
}

export function recipesOfClass(type: ClassModel, language: Language): Recipe[] {
  return [
    recipe(bindingsPath(type.id, language), "class", type, classView),
    recipe(widgetsPath(type.id, language), "class-widgets", type, classWidgetsView),
  ];
}

function recipe<Subject extends object>(
  path: string,
  template: string,
  subject: Subject,
  viewOf: (subject: Subject, scope: Scope) => object,
): Recipe {
  return {
    path,
    subject,
    render(options) {
      const scope = new Scope(path, options);
      const view = viewOf(subject, scope);
      const isJavaScript = options.language === "js";
      return render(template, {
        ...view,
        isJavaScript,
        isInMemory: scope.isInMemory,
        onlyLoads: options.purpose === "samples",
        header: HEADER,
        imports: scope.importLines(),
      });
    },
  };
}
