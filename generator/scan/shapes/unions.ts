// Sorts a union's members into groups that each have one shape. More than one group makes a `oneOf`.
import { isDeepStrictEqual } from "node:util";
import type { ts } from "@ts-morph/common";
import type { Declared, OneOfShape, Shape } from "../../model/shape.js";
import { memo, unique } from "../collections.js";
import { joinClasses } from "./classes.js";
import { memberName, namedAt, partOf } from "./declared.js";
import { hintAt, memberHints } from "./hints.js";
import { isPlainObject, methodsOf } from "./kinds.js";
import { inSourceOrder } from "./order.js";
import { REFUSED, type Place } from "./place.js";
import { baseOf, groupPrimitives, primitiveIn, readPrimitives } from "./primitives.js";
import { readTaggedUnion } from "./tagged-unions.js";
import { tagKeysOf } from "./tags.js";

type Member = { shape: Shape; types: ts.Type[] };

/** `readSingle` reads a type that is neither a union nor a primitive. */
export function readUnion(
  whole: ts.Type,
  types: ts.Type[],
  place: Place,
  readSingle: (type: ts.Type, place: Place) => Shape,
): Shape {
  const { scanner } = place;
  const primitives = groupPrimitives(types.filter(primitiveIn));
  if (primitives[0]?.length === types.length) return readPrimitives(whole, types, place);
  const objects = types.filter((type) => isData(place, type));
  const tagged = objects.length > 1 && tagKeysOf(scanner, objects).length > 0 ? objects : [];
  if (tagged.length === types.length) return readTaggedUnion(whole, types, place);

  const declared = namedAt(whole, place) ?? { ...place.within };
  // A union that is the value of an interface's index signature is written there.
  const signatures = place.containers.flatMap((type) =>
    scanner.checker.getIndexInfosOfType(type).flatMap(({ declaration }) => declaration ?? []),
  );
  const groups = unique(
    inSourceOrder(scanner, types, whole, [
      ...place.hints,
      ...signatures.map((node) => hintAt(node)),
    ]).map((type) => [...primitives, tagged].find((group) => group.includes(type)) ?? [type]),
  );
  const read = (group: ts.Type[]): Shape => {
    const [first] = group as [ts.Type];
    const words =
      group === tagged ? "variant" : isData(place, first) ? memberName(scanner, first) : "item";
    const inside = { ...place, within: partOf(declared, words), name: `${place.name} ${words}` };
    if (group === tagged) return asPart(readTaggedUnion(whole, group, inside), declared, inside);
    if (primitiveIn(first)) return asPart(readPrimitives(whole, group, inside), declared, inside);
    return readSingle(first, { ...inside, hints: memberHints(scanner, place.hints, first) });
  };
  const members = join(
    groups.flatMap((group) => {
      const shape = read(group);
      // An interface may stand for both structs and references.
      const shapes = shape.shape === "oneOf" ? shape.members : [shape];
      return shapes.map((each) => ({ shape: each, types: group }));
    }),
  );
  if (members.some(({ shape }) => shape === REFUSED)) return REFUSED;
  if (members.length === 1) return members[0]!.shape;
  const shape: OneOfShape = {
    shape: "oneOf",
    members: members.map((each) => each.shape),
    declared,
  };
  place.status.unions.push({ place, members, whole: shape });
  return shape;
}

/** Whether a type is an object type that has just properties. */
function isData({ scanner }: Place, type: ts.Type): boolean {
  const { checker } = scanner;
  if (!isPlainObject(scanner, type) || methodsOf(checker, type).length > 0) return false;
  return checker.getIndexInfosOfType(type).length === 0;
}

/** A choice or a tagged union that is only a part of a union does not go by the union's name. */
function asPart(shape: Shape, whole: Declared, { within }: Place): Shape {
  if (shape.shape !== "choice" && shape.shape !== "union") return shape;
  if (!isDeepStrictEqual(shape.declared, whole)) return shape;
  const { name: _, declared: __, ...bare } = shape;
  return bare.shape === "union" ? { ...bare, declared: within } : bare;
}

/** Joins all structs, all references, all untyped members, and each value type's subclasses. Choices go before their base types. */
function join(members: Member[]): Member[] {
  const alike = new Map<unknown, Member[]>();
  for (const member of members) {
    const { shape } = member;
    const key = shape.shape === "value" ? `value ${shape.type}` : "types" in shape && shape.shape;
    memo(alike, shape.shape === "untyped" || key || member, () => []).push(member);
  }
  const joined = [...alike.values()].map((all) => {
    const shapes = all.map(({ shape }) => shape);
    const classes = shapes.filter((shape) => "types" in shape);
    const shape = classes.length > 0 ? joinClasses(classes) : shapes[0]!;
    return { shape, types: all.flatMap(({ types }) => types) };
  });
  const isBase = (base: Member, { shape, types }: Member): boolean =>
    shape.shape === "choice" && types.some((type) => baseOf(type) === baseOf(base.types[0]!));
  return unique(joined.flatMap((base) => [...joined.filter((each) => isBase(base, each)), base]));
}
