import { ts } from "ts-morph";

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

/** The declarations of a type's class and of all that it extends. */
export function ancestorsOf(checker: ts.TypeChecker, type: ts.Type | undefined): Set<ts.Node> {
  const types = new Set(type && [type]);
  for (const known of types) basesOf(checker, known).forEach((base) => types.add(base));
  return new Set([...types].flatMap((known) => known.getSymbol()?.valueDeclaration ?? []));
}

export function isHidden(declaration: ts.Declaration | undefined): boolean {
  const flags = declaration ? ts.getCombinedModifierFlags(declaration) : 0;
  return (flags & ts.ModifierFlags.NonPublicAccessibilityModifier) !== 0;
}
