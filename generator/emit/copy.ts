import { byShape, type Shape, type ShapeTable } from "../model/shape.js";
import { unreachable, type FieldContext } from "./shared.js";
import { call, literal } from "./syntax.js";

function each(shape: Shape, context: FieldContext): string | undefined {
  const expression = copy(shape, "v", context);
  return expression && `(v) => ${expression}`;
}

/** The argument that says that the field owns the objects that it refers to. */
function ownership({ references }: FieldContext): string | undefined {
  return references === "inline" ? literal(references) : undefined;
}

const COPY: ShapeTable<string | undefined, [value: string, context: FieldContext]> = {
  scalar: ({ type }, value) => (type === "date" ? call("c.date", value) : undefined),
  asset: () => undefined,
  choice: () => undefined,
  flags: () => undefined,
  optional({ of }, value, context) {
    const inner = each(of, context);
    return inner && call("c.optional", value, inner);
  },
  list({ container, of }, value, context) {
    if (container === "array") return call("c.list", value, each(of, context));
    if (container === "set") return call("c.set", value, each(of, context));
    return call("c.typedArray", value);
  },
  tuple({ items, rest }, value, context) {
    const copies = items.map((item) => each(item, context));
    if (!copies.some(Boolean)) return call("c.list", value);
    const all = `[${copies.map((item) => item ?? "(v) => v").join(", ")}]`;
    return call("c.tuple", value, all, rest?.toString());
  },
  map: ({ container, key, of }, value, context) =>
    container === "map"
      ? call("c.map", value, each(key, context), each(of, context))
      : call("c.record", value, each(of, context)),
  object: ({ name }, value, { shared }) => call("c.object", value, shared.object(name)),
  union: (shape, value, { shared }) => call("c.union", value, shared.union(shape)),
  oneOf: (shape, value, context) =>
    call("c.oneOf", value, context.shared.union(shape), ownership(context)),
  recursion: unreachable,
  indexed: ({ name, of }, value, context) =>
    call("c.indexed", value, context.shared.object(name), each(of, context)),
  struct: (_, value) => call("c.struct", value),
  reference: (_, value, { references }) => references && call(`c.${references}`, value),
  untyped: (_, value, context) => call("c.untyped", value, ownership(context)),
  value: ({ type }, value) => call("c.value", value, literal(type)),
};

/** The expression that copies `value` through the copier `c`, unless it needs no copying. */
export function copy(shape: Shape, value: string, context: FieldContext): string | undefined {
  return byShape(COPY, shape, value, context);
}
