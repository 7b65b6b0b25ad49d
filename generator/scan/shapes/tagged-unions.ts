import { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { compareText } from "../../text.js";
import { complete } from "../collections.js";
import type { Scanner } from "../scanner.js";
import { pascalCase } from "../syntax/symbols.js";
import { aliasName, enumMemberOf, literalValue } from "./kinds.js";
import { readObject } from "./objects.js";
import { inSourceOrder, propertiesInOrder } from "./order.js";
import { refuse, REFUSED, show, type Place } from "./place.js";
import { refuseObject } from "./unsupported.js";

/** Reads a union of object types, which some property must tell apart. */
export function readTaggedUnion(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const { scanner } = place;
  const shared = members[0]?.getProperties().map(({ name }) => name) ?? [];
  const tags = shared.filter((key) => isTag(scanner, members, key)).toSorted(compareText);
  const [anyTag] = tags;
  if (anyTag === undefined) {
    return refuse(place, "untaggedUnion", {
      cause: `is ${show(place, whole)}, and no property says which of them a saved object is`,
      remedy:
        'Give each a required property with a literal of its own, such as `kind: "circle"`. If they are one type, annotate the field with it.',
    });
  }
  const tagOf = (member: ts.Type): ts.Type | undefined => tagsOf(scanner, member, anyTag)?.[0];
  const ordered = inSourceOrder(scanner, members, whole, place.hints, tagOf);
  const keys = propertiesInOrder(scanner, ordered[0]!, place.hints).map(({ name }) => name);
  const tag = keys.find((key) => tags.includes(key)) ?? anyTag;
  const name = aliasName(scanner, whole);
  const variants = complete(
    ordered.map((member) => {
      if (refuseObject(member, place)) return undefined;
      if (scanner.checker.getIndexInfosOfType(member).length > 0)
        return void place.read(member, place);
      const [value] = tagsOf(scanner, member, tag) ?? [];
      const suffix = value ? pascalCase(`x ${textOf(scanner, value)}`).slice(1) : "";
      return readObject(member, { ...place, name: (name ?? place.name) + suffix });
    }),
  );
  return variants ? { shape: "union", ...(name && { name }), tag, variants } : REFUSED;
}

/** The sorted literals that a required property may hold. `undefined` if it may hold anything else. */
function tagsOf(scanner: Scanner, variant: ts.Type, key: string): ts.Type[] | undefined {
  const property = variant.getProperty(key);
  if (!property || property.flags & ts.SymbolFlags.Optional) return undefined;
  const type = scanner.checker.getTypeOfSymbol(property);
  const literals = type.isUnion() ? type.types : [type];
  if (type.flags & ts.TypeFlags.Boolean) return undefined;
  if (literals.some((literal) => literalValue(scanner.checker, literal) === undefined))
    return undefined;
  return literals.toSorted((a, b) => compareText(textOf(scanner, a), textOf(scanner, b)));
}

/** Whether a property is a tag: its literals must differ both at run time and in saved data. */
function isTag(scanner: Scanner, variants: ts.Type[], key: string): boolean {
  const literals = complete(variants.map((variant) => tagsOf(scanner, variant, key)))?.flat();
  const values = new Set(literals?.map((literal) => literalValue(scanner.checker, literal)));
  const texts = new Set(literals?.map((literal) => textOf(scanner, literal)));
  return values.size === literals?.length && texts.size === literals.length;
}

function textOf({ checker }: Scanner, literal: ts.Type): string {
  return enumMemberOf(literal)
    ? (literal.getSymbol()?.name ?? "")
    : String(literalValue(checker, literal));
}
