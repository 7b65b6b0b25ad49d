import type { Field } from "../bindings/field.js";
import { Vec3 } from "../builtins/vectors.js";
import type { Copier } from "../copy/copier.js";
import type { Data } from "../data/data.js";
import { quote } from "../data/describe.js";
import { refuse } from "../error.js";
import type { Reader } from "../load/reader.js";
import type { Parameter } from "../parameters/parameter.js";
import { defineFaults } from "../problems/fault.js";
import type { Path } from "../problems/path.js";
import type { Writer } from "../save/writer.js";
import type { WidgetBuilder } from "../widgets.js";

/** The faults of a hand-written type's parameters. */
export const handWrittenFaults = /* @__PURE__ */ defineFaults({
  missingOptions: "A MULTI_SELECT needs its options",
  unsupportedValueType: (type: string, known: string) =>
    `The value type ${quote(type)} is not one of ${known}`,
  unusableKey: "Each parameter needs a key of its own",
  undeclaredParameter: "A fresh instance lacks this parameter, so it cannot be saved",
});

/** For one parameter of a hand-written vector, what the generator would have written. */
export interface VectorShape {
  toData(value: unknown, w: Writer, field: Field): Data;
  fromData(r: Reader, field: Field): unknown;
  copy(value: unknown, c: Copier): unknown;
  widget(ui: WidgetBuilder, field: Field): unknown;
}

function scalar(type: "boolean" | "string" | "number" | "int" | "bigint"): VectorShape {
  return {
    toData: (value, w) => w[type](value),
    fromData: (r) => r[type as "number"](),
    copy: (value) => value,
    widget: (ui) => ui[type](),
  };
}

function list(type: "number" | "int"): VectorShape {
  return {
    toData: (value, w) => w.list(value, (item) => w[type](item)),
    fromData: (r) => r.list(() => r[type]()),
    copy: (value, c) => c.list(value),
    widget: (ui) => ui.list(ui[type]()),
  };
}

function valueType(id: string): VectorShape {
  return {
    toData: (value, w) => w.value(value, id),
    fromData: (r) => r.value(id),
    copy: (value, c) => c.value(value, id),
    widget: (ui) => ui.value(id),
  };
}

function instance(shape: "struct" | "reference", types: string[]): VectorShape {
  return {
    toData: (value, w) => w[shape](value, ...types),
    fromData: (r) => r[shape](...types),
    copy: (value, c) => c[shape](value),
    widget: (ui) => ui[shape](...types),
  };
}

function asset(type: string): VectorShape {
  return { ...scalar("string"), widget: (ui) => ui.asset(type) };
}

/** Sixteen numbers, column by column. Unlike a `Transform`, they hold any matrix. */
const MATRIX: VectorShape = {
  toData: (value, w) => w.numbers(value, 16),
  fromData: (r) => r.numbers(16),
  copy: (value, c) => c.list(value),
  widget: (ui) => ui.tuple(Array.from({ length: 16 }, () => ui.number())),
};

const CHOICE: VectorShape = {
  toData: (value, w, field) => w.choice(value, field.choice!),
  fromData: (r, field) => r.choice(field.choice!),
  copy: (value) => value,
  widget: (ui, field) => ui.choice(...field.choice!.options.keys()),
};

/** The shape that a parameter of a fresh instance describes. */
export function shapeOf(entry: Parameter, path: Path): VectorShape {
  const { requestType, value, types } = entry;
  if (requestType === "MULTI_SELECT") {
    return entry.options?.length ? CHOICE : refuse(path, handWrittenFaults.missingOptions);
  }
  if (requestType === "TRIGGER") return instance("struct", ["reflectory:TriggerRef"]);
  const vector = value instanceof Vec3 ? "reflectory:Vec3" : "reflectory:Vec4";
  const shapes = new Map<string, VectorShape>([
    ["BOOLEAN", scalar("boolean")],
    ["STRING", requestType === "ASSET" ? asset(entry.assetType ?? "*") : scalar("string")],
    ["DOUBLE", scalar("number")],
    ["LONG", scalar(entry.bigint || typeof value === "bigint" ? "bigint" : "int")],
    ["LONG_ARRAY", list("int")],
    ["FLOAT_ARRAY", list("number")],
    ["VEC4", valueType(types?.[0] ?? (requestType === "COLOR" ? "reflectory:Color" : vector))],
    ["MAT4", Array.isArray(value) ? MATRIX : valueType(types?.[0] ?? "reflectory:Transform")],
    ["VEC2", valueType(types?.[0] ?? "reflectory:Vec2")],
    ["REFERENCE", instance("reference", types ?? [])],
    ["STRUCT", instance("struct", types ?? [])],
  ]);
  const known = [...shapes.keys()].join(", ");
  return (
    shapes.get(entry.valueType) ??
    refuse(path, handWrittenFaults.unsupportedValueType(String(entry.valueType), known))
  );
}
