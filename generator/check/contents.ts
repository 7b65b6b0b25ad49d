import { mapShape, type Shape } from "../model/shape.js";

/** The shapes directly inside a shape. Named types, such as objects and structs, are not entered. */
export function partsOf(shape: Shape): Shape[] {
  const parts: Shape[] = [];
  const collect = (part: Shape): Shape => (parts.push(part), part);
  mapShape(shape, collect, (name) => name);
  return parts;
}

export function holdsReference(shape: Shape): boolean {
  return shape.shape === "reference" || partsOf(shape).some(holdsReference);
}

/** Whether a shape holds a number for limits to apply to. A map's keys do not count. */
export function holdsNumbers(
  shape: Shape,
  storedById: ReadonlyMap<string, Shape>,
  entered: string[] = [],
): boolean {
  if (shape.shape === "scalar") return ["number", "int", "float32", "bigint"].includes(shape.type);
  if (shape.shape === "value") {
    const stored = storedById.get(shape.type);
    if (!stored || entered.includes(shape.type)) return false;
    return holdsNumbers(stored, storedById, [...entered, shape.type]);
  }
  const parts = shape.shape === "map" ? [shape.of] : partsOf(shape);
  return parts.some((part) => holdsNumbers(part, storedById, entered));
}
