import { byShape, type Shape, type ShapeTable, type TupleShape } from "../model/shape.js";
import { unreachable, type FieldContext } from "./shared.js";
import { constants, literal, options } from "./syntax.js";

function list(name: string, ...parts: (string | undefined)[]): string {
  return `[${[literal(name), ...parts.filter(Boolean)].join(", ")}]`;
}

export function tupleOptions({ items, required, labels, rest }: TupleShape): string | undefined {
  return options(constants({ labels, required: required < items.length && required, rest }));
}

const SHAPES: ShapeTable<string, [context: FieldContext, isParameter: boolean]> = {
  scalar: ({ type }) => literal(type),
  asset: ({ assetType }) => list("asset", literal(assetType)),
  choice: (shape, { shared, hint }) => list("choice", shared.choice(shape, hint)),
  flags: ({ of }, { shared, hint }) => list("flags", shared.choice(of, hint)),
  optional(shape, ...rest) {
    const inner = shapeCode(shape.of, ...rest);
    const nullable = shape.null ? list("nullable", inner) : inner;
    return shape.undefined ? list("optional", nullable) : nullable;
  },
  list({ container, of }, context) {
    if (container === "array") return list("list", shapeCode(of, context));
    if (container === "set") return list("set", shapeCode(of, context));
    return list("typedArray", literal(container), shapeCode(of, context));
  },
  tuple(shape, context) {
    const items = shape.items.map((item) => shapeCode(item, context));
    return list("tuple", `[${items.join(", ")}]`, tupleOptions(shape));
  },
  map: ({ container, key, of }, context) =>
    list(container, shapeCode(key, context), shapeCode(of, context)),
  object: ({ name }, { shared }) => list("object", `() => ${shared.object(name)}`),
  union: (shape, { shared }) => list("union", `() => ${shared.union(shape)}`),
  oneOf: (shape, { shared }) => list("oneOf", `() => ${shared.union(shape)}`),
  recursion: unreachable,
  indexed: ({ name, key, of }, context) =>
    list(
      "indexed",
      `() => ${context.shared.object(name)}`,
      shapeCode(key, context),
      shapeCode(of, context),
    ),
  struct: ({ types }) => literal(["struct", ...types]),
  reference: ({ types }) => literal(["reference", ...types]),
  untyped: () => list("untyped"),
  value({ type, requestType, valueType }, _, isParameter) {
    const declared = isParameter && (requestType ?? valueType) !== undefined;
    const types = declared ? [requestType ?? "VALUE", valueType ?? "VALUE"] : [];
    return literal(["value", type, ...types]);
  },
};

/** The runtime's `FieldShape` for a shape of the model. `isParameter` says that it is a class field's own. */
export function shapeCode(shape: Shape, context: FieldContext, isParameter = false): string {
  return byShape(SHAPES, shape, context, isParameter);
}
