import { byShape, type Shape, type ShapeTable, type TupleShape } from "../model/shape.js";
import type { FieldContext } from "./shared.js";
import { call, literal } from "./syntax.js";

export function isNumbers({ items, required }: TupleShape): boolean {
  const isNumber = (item: Shape): boolean => item.shape === "scalar" && item.type === "number";
  return required === items.length && items.every(isNumber);
}

export function requiredCount({ items, required }: TupleShape): string | undefined {
  return required < items.length ? String(required) : undefined;
}

function each(shape: Shape, context: FieldContext): string {
  return `(v) => ${toData(shape, "v", context)}`;
}

const TO_DATA: ShapeTable<string, [value: string, context: FieldContext]> = {
  scalar: ({ type }, value) => call(`w.${type}`, value),
  asset: (_, value) => call("w.string", value),
  choice: (shape, value, { shared, hint }) => call("w.choice", value, shared.choice(shape, hint)),
  optional(shape, value, context) {
    if (!shape.undefined) return call("w.nullable", value, each(shape.of, context));
    const rest = shape.null ? { ...shape, undefined: false } : shape.of;
    return call("w.optional", value, each(rest, context));
  },
  list({ container, of }, value, context) {
    if (container === "array") return call("w.list", value, each(of, context));
    if (container === "set") return call("w.set", value, each(of, context));
    return call("w.typedArray", value, container);
  },
  tuple(shape, value, context) {
    if (isNumbers(shape)) return call("w.numbers", value, String(shape.items.length));
    const items = shape.items.map((item) => each(item, context));
    return call("w.tuple", value, `[${items.join(", ")}]`, requiredCount(shape));
  },
  map: ({ container, key, of }, value, context) =>
    container === "map"
      ? call("w.map", value, each(key, context), each(of, context))
      : call("w.record", value, each(of, context)),
  object: ({ name }, value, { shared }) => call("w.object", value, shared.object(name)),
  union: (shape, value, { shared, hint }) => call("w.union", value, shared.union(shape, hint)),
  struct: ({ types }, value) => call("w.struct", value, ...types.map(literal)),
  reference: ({ types }, value) => call("w.reference", value, ...types.map(literal)),
  value: ({ type }, value) => call("w.value", value, literal(type)),
};

/** The expression that checks `value` and gives its data, through the writer `w`. */
export function toData(shape: Shape, value: string, context: FieldContext): string {
  return byShape(TO_DATA, shape, value, context);
}
