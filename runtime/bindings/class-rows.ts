// Joins generated widget code to the bindings, which alone state hints and the members of object types.
// Only the files in `generated/editor/` import this.
import { memo } from "../data/data.js";
import type { Class } from "../value-type.js";
import {
  collectWidgets,
  type ClassWidgets,
  type RowOptions,
  type Rows,
  type ValueWidgets,
  type WidgetBuilder,
  type Widgets,
} from "../widgets.js";
import { variantsOf, type Codec, type Union } from "./binding.js";
import { inSourceOrder, type FieldSpec } from "./field.js";
import type { OneOf } from "./one-of.js";
import type { Registry } from "./registry.js";
import { dispatch, type FieldShape } from "./shape.js";

/** Adds rows to a class's list, through the builder's methods of the same names. */
interface RowList<Self> {
  /** The row also gets the field's hints, such as `min` and `tooltip`, from the class's bindings. */
  field(key: string, widget: unknown, callbacks?: RowOptions<Self>): void;
  button(key: string, press: (self: Self) => unknown, options?: RowOptions<Self>): void;
}

/** What a class's generated widgets file gives to the editor's index. */
export interface ClassRows<Self = unknown> {
  id: string;
  /** The class's name in source, where that is not its id. */
  name?: string;
  tooltip?: string;
  rows?(add: RowList<Self>, ui: WidgetBuilder<Self>): void;
}

/** `class` only gives the callbacks their type. */
export function defineRows<Self = unknown>(
  spec: ClassRows<NoInfer<Self>> & { class?: () => Pick<Class<Self>, "prototype"> },
): ClassRows {
  return spec as ClassRows;
}

/** The keys of a field's spec that its row has too. A new option does not compile until it is here. */
const ROW_HINTS = {
  label: true,
  group: true,
  min: true,
  max: true,
  softMin: true,
  softMax: true,
  step: true,
  unit: true,
  widget: true,
  hidden: true,
  readOnly: true,
  editorOnly: true,
  constant: true,
  required: true,
  savedAs: true,
  absent: true,
  tooltip: true,
} satisfies Record<Exclude<keyof RowOptions<unknown>, Code>, true>;

/** The options that are functions in a row. */
type Code = "initial" | "showIf" | "enableIf" | "validate" | "onChange";

function fieldRow(
  ui: WidgetBuilder,
  key: string,
  widget: unknown,
  spec: FieldSpec = {},
  code?: RowOptions<unknown>,
): unknown {
  const hints = Object.entries(spec).filter(([name]) => Object.hasOwn(ROW_HINTS, name));
  if (hints.length === 0 && !code) return ui.field(key, widget);
  return ui.field(key, widget, { ...Object.fromEntries(hints), ...code });
}

export const widgetOf: (shape: FieldShape, ui: WidgetBuilder) => unknown = /* @__PURE__ */ dispatch<
  FieldShape,
  unknown,
  [ui: WidgetBuilder]
>({
  scalar: ([name], ui) => ui[name](),
  asset: ([assetType], ui) => ui.asset(assetType),
  choice: ([{ saved }], ui) => ui.choice(...saved),
  flags: ([{ options }], ui) => ui.flags?.(...options) ?? ui.int(),
  optional: ([of], ui) => ui.optional(widgetOf(of, ui)),
  nullable: ([of], ui) => ui.nullable(widgetOf(of, ui)),
  list: ([of], ui) => ui.list(widgetOf(of, ui)),
  set: ([of], ui) => ui.set(widgetOf(of, ui)),
  typedArray: ([type, of], ui) => ui.typedArray(type, widgetOf(of, ui)),
  tuple: ([items, ...options], ui) =>
    ui.tuple(
      items.map((item) => widgetOf(item, ui)),
      ...options,
    ),
  map: ([key, of], ui) => ui.map(widgetOf(key, ui), widgetOf(of, ui)),
  record: ([key, of], ui) => ui.record(widgetOf(key, ui), widgetOf(of, ui)),
  object: ([codec], ui) => ui.object(objectRows(codec())),
  union: ([union], ui) => ui.union(union().tag.key, ...variantRows(union())),
  oneOf: ([oneOf], ui) => ui.oneOf?.(memberWidgets(oneOf())),
  indexed: ([codec, key, of], ui) =>
    ui.indexed?.(objectRows(codec()), widgetOf(key, ui), widgetOf(of, ui)),
  struct: (types, ui) => ui.struct(...types),
  reference: (types, ui) => ui.reference(...types),
  untyped: (_, ui) => ui.untyped?.(),
  value: ([type], ui) => ui.value(type),
});

const known = /* @__PURE__ */ new WeakMap<Codec | OneOf, Rows>();

/** A row for each property. It is always the same function, by which a builder can tell recursion. */
export function objectRows(codec: Codec): Rows {
  if (!known.has(codec)) {
    known.set(codec, (ui) =>
      inSourceOrder(codec.fields).map(({ key, shape, spec }) =>
        fieldRow(ui, key, widgetOf(shape, ui), spec),
      ),
    );
  }
  return known.get(codec)!;
}

export function variantRows(union: Union): Rows[] {
  return variantsOf(union).map(objectRows);
}

export type MemberWidgets = Rows & { oneOf: OneOf };

/** Like `objectRows`, with a widget for each member. */
export function memberWidgets(oneOf: OneOf): Rows {
  const widgets: Rows = (ui) => oneOf.members.map(({ shape }) => widgetOf(shape, ui));
  return memo(known, oneOf, (): MemberWidgets => Object.assign(widgets, { oneOf }));
}

function withBindings(type: ClassRows, registry: () => Registry): ClassWidgets {
  return {
    name: type.id,
    ...type,
    get label(): string {
      return registry().find(type.id)?.label as string;
    },
    rows(ui) {
      const rows: unknown[] = [];
      const fields = registry().find(type.id)?.fields;
      const specOf = (key: string): FieldSpec | undefined =>
        fields?.find((field) => field.key === key)?.spec;
      const add: RowList<unknown> = {
        field: (key, widget, code) => rows.push(fieldRow(ui, key, widget, specOf(key), code)),
        button: (...parts) => rows.push(ui.button(...parts)),
      };
      type.rows?.(add, ui);
      return rows;
    },
  };
}

/** `registry` is a function, so that a marked class's module may import the widgets. */
export function joinWidgets(spec: {
  registry: () => Registry;
  uses?: Widgets[];
  types: (ClassRows | ValueWidgets)[];
}): Widgets {
  const types = spec.types.map((type) =>
    "stored" in type ? type : withBindings(type, spec.registry),
  );
  return collectWidgets({ ...spec, types });
}
