import {
  CALLBACK_NAMES,
  hasCallbacks,
  type ButtonModel,
  type ClassModel,
  type FieldModel,
  type ValueTypeModel,
} from "../model/model.js";
import { byShape, type Shape, type ShapeTable } from "../model/shape.js";
import { callbackCode } from "./descriptor.js";
import type { Scope } from "./scope.js";
import { tupleOptions } from "./shape.js";
import { Shared, unreachable } from "./shared.js";
import { call, constants, literal, member, options, present, type Properties } from "./syntax.js";

const WIDGETS: ShapeTable<string, [shared: Shared, inline: boolean]> = {
  scalar: ({ type }) => call(`ui.${type}`),
  asset: ({ assetType }) => call("ui.asset", literal(assetType)),
  choice({ declared, savedBy, members }, shared) {
    if (declared) return call("ui.choice", `...${shared.named(declared, "choice")}.saved`);
    return call("ui.choice", ...members.map((each) => literal(each[savedBy])));
  },
  flags({ of: { declared, members } }, shared) {
    const pairs = declared
      ? [`...${shared.named(declared, "choice")}.options`]
      : members.map(({ name, value }) => literal([name, value]));
    return `${call("ui.flags?.", ...pairs)} ?? ui.int()`;
  },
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
  object: ({ name }, shared) =>
    call("ui.object", call(shared.scope.codegen("objectRows"), shared.object(name))),
  union(shape, shared) {
    const variants = call(shared.scope.codegen("variantRows"), shared.union(shape));
    return call("ui.union", literal(shape.tag), `...${variants}`);
  },
  oneOf: (shape, shared) =>
    call("ui.oneOf?.", call(shared.scope.codegen("memberWidgets"), shared.union(shape))),
  recursion: unreachable,
  indexed({ name, key, of }, shared, inline) {
    const rows = call(shared.scope.codegen("objectRows"), shared.object(name));
    return call("ui.indexed?.", rows, widget(key, shared, inline), widget(of, shared, inline));
  },
  struct: ({ types }) => call("ui.struct", ...types.map(literal)),
  reference: ({ types }, _, inline) =>
    call(inline ? "ui.inline" : "ui.reference", ...types.map(literal)),
  untyped: () => "ui.untyped?.()",
  value: ({ type }) => call("ui.value", literal(type)),
};

function widget(shape: Shape, shared: Shared, inline: boolean): string {
  return byShape(WIDGETS, shape, shared, inline);
}

/** The row's hints are in the class's bindings. Only what is code is written here. */
function fieldRow(field: FieldModel, shared: Shared): string {
  const code: Properties = { initial: field.initial };
  for (const name of CALLBACK_NAMES) {
    const named = field.callbacks[name];
    code[name] = named && `(self) => ${callbackCode("self", named, field)}`;
  }
  const shown = widget(field.shape, shared, field.options.inline ?? false);
  return call("add.field", literal(field.key), shown, options(code));
}

function buttonRow({ key, hidden, label, group, doc }: ButtonModel): string {
  const press = `(self) => ${member("self", key, hidden)}()`;
  return call(
    "add.button",
    literal(key),
    press,
    options(constants({ label, group, tooltip: doc })),
  );
}

function settingsView(settings: Properties): object[] {
  return present(settings).map(([key, value]) => ({ key, value }));
}

export function classWidgetsView(model: ClassModel, scope: Scope): object {
  const { id, name, doc } = model;
  const [fields, buttons] =
    model.construct === "abstract" ? [[], []] : [model.fields, model.buttons];
  const settings = settingsView({
    ...constants({ id, name: name !== id && name, tooltip: doc }),
    class: hasCallbacks(model) ? `() => ${scope.importSource(model.export, name)}` : undefined,
  });
  const shared = new Shared(scope, model.objects);
  const rows = [...fields.map((field) => fieldRow(field, shared)), ...buttons.map(buttonRow)];
  scope.codegen("defineRows");
  scope.codegen("ClassRows");
  return { settings, parameters: fields.length > 0 ? "add, ui" : "add", rows };
}

export function valueWidgetsView(model: ValueTypeModel, scope: Scope): object {
  const stored = `(ui) => ${widget(model.stored, new Shared(scope, model.objects), false)}`;
  scope.codegen("ValueWidgets");
  return {
    settings: settingsView({ ...constants({ id: model.id, widget: model.widget }), stored }),
  };
}
