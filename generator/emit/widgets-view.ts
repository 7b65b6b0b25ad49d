import {
  CALLBACK_NAMES,
  hasCallbacks,
  type ButtonModel,
  type ClassModel,
  type FieldModel,
  type PropertyModel,
  type ValueTypeModel,
} from "../model/model.js";
import { byShape, type Shape, type ShapeTable } from "../model/shape.js";
import { callbackCode, hintsOf } from "./descriptor.js";
import type { Scope } from "./scope.js";
import { tupleOptions } from "./shape.js";
import { Shared } from "./shared.js";
import { call, constants, literal, member, options, present, type Properties } from "./syntax.js";

const WIDGETS: ShapeTable<string, [shared: Shared, inline: boolean]> = {
  scalar: ({ type }) => call(`ui.${type}`),
  asset: ({ assetType }) => call("ui.asset", literal(assetType)),
  choice: ({ savedBy, members }) => call("ui.choice", ...members.map((m) => literal(m[savedBy]))),
  optional(shape, ...rest) {
    const inner = widget(shape.of, ...rest);
    const nullable = shape.null ? call("ui.nullable", inner) : inner;
    return shape.undefined ? call("ui.optional", nullable) : nullable;
  },
  list({ container, of }, ...rest) {
    if (container === "array") return call("ui.list", widget(of, ...rest));
    if (container === "set") return call("ui.set", widget(of, ...rest));
    return call("ui.typedArray", literal(container), widget(of, ...rest));
  },
  tuple(shape, ...rest) {
    const items = shape.items.map((item) => widget(item, ...rest));
    return call("ui.tuple", `[${items.join(", ")}]`, tupleOptions(shape));
  },
  map: ({ container, key, of }, ...rest) =>
    call(`ui.${container}`, widget(key, ...rest), widget(of, ...rest)),
  object: ({ name }, shared) => call("ui.object", shared.object(name)),
  union: ({ tag, variants }, shared) =>
    call("ui.union", literal(tag), ...variants.map((variant) => shared.object(variant))),
  struct: ({ types }) => call("ui.struct", ...types.map(literal)),
  reference: ({ types }, _, inline) =>
    call(inline ? "ui.inline" : "ui.reference", ...types.map(literal)),
  untyped: () => "ui.untyped?.()",
  value: ({ type }) => call("ui.value", literal(type)),
};

function widget(shape: Shape, shared: Shared, inline: boolean): string {
  return byShape(WIDGETS, shape, shared, inline);
}

function fieldRow(field: FieldModel, shared: Shared): string {
  const hints: Properties = { ...hintsOf(field), initial: field.initial };
  for (const name of CALLBACK_NAMES) {
    const named = field.callbacks[name];
    hints[name] = named && `(self) => ${callbackCode("self", named, field)}`;
  }
  const shown = widget(field.shape, shared, field.options.inline ?? false);
  return call("ui.field", literal(field.key), shown, options(hints));
}

function buttonRow({ key, hidden, label, group, doc }: ButtonModel): string {
  const press = `(self) => ${member("self", key, hidden)}()`;
  return call("ui.button", literal(key), press, options(constants({ label, group, tooltip: doc })));
}

function propertyRow(property: PropertyModel, shared: Shared): string {
  const { key, shape, savedAs, optional, doc } = property;
  const hints = options(constants({ savedAs, absent: optional, tooltip: doc }));
  return call("ui.field", literal(key), widget(shape, shared, false), hints);
}

function rowsView(rows: string[]): object {
  return { parameters: rows.length > 0 ? "ui" : "", rows };
}

/** The rows of every object type that other rows have named. Call this after making those. */
function widgetsView(settings: Properties, shared: Shared): object {
  const objects: object[] = [];
  for (const [model, name] of shared.objects) {
    const { properties } = shared.models[model]!;
    objects.push({ name, ...rowsView(properties.map((each) => propertyRow(each, shared))) });
    shared.scope.codegen("Rows");
  }
  shared.scope.codegen("TypeWidgets");
  return { settings: present(settings).map(([key, value]) => ({ key, value })), objects };
}

export function classWidgetsView(model: ClassModel, scope: Scope): object {
  const { id, name, label, doc } = model;
  const [fields, buttons] =
    model.construct === "abstract" ? [[], []] : [model.fields, model.buttons];
  const settings = {
    ...constants({ id, name, label, tooltip: doc }),
    class: hasCallbacks(model) ? `() => ${scope.importSource(model.export, name)}` : undefined,
  };
  const shared = new Shared(scope, model.objects);
  const rows = [...fields.map((field) => fieldRow(field, shared)), ...buttons.map(buttonRow)];
  scope.codegen("defineWidgets");
  return { ...rowsView(rows), ...widgetsView(settings, shared) };
}

export function valueWidgetsView(model: ValueTypeModel, scope: Scope): object {
  const shared = new Shared(scope, model.objects);
  const stored = `(ui) => ${widget(model.stored, shared, false)}`;
  return widgetsView({ ...constants({ id: model.id, widget: model.widget }), stored }, shared);
}
