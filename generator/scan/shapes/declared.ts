// Finds the declaration that a type belongs to. The answer must not depend on which class asks, or on
// any other declaration, since it names a generated file that all users of the type share.
import { ts } from "@ts-morph/common";
import type { Declared } from "../../model/shape.js";
import { compareText } from "../../text.js";
import { withBases } from "../classes/instances.js";
import { originOf } from "../packages/lookup.js";
import type { Scanner } from "../scanner.js";
import { annotationOf } from "../syntax/javascript.js";
import { declaredName, isFromLibrary, pascalCase, symbolOf } from "../syntax/symbols.js";
import { isAlias, nameIn } from "./hints.js";
import { builtinName } from "./kinds.js";
import type { Place } from "./place.js";
import { tagKeysOf, variantName } from "./tags.js";

/** How deep type arguments are spelled out in a name. */
const MAX_DEPTH = 3;

function isProperty(node: ts.Node): node is ts.Node & { name: ts.Node } {
  return (
    ts.isPropertySignature(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)
  );
}

function givesName(node: ts.Node): boolean {
  if (ts.isClassExpression(node)) return node.name !== undefined;
  return (
    isAlias(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isFunctionDeclaration(node) ||
    ((ts.isVariableDeclaration(node) || ts.isModuleDeclaration(node)) && ts.isIdentifier(node.name))
  );
}

/** The declaration that `node` is, or lies in. A package's files are left out, as its build moves them. */
export function declaredAt(scanner: Scanner, node: ts.Node): Declared {
  const names: string[] = [];
  for (let at = ts.findAncestor(node, givesName); at; at = ts.findAncestor(at.parent, givesName)) {
    names.unshift(declaredName(at as ts.Declaration));
    // A `@typedef` hangs on whatever declaration follows it.
    if (ts.isJSDocTypedefTag(at)) break;
  }
  const name = names.join(".") || declaredName(node as ts.Declaration);
  const { package: from, file } = originOf(scanner, node);
  return from === undefined ? { name, file } : { name, package: from };
}

export function partOf(declared: Declared, words: string): Declared {
  const part = (declared.part ?? "") + pascalCase(`x ${words}`).slice(1);
  return { ...declared, ...(part && { part }) };
}

function argumentsOf({ checker }: Scanner, type: ts.Type): readonly ts.Type[] {
  if (type.aliasSymbol) return type.aliasTypeArguments ?? [];
  const { target } = type as Partial<ts.TypeReference>;
  const count = target?.typeParameters?.length;
  return count ? checker.getTypeArguments(type as ts.TypeReference).slice(0, count) : [];
}

/** `of Vec3 and number`. */
function inWords(scanner: Scanner, types: readonly ts.Type[], depth = 0): string {
  if (types.length === 0 || depth === MAX_DEPTH) return "";
  const wordsOf = (type: ts.Type): string => {
    const symbol = type.aliasSymbol ?? type.getSymbol();
    const rest = inWords(scanner, argumentsOf(scanner, type), depth + 1);
    if (symbol && !symbol.name.startsWith("__")) return `${symbol.name} ${rest}`;
    if (type.isUnionOrIntersection() && !(type.flags & ts.TypeFlags.Boolean)) {
      return type.types.map(wordsOf).toSorted(compareText).join(" or ");
    }
    if (!(type.flags & ts.TypeFlags.Object)) return scanner.checker.typeToString(type);
    const keys = type.getProperties().map(({ name }) => name);
    return rest ? `tuple ${rest}` : keys.toSorted(compareText).join(" ");
  };
  return `of ${types.map(wordsOf).join(" and ")}`;
}

/** An alias, an interface or an enum. `Partial<Stats>` and its like count as parts of their first argument. */
export function named(scanner: Scanner, type: ts.Type): Declared | undefined {
  const symbol = type.aliasSymbol ?? type.getSymbol();
  const { Enum, Interface, TypeAlias, Class } = ts.SymbolFlags;
  const node = symbol?.declarations?.find(
    (each) => isAlias(each) || ts.isInterfaceDeclaration(each) || ts.isEnumDeclaration(each),
  );
  if (!node || !(symbol!.flags & (Enum | Interface | TypeAlias)) || symbol!.flags & Class) return;
  if (builtinName(scanner, type) && !type.aliasSymbol) return undefined;
  const given = argumentsOf(scanner, type);
  if (!isFromLibrary(scanner, type.aliasSymbol)) {
    return partOf(declaredAt(scanner, node), inWords(scanner, given));
  }
  const first = given[0] && named(scanner, given[0]);
  return first && partOf(first, `${symbol!.name} ${inWords(scanner, given.slice(1))}`);
}

/** Like `named`, for a union. The checker forgets an alias such as `(typeof MODES)[number]`, so syntax is asked too. */
export function namedAt(type: ts.Type, { scanner, hints: [hint] }: Place): Declared | undefined {
  const { checker } = scanner;
  const seen = new Set<ts.Node>();
  const find = (node: ts.Node | undefined): ts.Node | undefined => {
    if (!node) return undefined;
    const name = nameIn(node);
    const symbol = name && symbolOf(checker, name);
    const alias = symbol?.declarations?.find(isAlias);
    if (alias && !seen.has(alias) && !isFromLibrary(scanner, symbol)) {
      seen.add(alias);
      const isIt = checker.getDeclaredTypeOfSymbol(symbol!).getNonNullableType() === type;
      const found = find(annotationOf(alias)) ?? (isIt ? alias : undefined);
      if (found) return found;
    }
    return ts.forEachChild(node, find);
  };
  const known = named(scanner, type);
  const alias = !known && hint && find(annotationOf(hint.node) ?? hint.node);
  return alias ? declaredAt(scanner, alias) : known;
}

/** An object type that is written within an alias or an interface, by whichever way it is reached. */
export function writtenWithin(scanner: Scanner, type: ts.Type): Declared | undefined {
  const start = type.getSymbol()?.declarations?.find(ts.isTypeLiteralNode);
  if (!start || (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Instantiated) return undefined;
  const owner = ts.findAncestor(start, givesName);
  const isType = owner && (isAlias(owner) || ts.isInterfaceDeclaration(owner));
  return isType ? declaredAround(scanner, start) : undefined;
}

/** `of Vec3`, for the class `Track` as a base of a class that extends `Track<Vec3>`. */
export function boundAs(scanner: Scanner, instance: ts.Type, base: ts.Node): string {
  const isBase = (type: ts.Type): boolean => type.getSymbol()?.valueDeclaration === base;
  const type = withBases(scanner.checker, instance).find(isBase);
  return type ? inWords(scanner, argumentsOf(scanner, type)) : "";
}

/** An interface or an object type as it is written, whatever its type arguments are. */
export function declaredAround(scanner: Scanner, start: ts.Node): Declared | undefined {
  const words: string[] = [];
  for (let node = start; node.parent; node = node.parent) {
    if (givesName(node)) return partOf(declaredAt(scanner, node), words.join(" "));
    if (isProperty(node)) words.unshift(node.name.getText());
    if (ts.isUnionTypeNode(node.parent)) words.unshift(variantAt(scanner, node));
  }
  return undefined;
}

function variantAt(scanner: Scanner, node: ts.Node): string {
  const whole = scanner.checker.getTypeAtLocation(node.parent).getNonNullableType();
  const tags = whole.isUnion() ? tagKeysOf(scanner, whole.types) : [];
  const variant = scanner.checker.getTypeAtLocation(node);
  const tag = variant.getProperties().find(({ name }) => tags.includes(name));
  if (tag) return variantName(scanner, variant, tag.name);
  return whole.isUnion() && ts.isTypeLiteralNode(node) ? memberName(scanner, variant) : "";
}

/** What names an object type in a union that has no tag: `chance`, for `{ item: string; chance: number }`. */
export function memberName({ checker }: Scanner, type: ts.Type): string {
  const isPresent = (property: ts.Symbol): boolean =>
    !(checker.getTypeOfSymbol(property).flags & ts.TypeFlags.Undefined);
  const placeOf = (property: ts.Symbol): number => property.declarations?.[0]?.pos ?? 0;
  const byPlace = (a: ts.Symbol, b: ts.Symbol): number =>
    placeOf(a) - placeOf(b) || compareText(a.name, b.name);
  return type.getProperties().filter(isPresent).toSorted(byPlace).at(-1)?.name ?? "item";
}
