// Which of the runtime's optional features a model needs. The index names them, and a game ships no others.
import type { ClassModel, Model } from "../model/model.js";
import { byShape, mapShape, type Shape, type ShapeTable } from "../model/shape.js";
import { memo } from "../scan/collections.js";

export const FEATURES = [
  "bigintSupport",
  "dateSupport",
  "float32Support",
  "inlineSupport",
  "mapSupport",
  "migrationSupport",
  "recordSupport",
  "setSupport",
  "sideEffectSupport",
  "tupleSupport",
  "typedArraySupport",
  "unionSupport",
  "untypedSupport",
] as const;

export type Feature = (typeof FEATURES)[number];

/** Whether a tuple is just numbers, all of them required. The runtime has a method of its own for such. */
export function isNumbers({ items, required }: Extract<Shape, { shape: "tuple" }>): boolean {
  const isNumber = (item: Shape): boolean => item.shape === "scalar" && item.type === "number";
  return required === items.length && items.every(isNumber);
}

const none = (): false => false;

const OF_SHAPE: ShapeTable<Feature | false> = {
  scalar: ({ type }) =>
    (type === "bigint" || type === "date" || type === "float32") && `${type}Support`,
  list: ({ container }) =>
    container !== "array" && (container === "set" ? "setSupport" : "typedArraySupport"),
  tuple: (shape) => !isNumbers(shape) && "tupleSupport",
  map: ({ container }) => `${container}Support`,
  union: () => "unionSupport",
  untyped: () => "untypedSupport",
  asset: none,
  choice: none,
  optional: none,
  object: none,
  struct: none,
  reference: none,
  value: none,
};

function runsOwnCode(type: ClassModel): boolean {
  const { sideEffects, builtByGame, needsContext, createArguments, fields } = type;
  const isBuiltWithCare = sideEffects || builtByGame || needsContext || createArguments === 2;
  return Boolean(isBuiltWithCare) || fields.some(({ accessor }) => accessor);
}

/** A type that was not scanned again has the very same model as before. */
const known = new WeakMap<object, Set<Feature | false>>();

function neededBy(type: Model["classes" | "valueTypes"][number]): Set<Feature | false> {
  const needed = new Set<Feature | false>();
  const visit = (shape: Shape): Shape => {
    needed.add(byShape(OF_SHAPE, shape));
    return mapShape(shape, visit, (name) => name);
  };
  if ("fields" in type) {
    needed.add(type.version > 1 && "migrationSupport");
    needed.add(type.fields.some(({ options }) => options.inline) && "inlineSupport");
    needed.add(runsOwnCode(type) && "sideEffectSupport");
    for (const { shape } of type.fields) visit(shape);
  } else visit(type.stored);
  for (const { properties } of Object.values(type.objects)) {
    for (const { shape } of properties) visit(shape);
  }
  return needed;
}

export function featuresOf({ classes, valueTypes }: Model): Feature[] {
  const needs = [...classes, ...valueTypes].map((type) => memo(known, type, () => neededBy(type)));
  return FEATURES.filter((feature) => needs.some((needed) => needed.has(feature)));
}
