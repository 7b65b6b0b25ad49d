import { ts } from "@ts-morph/common";
import { withBases } from "../classes/instances.js";
import type { Scanner } from "../scanner.js";
import { isFromLibrary } from "../syntax/symbols.js";

export function isCallable(type: ts.Type): boolean {
  return type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0;
}

/** A type's methods, and its properties that hold a function. */
export function methodsOf(checker: ts.TypeChecker, type: ts.Type): ts.Symbol[] {
  return type
    .getProperties()
    .filter((property) => isCallable(checker.getTypeOfSymbol(property).getNonNullableType()));
}

export function isClassInstance(type: ts.Type): boolean {
  const flags = type.getSymbol()?.flags ?? 0;
  return (flags & ts.SymbolFlags.Class) !== 0 && type.getConstructSignatures().length === 0;
}

/** The name of an interface of the default library that has a constructor, such as `Map`. */
export function builtinName(scanner: Scanner, type: ts.Type): string | undefined {
  const symbol = type.getSymbol();
  if (!symbol || !(symbol.flags & ts.SymbolFlags.Interface)) return undefined;
  const name = symbol.name.replace(/^Readonly(?=Array$|Map$|Set$)/, "");
  const isBuiltin = name !== symbol.name || symbol.flags & ts.SymbolFlags.Variable;
  return isBuiltin && isFromLibrary(scanner, symbol) ? name : undefined;
}

/** `Map`, `Set` or `Array`, if a class extends that. */
export function collectionBaseOf(scanner: Scanner, type: ts.Type): string | undefined {
  return withBases(scanner.checker, type)
    .map((base) => builtinName(scanner, base))
    .find((name) => name && /^(Set|Map|Array)$/.test(name));
}

/** An interface or object type, or an intersection of them, as opposed to a class or a container. */
export function isPlainObject(scanner: Scanner, type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every((part) => isPlainObject(scanner, part));
  if (!(type.flags & ts.TypeFlags.Object) || scanner.checker.isTupleType(type)) return false;
  return !isClassInstance(type) && !isCallable(type) && !builtinName(scanner, type);
}

/** The name of a type's alias, unless it is one of the library's, such as `Partial`. */
export function aliasName(scanner: Scanner, type: ts.Type): string | undefined {
  return isFromLibrary(scanner, type.aliasSymbol) ? undefined : type.aliasSymbol?.name;
}

export function enumMemberOf(type: ts.Type | undefined): ts.EnumMember | undefined {
  const node =
    type && type.flags & ts.TypeFlags.EnumLike ? type.getSymbol()?.valueDeclaration : undefined;
  return node && ts.isEnumMember(node) ? node : undefined;
}

/** The value of a literal type, or of an enum's member. */
export function literalValue(
  checker: ts.TypeChecker,
  type: ts.Type,
): string | number | boolean | undefined {
  if (type.isStringLiteral() || type.isNumberLiteral()) return type.value;
  if (!(type.flags & ts.TypeFlags.BooleanLiteral)) return undefined;
  return checker.isTypeAssignableTo(type, checker.getTrueType());
}
