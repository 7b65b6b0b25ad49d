import type { FieldModel } from "../model/model.js";
import { byShape, type ScalarShape, type ShapeTable } from "../model/shape.js";
import type { FieldContext } from "./shared.js";
import { call, constants, literal, options, type Properties } from "./syntax.js";

type Descriptor = [requestType: string, valueType: string, hints?: Properties];

const SCALARS: Record<ScalarShape["type"], Descriptor> = {
  boolean: ["SWITCH", "BOOLEAN"],
  string: ["FREE_TEXT", "STRING"],
  number: ["FREE_NUMBER", "DOUBLE"],
  float32: ["FREE_NUMBER", "DOUBLE"],
  int: ["FREE_NUMBER", "LONG"],
  bigint: ["FREE_NUMBER", "LONG", { bigint: "true" }],
  date: ["DATE", "DATE"],
};

const ARRAYS: Partial<Record<ScalarShape["type"], string>> = {
  int: "LONG_ARRAY",
  number: "FLOAT_ARRAY",
  float32: "FLOAT_ARRAY",
};

const DESCRIPTORS: ShapeTable<Descriptor, [context: FieldContext]> = {
  scalar: ({ type }) => SCALARS[type],
  asset: ({ assetType }) => ["ASSET", "STRING", constants({ assetType })],
  choice: (shape, { shared, hint }) => [
    "MULTI_SELECT",
    "STRING",
    { choice: shared.choice(shape, hint) },
  ],
  optional(shape, context) {
    const [requestType, valueType, hints] = byShape(DESCRIPTORS, shape.of, context);
    const absence = constants({ nullable: shape.null, optional: shape.undefined });
    return [requestType, valueType, { ...hints, ...absence }];
  },
  list({ container, of }) {
    const array = container === "array" && of.shape === "scalar" ? ARRAYS[of.type] : undefined;
    return ["LIST", array ?? "LIST"];
  },
  tuple: () => ["TUPLE", "TUPLE"],
  map: () => ["MAP", "MAP"],
  object: () => ["STRUCT", "STRUCT"],
  union: () => ["STRUCT", "STRUCT"],
  struct: ({ types, requestType }) => [
    requestType ?? "STRUCT",
    requestType ? "REFERENCE" : "STRUCT",
    constants({ types }),
  ],
  reference: ({ types, requestType = "REFERENCE" }) => [
    requestType,
    "REFERENCE",
    constants({ types }),
  ],
  value: ({ type, requestType = "VALUE", valueType = "VALUE" }) => [
    requestType,
    valueType,
    constants({ types: [type] }),
  ],
};

/** A field's own options in one fixed order, so that reordering them in source changes nothing. */
export function hintsOf(field: FieldModel): Properties {
  const { label, group, min, max, softMin, softMax, step, unit, widget } = field.options;
  const { hidden, readOnly, editorOnly, constant } = field.options;
  return {
    ...constants({ label, group, min, max, softMin, softMax, step, unit, widget }),
    ...constants({ hidden, readOnly, editorOnly, constant }),
    ...constants({ required: field.required, tooltip: field.doc }),
  };
}

/** The call that describes a field: its parameter's two types, and its hints. */
export function descriptor(field: FieldModel, context: FieldContext): string {
  const [requestType, valueType, hints] = byShape(DESCRIPTORS, field.shape, context);
  const { showIf, enableIf, validate, onChange } = field.callbacks;
  const spec = options({
    ...hints,
    ...hintsOf(field),
    ...constants({ showIf: showIf?.key, enableIf: enableIf?.key }),
    ...constants({ validate: validate?.key, onChange: onChange?.key }),
    ...constants({ inline: field.options.inline, accessor: field.accessor, was: field.was }),
  });
  return call(
    context.shared.scope.codegen("field"),
    literal(requestType),
    literal(valueType),
    spec,
  );
}
