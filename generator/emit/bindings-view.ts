import type {
  ClassModel,
  HintsModel,
  LayerModel,
  PortModel,
  PortsModel,
  ValueTypeModel,
} from "../model/model.js";
import { constructionCode } from "./construction.js";
import { copy } from "./copy.js";
import { fieldView, isReordered, serializerView } from "./field-view.js";
import { bindingsPath, localId } from "./names.js";
import { camelCase, type Scope } from "./scope.js";
import { fromData, toData } from "./serializer-calls.js";
import { shapeCode } from "./shape.js";
import { Shared, type FieldContext } from "./shared.js";
import { call, constants, entries, literal, options, present } from "./syntax.js";

/** The start of the call that completes a class's table of fields. */
function tableCall(bases: LayerModel[] | undefined, shared: Shared): string {
  const { scope } = shared;
  if (!bases) return `${scope.codegen("describe")}(`;
  const names = bases.map((base) => {
    if (!("id" in base)) return shared.named(base.declared, "hints");
    const name = camelCase(localId(base.id));
    return scope.importOutput(
      bindingsPath(base.id, scope.language),
      "binding",
      name,
      `${name}Base`,
    );
  });
  return `${scope.codegen("inherit")}([${names.join(", ")}], `;
}

function portsCode(ports: PortsModel): string {
  const side = (list: PortModel[] | undefined): string | undefined =>
    list && entries(list.map(({ name, ...stated }) => [name, options(constants(stated)) ?? "{}"]));
  return options({ inputs: side(ports.inputs), outputs: side(ports.outputs) })!;
}

export function classView(model: ClassModel, scope: Scope): object {
  const { id, kind, label, requestType, was, retired, bases, afterLoad, construct } = model;
  const name = scope.importSource(model.export, model.name);
  const concrete = construct !== "abstract";
  const shared = new Shared(scope, model.objects);
  const reordered = isReordered(model.fields);
  const stated = model.layers && new Map((model.layers.at(-1) as HintsModel).fields);
  const fields = (concrete ? model.fields : []).map((field, index) =>
    fieldView(field, reordered && index, shared, stated && (stated.get(field.key) ?? {})),
  );
  scope.codegen("defineClass");
  scope.codegen("Binding");

  const settings = present({
    ...constants({ id, kind }),
    class: `() => ${concrete && model.hasItems ? call(scope.codegen("withItems"), name) : name}`,
    ...(concrete && constructionCode(model, name)),
    ...constants({ label, requestType, bases, was, retired }),
    ...constants({ version: model.version > 1 && model.version, afterLoad: concrete && afterLoad }),
    ...constants({ sideEffects: concrete && model.sideEffects, setterOrder: model.setterOrder }),
  });
  const markers = [...(kind === "struct" ? [] : ["$id: w.id"]), `$type: ${literal(id)}`];
  return {
    settings: settings.map(([key, value]) => ({ key, value })),
    concrete,
    wrapper: model.mayFreeze ? scope.codegen("refusingFrozen") : "",
    ports: model.ports && { call: scope.codegen("withPorts"), code: portsCode(model.ports) },
    table: scope.table,
    tableCall: fields.length > 0 ? tableCall(model.layers?.slice(0, -1), shared) : "",
    ...serializerView(markers, fields),
    choices: shared.choices,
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
    choices: shared.choices,
  };
}
