// Bindings of contract 1 state no shapes. This adapter derives them by running that generated code
// against stand-ins. Only such bindings import `field` and `defineValue`, so other games ship none of it.
import type { Fields } from "../data/data.js";
import { elementOf } from "../data/typed-arrays.js";
import type { ParameterValueType, RequestType } from "../parameters/parameter.js";
import type { ClassWidgets, ValueWidgets, Widgets } from "../widgets.js";
import type { ClassBinding, Codec, ValueBinding, ValueSpec } from "./binding.js";
import type { ValueReader, ValueWriter } from "./calls.js";
import { inSourceOrder, type Field, type FieldSpec } from "./field.js";
import { readRows, SHAPE_BUILDER } from "./rows.js";
import type { FieldShape } from "./shape.js";

/** A field of a class. */
export function field(
  requestType: RequestType,
  valueType: ParameterValueType,
  spec?: FieldSpec,
): FieldSpec {
  return {
    requestType,
    valueType,
    ...spec,
    deriveShapes: Object.assign(deriveShapes, { readRows }),
  };
}

export function defineValue<Value, Stored>(spec: ValueSpec<Value, Stored>): ValueBinding {
  const binding = {
    binds: "value",
    shapeBuilder: SHAPE_BUILDER,
    ...spec,
  } as unknown as ValueBinding;
  return { ...binding, shape: binding.fromData(shapeReader()) as FieldShape };
}

/** A reader that reads nothing, and returns the shape that it was asked for. `asked` collects the fields. */
const shapeReader = (asked: Field[] = []): ValueReader<FieldShape> => ({
  // Contract 1 calls only some of them, and those that take the same parts as a builder's.
  ...(SHAPE_BUILDER as unknown as ValueReader<FieldShape>),
  has: (each) => asked.push(each) > 0,
  choice: (choice) => ["choice", choice],
  optional: (of) => ["optional", of()],
  nullable: (of) => ["nullable", of()],
  list: (of) => ["list", of()],
  set: (of) => ["set", of()],
  typedArray: (type) => ["typedArray", type.name, elementOf(type)],
  numbers: (length) => ["tuple", Array.from({ length }, () => "number" as const)],
  tuple: (items, required = items.length) => ["tuple", items.map((item) => item()), { required }],
  map: (key, of) => ["map", key(), of()],
  record: (of) => ["record", "string", of()],
  object(codec) {
    deriveShapes(codec);
    return ["object", () => codec];
  },
  union(union) {
    union.codecs.forEach(deriveShapes);
    return ["union", () => union];
  },
});

const started = /* @__PURE__ */ new WeakSet<Codec>();

/** Completes the fields of a class or an object type, and those of the object types within. */
function deriveShapes(codec: Codec): void {
  if (started.has(codec)) return;
  started.add(codec);
  const order: Field[] = [];
  const shapes: Fields = Object.create(null);
  codec.fromData(shapes, shapeReader(order));
  // For an empty object, `toData` leaves out the properties that may be absent.
  const written = codec.toData({}, new Proxy({} as ValueWriter, { get: () => () => null }));
  for (const [place, each] of order.entries()) {
    const { required, optional } = each.descriptor;
    const held = shapes[each.key] as FieldShape;
    each.shape = required && !optional ? (held[1] as FieldShape) : held;
    each.absent = !Object.hasOwn(written, each.name);
    each.place = place;
  }
}

/**
 * A class's fields in source order, for tools. Contract 1 has asset types, tuples' labels, records' keys
 * and properties' tooltips in its widgets alone. Shapes that come from there suit data, not live values.
 */
export function fullFields({ id, fields }: ClassBinding, widgets: Widgets): Field[] {
  const own = widgets.get(id) as ClassWidgets | undefined;
  // The bindings bring `readRows`, so that the inspector of any other game does not ship it.
  const rows = (own && fields[0]?.spec.deriveShapes?.readRows(own.rows)) ?? [];
  return inSourceOrder(fields).map((each) => {
    const shape = rows.find(({ key }) => key === each.key)?.shape;
    return shape ? { ...each, shape } : each;
  });
}

/** Like `fullFields`, for the stored form of a value type. */
export function fullStoredShape(binding: ValueBinding, widgets: Widgets): FieldShape {
  const own = binding.shapeBuilder && (widgets.get(binding.id) as ValueWidgets | undefined);
  return own ? (own.stored(binding.shapeBuilder!) as FieldShape) : binding.shape;
}
