import { ts } from "@ts-morph/common";

// All that the scanner takes from the compiler beyond its declared API. Each has a test that fails
// if a new ts-morph drops it.

/** `3` becomes `number` where it was inferred, and stays where it was written as a type. */
export function widenFreshLiterals(checker: ts.TypeChecker, type: ts.Type): ts.Type {
  const internal = checker as unknown as { getWidenedLiteralType(type: ts.Type): ts.Type };
  return internal.getWidenedLiteralType(type);
}

/** `A | B`, for types that the source does not join. */
export function unionOf(checker: ts.TypeChecker, types: ts.Type[]): ts.Type {
  return (checker as unknown as { getUnionType(types: ts.Type[]): ts.Type }).getUnionType(types);
}

/** The literal type that a mapped or computed property got its name from. */
export function keyTypeOf(property: ts.Symbol): ts.Type | undefined {
  return (property as { links?: { nameType?: ts.Type } }).links?.nameType;
}

/** The `T` of a mapped type over `keyof T`. */
export function mappedSourceOf(mapped: ts.Type): ts.Type | undefined {
  // The compiler works it out along with the members.
  mapped.getProperties();
  return (mapped as { modifiersType?: ts.Type }).modifiersType;
}

/** The `K` of a mapped type `{ [P in K]: V }`. */
export function mappedKeysOf(mapped: ts.Type): ts.Type | undefined {
  mapped.getProperties();
  return (mapped as { constraintType?: ts.Type }).constraintType;
}

/** Whether an `any` stands in for something that the compiler could not resolve. */
export function isErrorType(type: ts.Type): boolean {
  const name = (type as { intrinsicName?: string }).intrinsicName;
  return name === "error" || name === "unresolved";
}
