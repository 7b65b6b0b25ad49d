import { ts } from "@ts-morph/common";
import { TYPED_ARRAYS, type MapShape, type Shape } from "../../model/shape.js";
import { complete } from "../collections.js";
import { partOf } from "./declared.js";
import { partHints, type Hint } from "./hints.js";
import { builtinName } from "./kinds.js";
import { refuse, REFUSED, show, type Place } from "./place.js";

/** The limit on nested containers, which is deeper than any type written by hand. */
const MAX_DEPTH = 40;

/** Reads the built-in types that are data. Returns `undefined` for any other type. */
export function readContainer(type: ts.Type, place: Place): Shape | undefined {
  const { scanner } = place;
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
  const infos = place.scanner.checker.getIndexInfosOfType(type);
  const info = infos.find(({ keyType }) => keyType.flags & ts.TypeFlags.String) ?? infos[0];
  if (!info) return undefined;
  if (infos.some(({ keyType }) => keyType.flags & ts.TypeFlags.ESSymbolLike)) {
    return refuse(place, "invalidKey", {
      cause: "has symbols for keys, which cannot be saved",
      remedy: "Use `string` or `number` keys.",
    });
  }
  const hasOtherKeys = infos.length > 1 && !(info.keyType.flags & ts.TypeFlags.String);
  const hasOtherValues = infos.some((other) => other.type !== info.type);
  if (type.getProperties().length > 0 || hasOtherKeys || hasOtherValues) {
    const cause = `is ${show(place, type)}, which has an index signature beside other members`;
    const remedy =
      "Move the open-ended part into a property of its own: `extra: Record<string, number>`.";
    return refuse(place, "openEndedType", { cause, remedy });
  }
  const inside = enter(type, place);
  return inside ? readMap("record", info.keyType, info.type, inside) : REFUSED;
}

/** Enters a container, refusing recursion: only object types have names to recur by in a model. */
function enter(type: ts.Type, place: Place): Place | undefined {
  const { containers } = place;
  if (!containers.includes(type) && containers.length < MAX_DEPTH) {
    return { ...place, containers: [...containers, type] };
  }
  place.status.isAborted = true;
  refuse(
    containers.includes(type) ? place : { ...place, path: place.subject.path },
    "endlessType",
    {
      cause: `is ${show(place, containers[0] ?? type)}, which contains itself with no object type in between`,
      remedy: "Let the recursion pass through an interface: `interface Tree { children: Tree[] }`.",
    },
  );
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
  const { elementFlags, combinedFlags, minLength, labeledElementDeclarations } = type.target;
  const types = place.scanner.checker.getTypeArguments(type).slice(0, elementFlags.length);
  if (combinedFlags & ts.ElementFlags.Rest) {
    return refuse(place, "openEndedType", {
      cause: `is ${show(place, type)}, a tuple with a rest element`,
      remedy: "Use an array, or put the rest in one: `[string, number[]]`.",
    });
  }
  if (types.length === 0) {
    return refuse(place, "vagueType", {
      cause: "is an empty tuple, which has nothing to save",
      remedy: "Annotate it with the type of its items, as in `: string[]`.",
    });
  }
  const items = types.map((item, index) => {
    const hints = partHints(place.scanner, place.hints, index);
    return place.read(item, { ...place, path: `${place.path}[${index}]`, hints });
  });
  const labels = complete(
    types.map((_, index) => labeledElementDeclarations?.[index]?.name.getText()),
  );
  return { shape: "tuple", items, required: minLength, ...(labels && { labels }) };
}
