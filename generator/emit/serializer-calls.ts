// A writer and a reader have the same methods, and the writer's take the value as a first argument.
// So one table serves `toData` and `fromData`, and the two cannot disagree.
import { byShape, type Shape, type ShapeTable } from "../model/shape.js";
import { isNumbers } from "./features.js";
import { unreachable, type FieldContext } from "./shared.js";
import { call, literal } from "./syntax.js";

type Call = [method: string, ...parts: (string | undefined)[]];

/** `each` gives the function that writes or reads a shape within this one. */
const CALLS: ShapeTable<Call, [each: (shape: Shape) => string, context: FieldContext]> = {
  scalar: ({ type }) => [type],
  asset: () => ["string"],
  choice: (shape, _, { shared, hint }) => ["choice", shared.choice(shape, hint)],
  flags: ({ of }, _, { shared, hint }) => ["flags", shared.choice(of, hint)],
  optional(shape, each) {
    if (!shape.undefined) return ["nullable", each(shape.of)];
    return ["optional", each(shape.null ? { ...shape, undefined: false } : shape.of)];
  },
  list({ container, of }, each) {
    if (container === "array") return ["list", each(of)];
    return container === "set" ? ["set", each(of)] : ["typedArray", container];
  },
  tuple(shape, each) {
    const { items, required, rest } = shape;
    if (isNumbers(shape)) return ["numbers", String(items.length)];
    const count = required < items.length ? String(required) : undefined;
    return ["tuple", `[${items.map(each).join(", ")}]`, count, rest?.toString()];
  },
  map: ({ container, key, of }, each) =>
    container === "map" ? ["map", each(key), each(of)] : ["record", each(of)],
  object: ({ name }, _, { shared }) => ["object", shared.object(name)],
  union: (shape, _, { shared }) => ["union", shared.union(shape)],
  oneOf: (shape, _, { shared }) => ["oneOf", shared.union(shape)],
  recursion: unreachable,
  indexed: ({ name, of }, each, { shared }) => ["indexed", shared.object(name), each(of)],
  struct: ({ types }) => ["struct", ...types.map(literal)],
  reference: ({ types }) => ["reference", ...types.map(literal)],
  untyped: () => ["untyped"],
  value: ({ type }) => ["value", literal(type)],
};

/** The expression that checks `value` and gives its data, through the writer `w`. */
export function toData(shape: Shape, value: string, context: FieldContext): string {
  const each = (inner: Shape): string => `(v) => ${toData(inner, "v", context)}`;
  const [method, ...parts] = byShape(CALLS, shape, each, context);
  return call(`w.${method}`, value, ...parts);
}

/** The expression that checks the data at the cursor of the reader `r` and gives its value. */
export function fromData(shape: Shape, context: FieldContext): string {
  const each = (inner: Shape): string => `() => ${fromData(inner, context)}`;
  const [method, ...parts] = byShape(CALLS, shape, each, context);
  return call(`r.${method}`, ...parts);
}
