import { ts } from "@ts-morph/common";
import type { ScalarShape, Shape } from "../../model/shape.js";
import { unique } from "../collections.js";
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

/** Reads a primitive or a union of them. Members are folded, so that `Int | -1` is an `Int`. */
export function readPrimitives(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const bare = unique(members.flatMap((member) => primitiveIn(member) ?? []));
  const allAre = (flags: ts.TypeFlags): boolean => bare.every((type) => type.flags & flags);
  if (allAre(TypeFlags.BooleanLike) && bare.length > 1) return scalar("boolean");
  if (allAre(CLOSED)) return readChoice(whole, bare, place);

  const open = members.filter((member) => !((primitiveIn(member)?.flags ?? 0) & CLOSED));
  const hasEnum = bare.some(({ flags }) => flags & TypeFlags.EnumLike);
  if (allAre(TypeFlags.NumberLike) && !hasEnum) {
    const areWhole = bare.every((type) => !type.isNumberLiteral() || Number.isInteger(type.value));
    if (areWhole && open.every((member) => brandOf(member, "IntBrand"))) return scalar("int");
    return scalar(
      members.every((member) => brandOf(member, "Float32Brand")) ? "float32" : "number",
    );
  }
  if (allAre(TypeFlags.StringLike) && !hasEnum) return readText(whole, open, place);
  if (bare.some(({ flags }) => flags & TypeFlags.BigInt) && allAre(TypeFlags.BigIntLike)) {
    return scalar("bigint");
  }
  if (allAre(TypeFlags.BigIntLike)) {
    return refuse(place, "unsavableType", {
      cause: `is ${show(place, whole)}, and a choice cannot have bigint members`,
      remedy: "Use `bigint`, or a union of numbers or strings.",
    });
  }
  return refuse(place, "mixedUnion", {
    cause: `is ${show(place, whole)}, whose members are saved and edited in different ways`,
    remedy:
      'Use one of them, a field for each, or objects with a tag: `{ kind: "text"; value: string } | { kind: "amount"; value: number }`.',
  });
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
  return refuse(place, "mixedUnion", {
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
