import { ts } from "@ts-morph/common";
import { isAssignable, type Scanner } from "../scanner.js";
import { hasModifier } from "../syntax/symbols.js";

/** What `new` makes of a value of this type, if it is a class. */
export function instanceTypeOf(checker: ts.TypeChecker, type: ts.Type): ts.Type | undefined {
  return checker.getApparentType(type).getConstructSignatures()[0]?.getReturnType();
}

/** The instance type of a class, with its type parameters unbound. */
export function declaredTypeOf(checker: ts.TypeChecker, node: ts.ClassLikeDeclaration): ts.Type {
  const type = checker.getTypeAtLocation(node);
  const symbol = type.getSymbol();
  return symbol ? checker.getDeclaredTypeOfSymbol(symbol) : type;
}

/** The type of the class itself, which has its statics and constructors. */
export function staticTypeOf(checker: ts.TypeChecker, node: ts.ClassLikeDeclaration): ts.Type {
  const type = checker.getTypeAtLocation(node);
  const symbol = type.getSymbol();
  return symbol ? checker.getTypeOfSymbol(symbol) : type;
}

export function basesOf(checker: ts.TypeChecker, type: ts.Type): ts.Type[] {
  if (type.isIntersection()) return type.types;
  const target = (type as Partial<ts.TypeReference>).target ?? type;
  return target.isClassOrInterface() ? checker.getBaseTypes(target) : [];
}

/** A type and all that it extends, the nearest first. */
export function withBases(checker: ts.TypeChecker, type: ts.Type): ts.Type[] {
  const types = new Set([type]);
  for (const known of types) basesOf(checker, known).forEach((base) => types.add(base));
  return [...types];
}

/** The declarations of a type's class and of all that it extends. */
export function ancestorsOf(checker: ts.TypeChecker, type: ts.Type | undefined): Set<ts.Node> {
  const types = type ? withBases(checker, type) : [];
  return new Set(types.flatMap((known) => known.getSymbol()?.valueDeclaration ?? []));
}

/**
 * The property that says what a field's type is. `override hp = 5` infers `number`, but only means to
 * change the default of an `Int`; so an inferred type yields to a base's that takes the same values.
 */
export function typeSourceOf(scanner: Scanner, instance: ts.Type, property: ts.Symbol): ts.Symbol {
  const { checker } = scanner;
  const type = checker.getTypeOfSymbol(property);
  const isClass = (type.getSymbol()?.flags ?? 0) & ts.SymbolFlags.Class;
  let source = property;
  for (const base of withBases(checker, instance)) {
    const node = source.valueDeclaration;
    const initializer = node && ts.isPropertyDeclaration(node) && !node.type && node.initializer;
    if (!initializer || ts.isAssertionExpression(initializer)) break;
    if (ts.isNewExpression(initializer) && isClass) break;
    const older = base.getProperty(property.name);
    if (!older || [node, property.valueDeclaration].includes(older.valueDeclaration)) continue;
    const other = checker.getTypeOfSymbol(older);
    const isSame = isAssignable(scanner, type, other) && isAssignable(scanner, other, type);
    if (!isSame || other.flags & ts.TypeFlags.Any) break;
    source = older;
  }
  return source;
}

/** Whether a member is `private` or `protected`. */
export function isHidden(node: ts.Declaration | undefined): boolean {
  return node !== undefined && hasModifier(node, ts.ModifierFlags.NonPublicAccessibilityModifier);
}
