import { ts } from "@ts-morph/common";
import { TYPED_ARRAYS, type MapShape, type Shape } from "../../model/shape.js";
import { withBases } from "../classes/instances.js";
import { complete } from "../collections.js";
import { unionOf } from "../internals.js";
import type { Scanner } from "../scanner.js";
import { named, partOf } from "./declared.js";
import { partHints, type Hint } from "./hints.js";
import { builtinName, isClassInstance } from "./kinds.js";
import { readObject } from "./objects.js";
import { neverAt, refuse, REFUSED, show, type Place } from "./place.js";

/** The limit on nested containers, which is deeper than any type written by hand. */
const MAX_DEPTH = 40;

/** The items' type of an array under another name: an interface that extends one, or an intersection with one. */
function itemOfArrayLike(scanner: Scanner, type: ts.Type): ts.Type | undefined {
  const { checker } = scanner;
  const isArray = (each: ts.Type): boolean =>
    checker.isArrayType(each) || checker.isTupleType(each);
  if (isArray(type) || !type.getNumberIndexType()) return undefined;
  const bases = withBases(checker, type);
  if (!bases.some(isArray) || bases.some(isClassInstance)) return undefined;
  // A property that is not an array's own would be lost. A symbol is a brand.
  const isArrays = (property: ts.Symbol): boolean =>
    /^(\d+$|__@)/.test(String(property.escapedName)) ||
    bases.some((base) => isArray(base) && base.getProperty(property.name));
  return type.getProperties().every(isArrays) ? type.getNumberIndexType() : undefined;
}

/** Reads the built-in types that are data. Returns `undefined` for any other type. */
export function readContainer(type: ts.Type, place: Place): Shape | undefined {
  const { scanner } = place;
  const item = itemOfArrayLike(scanner, type);
  if (item) {
    const tuple = type.isIntersection() && type.types.find(scanner.checker.isTupleType);
    const inside = enter(type, place);
    if (!inside) return REFUSED;
    if (tuple) return readTuple(tuple as ts.TupleTypeReference, inside);
    const of = place.read(item, { ...inside, path: `${place.path}[]` });
    return { shape: "list", container: "array", of };
  }
  const name = scanner.checker.isTupleType(type) ? "Tuple" : (builtinName(scanner, type) ?? "");
  if (name === "Date") return { shape: "scalar", type: "date" };
  if (Object.hasOwn(TYPED_ARRAYS, name)) {
    const container = name as keyof typeof TYPED_ARRAYS;
    return { shape: "list", container, of: { shape: "scalar", type: TYPED_ARRAYS[container] } };
  }
  if (!["Tuple", "Array", "Set", "Map"].includes(name)) return undefined;

  const inside = enter(type, place);
  const [first, second] = scanner.checker.getTypeArguments(type as ts.TypeReference);
  if (!inside) return REFUSED;
  if (name === "Tuple") return readTuple(type as ts.TupleTypeReference, inside);
  if (!first) return REFUSED;
  if (name === "Map" && second) return readMap("map", first, second, inside);
  const of = place.read(first, { ...inside, path: `${place.path}[]` });
  return { shape: "list", container: name === "Set" ? "set" : "array", of };
}

/** Reads an object type with an index signature. Returns `undefined` for one without. */
export function readRecord(type: ts.Type, place: Place): Shape | undefined {
  const { checker } = place.scanner;
  const infos = checker.getIndexInfosOfType(type);
  const [first, second] = infos;
  // An object type without properties is saved as a record that refuses every key, so that none is lost.
  if (!first && type.getProperties().length === 0) {
    return {
      shape: "map",
      container: "record",
      key: { shape: "scalar", type: "string" },
      of: neverAt(place),
    };
  }
  if (!first) return undefined;
  if (infos.some(({ keyType }) => keyType.flags & ts.TypeFlags.ESSymbolLike)) {
    return refuse(place, "invalidKey", {
      cause: "has symbols for keys, which cannot be saved",
      remedy: "Use `string` or `number` keys.",
    });
  }
  const inside = enter(type, place);
  if (!inside) return REFUSED;
  // Several signatures are one, whose keys are any text and whose values are those of any.
  const keyType = second ? checker.getStringType() : first.keyType;
  const valueType = unionOf(
    checker,
    infos.map((info) => info.type),
  );
  if (type.getProperties().length === 0) return readMap("record", keyType, valueType, inside);
  const name = readObject(type, place);
  const within = partOf(named(place.scanner, type) ?? place.within, "entry");
  const others = readMap("record", keyType, valueType, { ...inside, within });
  return others.shape === "map"
    ? { shape: "indexed", name, key: others.key, of: others.of }
    : others;
}

/** Enters a container, unless a generic type keeps making new ones. */
function enter(type: ts.Type, place: Place): Place | undefined {
  const { containers } = place;
  if (containers.length < MAX_DEPTH) return { ...place, containers: [...containers, type] };
  place.status.isAborted = true;
  refuse({ ...place, path: place.subject.path }, "endlessType", {
    cause: `holds ${show(place, containers[0]!)}, which expands into new types without end`,
    remedy: "Let the type refer to itself with the same type arguments.",
  });
  return undefined;
}

function readMap(
  container: MapShape["container"],
  keyType: ts.Type,
  valueType: ts.Type,
  place: Place,
): Shape {
  const { path, name } = place;
  const hintsAt = (index: number): Hint[] => partHints(place.scanner, place.hints, index);
  const keyPlace = { ...place, path: `${path}.keys()`, name: `${name}Key`, hints: hintsAt(0) };
  const key = place.read(keyType, { ...keyPlace, within: partOf(place.within, "key") });
  // A bare `new Map()` is one fault, not two.
  if (key === REFUSED && keyType === valueType) return REFUSED;
  const of = place.read(valueType, { ...place, path: `${path}[key]`, hints: hintsAt(1) });
  return { shape: "map", container, key, of };
}

function readTuple(type: ts.TupleTypeReference, place: Place): Shape {
  const { elementFlags, minLength, labeledElementDeclarations } = type.target;
  const types = place.scanner.checker.getTypeArguments(type).slice(0, elementFlags.length);
  const items = types.map((item, index) => {
    const hints = partHints(place.scanner, place.hints, index);
    return place.read(item, { ...place, path: `${place.path}[${index}]`, hints });
  });
  const labels = complete(
    types.map((_, index) => labeledElementDeclarations?.[index]?.name.getText()),
  );
  const rest = elementFlags.findIndex((flags) => flags & ts.ElementFlags.Rest);
  return {
    shape: "tuple",
    items,
    required: minLength,
    ...(labels && { labels }),
    ...(rest >= 0 && { rest }),
  };
}
