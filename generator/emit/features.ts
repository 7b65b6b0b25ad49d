// Which of the runtime's optional features a model needs. The index names them, and a game ships no others.
import type { ClassModel, Model } from "../model/model.js";
import { byShape, mapShape, type Shape, type ShapeTable } from "../model/shape.js";
import { memo } from "../scan/collections.js";
import { builtInsOf, isBuiltIn, singleBuiltIns, type BuiltIn } from "./built-ins.js";

export const FEATURES = [
  "bigintSupport",
  "dateSupport",
  "flagsSupport",
  "float32Support",
  "indexedSupport",
  "inlineSupport",
  "mapSupport",
  "migrationSupport",
  "oneOfSupport",
  "recordSupport",
  "setSupport",
  "sideEffectSupport",
  "tupleSupport",
  "typedArraySupport",
  "unionSupport",
  "untypedSupport",
] as const;

export type Feature = (typeof FEATURES)[number];

/** Stands for what contract 3 lacks, but no feature of its own adds. */
const CONTRACT_4 = "contract 4";

type Need = Feature | typeof CONTRACT_4 | BuiltIn | false;

/** An index that has none of these states contract 3, so that it stays as it was. */
const SINCE_CONTRACT_4: Need[] = [CONTRACT_4, "flagsSupport", "indexedSupport", "oneOfSupport"];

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
  flags: () => "flagsSupport",
  oneOf: () => "oneOfSupport",
  indexed: () => "indexedSupport",
  recursion: none,
  untyped: () => "untypedSupport",
  asset: none,
  choice: none,
  optional: none,
  object: none,
  struct: none,
  reference: none,
  value: none,
};

/** Whether a number in a file, or a value in a parameter, has to load as a member that is saved by name. */
function readsOldValues(shape: Shape): boolean {
  if (shape.shape !== "choice") return false;
  const isNumber = (name: string): boolean => String(Number(name)) === name;
  return Boolean(shape.oldValues?.length) || shape.members.some(({ was }) => was?.some(isNumber));
}

function runsOwnCode(type: ClassModel): boolean {
  const { sideEffects, builtByGame, needsContext, createArguments, fields } = type;
  const isBuiltWithCare = sideEffects || builtByGame || needsContext || createArguments === 2;
  return Boolean(isBuiltWithCare) || fields.some(({ accessor }) => accessor);
}

/** A type that was not scanned again has the very same model as before. */
const known = new WeakMap<object, Set<Need>>();

function neededBy(type: Model["classes" | "valueTypes"][number]): Set<Need> {
  const needed = new Set<Need>();
  const visit = (shape: Shape): Shape => {
    needed.add(byShape(OF_SHAPE, shape));
    needed.add(shape.shape === "tuple" && shape.rest !== undefined && CONTRACT_4);
    needed.add(readsOldValues(shape) && CONTRACT_4);
    for (const id of builtInsOf(shape)) needed.add(id);
    return mapShape(shape, visit, (name) => name);
  };
  if ("fields" in type) {
    needed.add(type.version > 1 && "migrationSupport");
    needed.add(type.fields.some(({ options }) => options.inline) && "inlineSupport");
    needed.add(Boolean(type.setterOrder ?? type.hasItems ?? type.mayFreeze) && CONTRACT_4);
    needed.add(runsOwnCode(type) && "sideEffectSupport");
    for (const id of type.bases.filter(isBuiltIn)) needed.add(id);
    for (const { shape } of type.fields) visit(shape);
  } else visit(type.stored);
  for (const { properties } of Object.values(type.objects)) {
    for (const { shape } of properties) visit(shape);
  }
  return needed;
}

/** What a model needs of `reflectory/codegen`. */
export interface Needs {
  contract: number;
  features: Feature[];
  /** The bindings of built-in value types that take the place of the model's `uses`, if such are enough. */
  builtIns: string[] | undefined;
}

export function needsOf(model: Model): Needs {
  const { classes, valueTypes, cvars = [] } = model;
  const needs = new Set<Need>();
  for (const type of [...classes, ...valueTypes]) {
    for (const need of memo(known, type, () => neededBy(type))) needs.add(need);
  }
  if (cvars.some(({ shape }) => readsOldValues(shape))) needs.add(CONTRACT_4);
  const isNeeded = (need: Need): boolean => needs.has(need);
  const builtIns = singleBuiltIns(model, [...needs].map(String).filter(isBuiltIn));
  const ofTypes = classes.some(({ ports }) => ports) ? 5 : SINCE_CONTRACT_4.some(isNeeded) ? 4 : 3;
  const contract = builtIns?.length ? 6 : ofTypes;
  return { contract, features: FEATURES.filter(isNeeded), builtIns };
}
