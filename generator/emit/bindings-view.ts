import type { ClassModel, ValueTypeModel } from "../model/model.js";
import { copy } from "./copy.js";
import { fieldView, propertyView, type FieldView } from "./field-view.js";
import { fromData } from "./from-data.js";
import { camelCase, type Scope } from "./scope.js";
import { Shared, type ConstantView, type FieldContext } from "./shared.js";
import { constants, literal, present } from "./syntax.js";
import { toData } from "./to-data.js";

/** What the `serializer` template needs, for a class or an object type. */
interface SerializerView {
  markers: string[];
  fields: FieldView[];
  toDataParameters: string;
  copyParameters: string;
}

interface ObjectView extends SerializerView {
  name: string;
  table: string;
}

interface SharedView {
  choices: ConstantView[];
  objects: ObjectView[];
  unions: ConstantView[];
}

export interface ClassView extends SerializerView, SharedView {
  settings: { key: string; value: string }[];
  concrete: boolean;
  getParameters: string;
}

export interface ValueView extends SharedView {
  id: string;
  type: string;
  toData: string;
  fromData: string;
  copyParameters: string;
  copy: string;
}

/** Parameters that a body does not use are left out, for projects with `noUnusedParameters`. */
function serializerView(markers: string[], fields: FieldView[]): SerializerView {
  const [some, usesId] = [fields.length > 0, markers.length > 1];
  const copier = fields.some((field) => field.usesCopier) ? ", c" : "";
  return {
    markers,
    fields,
    toDataParameters: some ? "self, w" : usesId ? "_, w" : "",
    copyParameters: `from, to${copier}`,
  };
}

/** Call it last: it makes the lines of every object type that has been named, and that they name. */
function sharedView(shared: Shared): SharedView {
  const { scope, models } = shared;
  const objects: ObjectView[] = [];
  for (const [model, name] of shared.objects) {
    const table = scope.declare(`${name}Fields`);
    const fields = models[model]!.properties.map((each) =>
      propertyView(each, { name, table }, shared),
    );
    objects.push({ name, table, ...serializerView([], fields) });
    for (const used of ["describe", "defineObject", "Codec"] as const) scope.codegen(used);
  }
  return { choices: shared.choices, objects, unions: shared.unions };
}

export function classView(model: ClassModel, scope: Scope): ClassView {
  const { id, kind, label, requestType, was, retired, bases, afterLoad, construct } = model;
  const name = scope.importSource(model.export, model.name);
  const concrete = construct !== "abstract";
  const shared = new Shared(scope, model.objects);
  const fields = concrete ? model.fields.map((field) => fieldView(field, shared)) : [];
  scope.codegen("defineClass");
  scope.codegen("Binding");
  if (fields.length > 0) for (const used of ["describe", "parameter"] as const) scope.codegen(used);

  const settings = present({
    ...constants({ id, kind }),
    class: `() => ${name}`,
    create: { new: `() => new ${name}()`, create: `() => ${name}.create()`, abstract: "" }[
      construct
    ],
    ...constants({ label, requestType, bases, was, retired }),
    ...constants({ version: model.version > 1 && model.version, afterLoad: concrete && afterLoad }),
  });
  const markers = [...(kind === "struct" ? [] : ["$id: w.id"]), `$type: ${literal(id)}`];
  return {
    settings: settings.map(([key, value]) => ({ key, value })),
    concrete,
    getParameters: fields.some((field) => field.value.startsWith("c.")) ? "self, c" : "self",
    ...serializerView(markers, fields),
    ...sharedView(shared),
  };
}

export function valueView(model: ValueTypeModel, scope: Scope): ValueView {
  const wanted = model.export.name === "default" ? camelCase(model.name) : model.export.name;
  const type = scope.importSource(model.export, wanted);
  const shared = new Shared(scope, model.objects);
  const context: FieldContext = { shared, hint: `${model.name} stored`, references: "reference" };
  const copied = copy(model.stored, "stored", context);
  scope.codegen("defineValue");
  scope.codegen("Binding");
  return {
    id: literal(model.id),
    type,
    toData: toData(model.stored, "stored", context),
    fromData: fromData(model.stored, context),
    copyParameters: copied ? "stored, c" : "stored",
    copy: copied ?? "stored",
    ...sharedView(shared),
  };
}
