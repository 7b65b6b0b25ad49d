import type { Model } from "../model/model.js";
import { classView, valueView } from "./bindings-view.js";
import { editorIndexView, indexView } from "./index-view.js";
import { bindingsPath, EDITOR_INDEX, HEADER, INDEX, MODEL, widgetsPath } from "./names.js";
import { Scope, type EmitOptions } from "./scope.js";
import { render } from "./templates.js";
import { classWidgetsView, valueWidgetsView } from "./widgets-view.js";

export interface OutputFile {
  /** Relative to the output folder, with forward slashes. */
  path: string;
  text: string;
}

/** Every generated file, not yet formatted. The result depends on the arguments alone. */
export function emit(model: Model, options: EmitOptions): OutputFile[] {
  const file = <Subject>(
    path: string,
    template: string,
    subject: Subject,
    viewOf: (subject: Subject, scope: Scope) => object,
  ): OutputFile => {
    const scope = new Scope(path, options);
    const view = viewOf(subject, scope);
    return {
      path,
      text: render(template, { ...view, header: HEADER, imports: scope.importLines() }),
    };
  };
  return [
    ...model.classes.flatMap((type) => [
      file(bindingsPath(type.id), "class", type, classView),
      file(widgetsPath(type.id), "class-widgets", type, classWidgetsView),
    ]),
    ...model.valueTypes.flatMap((type) => [
      file(bindingsPath(type.id), "value", type, valueView),
      file(widgetsPath(type.id), "value-widgets", type, valueWidgetsView),
    ]),
    file(INDEX, "index", model, indexView),
    file(EDITOR_INDEX, "editor-index", model, editorIndexView),
    ...(model.package ? [{ path: MODEL, text: `${JSON.stringify(model)}\n` }] : []),
  ];
}
