import { ts } from "@ts-morph/common";
import { compareText } from "../../text.js";
import { complete } from "../collections.js";
import type { Scanner } from "../scanner.js";
import { pascalCase } from "../syntax/symbols.js";
import { enumMemberOf, literalValue } from "./kinds.js";

/** The keys of the properties that tell a union's members apart, sorted. */
export function tagKeysOf(scanner: Scanner, members: ts.Type[]): string[] {
  const shared = members[0]?.getProperties().map(({ name }) => name) ?? [];
  return shared.filter((key) => isTag(scanner, members, key)).toSorted(compareText);
}

/** `Say`, for the variant `{ kind: "say" }`. */
export function variantName(scanner: Scanner, variant: ts.Type, tag: string): string {
  const [value] = tagsOf(scanner, variant, tag) ?? [];
  // The number in `kind: typeof Weapon.Bow` says little, and may change.
  const { type } = Object(
    variant.getProperty(tag)?.valueDeclaration,
  ) as Partial<ts.PropertySignature>;
  const query = value?.isNumberLiteral() && type && ts.isTypeQueryNode(type) && type.exprName;
  const text =
    query && ts.isQualifiedName(query) ? query.right.text : value && textOf(scanner, value);
  return text ? pascalCase(`x ${text}`).slice(1) : "";
}

/** The sorted literals that a required property may hold. `undefined` if it may hold anything else. */
export function tagsOf(scanner: Scanner, variant: ts.Type, key: string): ts.Type[] | undefined {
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
