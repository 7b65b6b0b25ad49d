// Types that contain themselves with no object type in between, as `type Tree = number | Tree[]` does.
import type { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { pascalCase } from "../syntax/symbols.js";
import { namedAt } from "./declared.js";
import { aliasName } from "./kinds.js";
import type { Enclosing, Place } from "./place.js";

/** Reads a type with `read`, unless the place is within that very type. */
export function readRecursive(type: ts.Type, place: Place, read: (inside: Place) => Shape): Shape {
  const outer = place.enclosing.find((each) => each.type === type);
  if (outer) {
    outer.isRecursive = true;
    return { shape: "recursion", name: outer.name };
  }
  // A cycle that passes through a union is named there, by whichever of its members it was entered.
  const around = place.enclosing.filter((each) => !type.isUnion() || each.type.isUnion());
  let name = pascalCase(aliasName(place.scanner, type) ?? place.within.name) || "Self";
  while (around.some((each) => each.name === name)) name += "Item";
  const own: Enclosing = { type, name, isRecursive: false };
  const shape = read({ ...place, enclosing: [...around, own] });
  if (!own.isRecursive) return shape;
  if (shape.shape === "oneOf") return Object.assign(shape, { name });
  const declared = namedAt(type, place) ?? { ...place.within };
  return { shape: "oneOf", members: [shape], name, declared };
}
