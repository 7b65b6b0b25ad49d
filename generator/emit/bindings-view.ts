import type { ClassModel, ValueTypeModel } from "../model/model.js";
import { constructionCode } from "./construction.js";
import { copy } from "./copy.js";
import { fieldView, isReordered, propertyView, type FieldView } from "./field-view.js";
import { camelCase, type Scope } from "./scope.js";
import { fromData, toData } from "./serializer-calls.js";
import { shapeCode } from "./shape.js";
import { Shared, type FieldContext } from "./shared.js";
import { constants, literal, present } from "./syntax.js";

/**
 * What the `serializer` template needs, for a class or an object type. Parameters that a body does
 * not use are left out, for projects with `noUnusedParameters`.
 */
function serializerView(markers: string[], fields: FieldView[]): object {
  const [some, usesId] = [fields.length > 0, markers.length > 1];
  const copier = fields.some((field) => field.usesCopier) ? ", c" : "";
  return {
    markers,
    fields,
    toDataParameters: some ? "self, w" : usesId ? "_, w" : "",
    copyParameters: `from, to${copier}`,
  };
}

/** The lines of every object type that other lines have named. Call this after making those. */
function sharedView(shared: Shared): object {
  const { scope, models } = shared;
  const objects: object[] = [];
  for (const [model, name] of shared.objects) {
    const table = scope.declare(`${name}Fields`);
    const { properties } = models[model]!;
    const reordered = isReordered(properties);
    const fields = properties.map((each, index) =>
      propertyView(each, reordered && index, { name, table }, shared),
    );
    objects.push({ name, table, ...serializerView([], fields) });
    for (const used of ["describe", "defineObject", "Codec"] as const) scope.codegen(used);
  }
  return { choices: shared.choices, objects, unions: shared.unions };
}

export function classView(model: ClassModel, scope: Scope): object {
  const { id, kind, label, requestType, was, retired, bases, afterLoad, construct } = model;
  const name = scope.importSource(model.export, model.name);
  const concrete = construct !== "abstract";
  const shared = new Shared(scope, model.objects);
  const reordered = isReordered(model.fields);
  const fields = concrete
    ? model.fields.map((field, index) => fieldView(field, reordered && index, shared))
    : [];
  scope.codegen("defineClass");
  scope.codegen("Binding");
  if (fields.length > 0) for (const used of ["describe", "parameter"] as const) scope.codegen(used);

  const settings = present({
    ...constants({ id, kind }),
    class: `() => ${name}`,
    ...(concrete && constructionCode(model, name)),
    ...constants({ label, requestType, bases, was, retired }),
    ...constants({ version: model.version > 1 && model.version, afterLoad: concrete && afterLoad }),
    ...constants({ sideEffects: concrete && model.sideEffects }),
  });
  const markers = [...(kind === "struct" ? [] : ["$id: w.id"]), `$type: ${literal(id)}`];
  return {
    settings: settings.map(([key, value]) => ({ key, value })),
    concrete,
    table: scope.table,
    getParameters: fields.some((field) => field.value.startsWith("c.")) ? "self, c" : "self",
    ...serializerView(markers, fields),
    ...sharedView(shared),
  };
}

export function valueView(model: ValueTypeModel, scope: Scope): object {
  const wanted = model.export.name === "default" ? camelCase(model.name) : model.export.name;
  const type = scope.importSource(model.export, wanted);
  const shared = new Shared(scope, model.objects);
  const context: FieldContext = { shared, hint: `${model.name} stored`, references: "reference" };
  const copied = copy(model.stored, "stored", context);
  scope.codegen("Binding");
  return {
    id: literal(model.id),
    type,
    shape: shapeCode(model.stored, context),
    toData: toData(model.stored, "stored", context),
    fromData: fromData(model.stored, context),
    copyParameters: copied ? "stored, c" : "stored",
    copy: copied ?? "stored",
    ...sharedView(shared),
  };
}
