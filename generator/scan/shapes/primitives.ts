import { ts } from "@ts-morph/common";
import type { ScalarShape, Shape } from "../../model/shape.js";
import { memo, unique } from "../collections.js";
import { isRuntime } from "../syntax/symbols.js";
import { readChoice } from "./choices.js";
import { refuse, show, type Place } from "./place.js";

const { TypeFlags } = ts;
const PRIMITIVE =
  TypeFlags.StringLike |
  TypeFlags.NumberLike |
  TypeFlags.BigIntLike |
  TypeFlags.BooleanLike |
  TypeFlags.EnumLike;
const CLOSED = TypeFlags.StringOrNumberLiteral | TypeFlags.BooleanLiteral | TypeFlags.EnumLike;

/** The assetType of an `Asset` without an argument. */
const ANY_ASSET = "*";

/** A primitive without its brands. */
export function primitiveIn(type: ts.Type): ts.Type | undefined {
  return (type.isIntersection() ? type.types : [type]).find(({ flags }) => flags & PRIMITIVE);
}

/** Which of `string`, `number`, `bigint` and `boolean` a primitive is a kind of, as flags. */
export function baseOf(type: ts.Type): ts.TypeFlags | undefined {
  const { StringLike, NumberLike, BigIntLike, BooleanLike } = TypeFlags;
  const flags = primitiveIn(type)?.flags ?? 0;
  return [StringLike, NumberLike, BigIntLike, BooleanLike].find((base) => flags & base);
}

/** A union's primitives, in groups that each have one shape. Literals go with their base type if it is there. */
export function groupPrimitives(types: ts.Type[]): ts.Type[][] {
  const has = (type: ts.Type, flags: ts.TypeFlags): boolean => !!(primitiveIn(type)!.flags & flags);
  const isEnum = (type: ts.Type): boolean => has(type, TypeFlags.EnumLike);
  const isChoice = types.every((type) => has(type, CLOSED));
  const groups = new Map<unknown, ts.Type[]>();
  for (const type of types) {
    const alike = types.filter((other) => !isEnum(other) && baseOf(other) === baseOf(type));
    const isBoolean = has(type, TypeFlags.BooleanLike) && alike.length > 1 && !isChoice;
    const isFolded = !isEnum(type) && (isBoolean || alike.some((other) => !has(other, CLOSED)));
    // A choice that is saved by name has no room for a literal that has none.
    const isNameless = types.some(isEnum) && !isEnum(type) && !has(type, TypeFlags.StringLike);
    memo(groups, isFolded ? baseOf(type) : isNameless, () => []).push(type);
  }
  return [...groups.values()];
}

/** Reads one of those groups. Members are folded, so that `Int | -1` is an `Int`. */
export function readPrimitives(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const bare = unique(members.flatMap((member) => primitiveIn(member) ?? []));
  const allAre = (flags: ts.TypeFlags): boolean => bare.every((type) => type.flags & flags);
  if (allAre(TypeFlags.BooleanLike) && bare.length > 1) return scalar("boolean");
  if (allAre(CLOSED)) return readChoice(whole, bare, place);

  const open = members.filter((member) => !((primitiveIn(member)?.flags ?? 0) & CLOSED));
  if (allAre(TypeFlags.NumberLike)) {
    const areWhole = bare.every((type) => !type.isNumberLiteral() || Number.isInteger(type.value));
    if (areWhole && open.every((member) => brandOf(member, "IntBrand"))) return scalar("int");
    return scalar(
      members.every((member) => brandOf(member, "Float32Brand")) ? "float32" : "number",
    );
  }
  return allAre(TypeFlags.StringLike) ? readText(whole, open, place) : scalar("bigint");
}

function readText(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const brands = members.flatMap((member) => brandOf(member, "AssetBrand") ?? []);
  if (brands.length < members.length) return scalar("string");
  const types = brands.flatMap((brand) =>
    place.scanner.checker.getTypeArguments(brand as ts.TypeReference),
  );
  const [type, other] = unique(types);
  if (type?.isStringLiteral() && !other) return { shape: "asset", assetType: type.value };
  if (type && type.flags & TypeFlags.String && !other)
    return { shape: "asset", assetType: ANY_ASSET };
  if (type && type.flags & TypeFlags.TypeParameter) return place.read(type, place);
  const cause = `is ${show(place, whole)}, but an asset field has one type of asset`;
  return refuse(place, "ambiguousUnion", {
    cause,
    remedy: "Name one type, or write `Asset` alone for any.",
  });
}

function brandOf(type: ts.Type, name: string): ts.Type | undefined {
  const parts = type.isIntersection() ? type.types : [];
  return parts.find((part) => isRuntime(part.getSymbol(), "scalars", name));
}

function scalar(type: ScalarShape["type"]): Shape {
  return { shape: "scalar", type };
}
