import { byShape, type Shape, type ShapeTable } from "../model/shape.js";
import type { FieldContext } from "./shared.js";
import { call, literal } from "./syntax.js";
import { isNumbers, requiredCount } from "./to-data.js";

function each(shape: Shape, context: FieldContext): string {
  return `() => ${fromData(shape, context)}`;
}

const FROM_DATA: ShapeTable<string, [context: FieldContext]> = {
  scalar: ({ type }) => call(`r.${type}`),
  asset: () => call("r.string"),
  choice: (shape, { shared, hint }) => call("r.choice", shared.choice(shape, hint)),
  optional(shape, context) {
    if (!shape.undefined) return call("r.nullable", each(shape.of, context));
    const rest = shape.null ? { ...shape, undefined: false } : shape.of;
    return call("r.optional", each(rest, context));
  },
  list({ container, of }, context) {
    if (container === "array") return call("r.list", each(of, context));
    if (container === "set") return call("r.set", each(of, context));
    return call("r.typedArray", container);
  },
  tuple(shape, context) {
    if (isNumbers(shape)) return call("r.numbers", String(shape.items.length));
    const items = shape.items.map((item) => each(item, context));
    return call("r.tuple", `[${items.join(", ")}]`, requiredCount(shape));
  },
  map: ({ container, key, of }, context) =>
    container === "map"
      ? call("r.map", each(key, context), each(of, context))
      : call("r.record", each(of, context)),
  object: ({ name }, { shared }) => call("r.object", shared.object(name)),
  union: (shape, { shared, hint }) => call("r.union", shared.union(shape, hint)),
  struct: ({ types }) => call("r.struct", ...types.map(literal)),
  reference: ({ types }) => call("r.reference", ...types.map(literal)),
  value: ({ type }) => call("r.value", literal(type)),
};

/** The expression that checks the data at the cursor of the reader `r` and gives its value. */
export function fromData(shape: Shape, context: FieldContext): string {
  return byShape(FROM_DATA, shape, context);
}
