import { mapShape, type Shape } from "../model/shape.js";
import { reachableFrom } from "../scan/collections.js";

const NUMBERS = ["number", "int", "float32", "bigint"];

/** The shapes directly inside a shape. Of named types, only the value types in `storedById` are entered. */
export function partsOf(shape: Shape, storedById?: ReadonlyMap<string, Shape>): Shape[] {
  const stored = shape.shape === "value" && storedById?.get(shape.type);
  const parts = stored ? [stored] : [];
  const collect = (part: Shape): Shape => (parts.push(part), part);
  mapShape(shape, collect, (name) => name);
  return parts;
}

export function holdsReference(shape: Shape): boolean {
  return ["reference", "untyped"].includes(shape.shape) || partsOf(shape).some(holdsReference);
}

/** Whether a shape holds a number for limits to apply to. A map's keys do not count. */
export function holdsNumbers(shape: Shape, storedById: ReadonlyMap<string, Shape>): boolean {
  const inside = reachableFrom([shape], (each) =>
    each.shape === "map" || each.shape === "indexed" ? [each.of] : partsOf(each, storedById),
  );
  return [...inside].some((each) => each.shape === "scalar" && NUMBERS.includes(each.type));
}
