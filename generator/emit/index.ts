import type { ClassModel, Model } from "../model/model.js";
import { classView, valueView } from "./bindings-view.js";
import { cvarsView } from "./cvars-view.js";
import { editorIndexView, indexView, type Indexed } from "./index-view.js";
import { bindingsPath, CVARS, EDITOR_INDEX, HEADER, INDEX, MODEL, widgetsPath } from "./names.js";
import { Scope, type EmitOptions } from "./scope.js";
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
export function emit(model: Model, options: EmitOptions): OutputFile[] {
  return recipesOf(model).map((each) => ({ path: each.path, text: each.render(options) }));
}

export function recipesOf(model: Model): Recipe[] {
  const { classes, valueTypes, uses, handWritten, retired, cvars } = model;
  const ids = [...classes, ...valueTypes].map(({ id }) => id);
  const indexed: Indexed = { ids, uses, handWritten, retired, hasCvars: cvars !== undefined };
  const shipped = { path: MODEL, subject: model, render: () => `${JSON.stringify(model)}\n` };
  return [
    ...classes.flatMap(recipesOfClass),
    ...valueTypes.flatMap((type) => [
      recipe(bindingsPath(type.id), "value", type, valueView),
      recipe(widgetsPath(type.id), "value-widgets", type, valueWidgetsView),
    ]),
    ...(cvars ? [recipe(CVARS, "cvars", cvars, cvarsView)] : []),
    recipe(INDEX, "index", indexed, indexView),
    recipe(EDITOR_INDEX, "editor-index", indexed, editorIndexView),
    ...(model.package ? [shipped] : []),
  ];
}

export function recipesOfClass(type: ClassModel): Recipe[] {
  return [
    recipe(bindingsPath(type.id), "class", type, classView),
    recipe(widgetsPath(type.id), "class-widgets", type, classWidgetsView),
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
      return render(template, { ...view, header: HEADER, imports: scope.importLines() });
    },
  };
}
