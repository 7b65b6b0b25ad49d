import { ts } from "@ts-morph/common";
import type { Scanner } from "../scanner.js";
import { annotationOf } from "../syntax/javascript.js";
import { isFromLibrary, symbolOf } from "../syntax/symbols.js";

/** The syntax that each type parameter was given. */
export type Bindings = ReadonlyMap<ts.Node, Hint>;

/** Syntax that a type may have come from. The checker keeps no order, so order is read from here. */
export interface Hint {
  node: ts.Node;
  bindings: Bindings;
  /** The declarations that led here, so that none is entered twice. */
  trail: ts.Node[];
}

export function hintAt(node: ts.Node, bindings: Bindings = new Map()): Hint {
  return { node, bindings, trail: [] };
}

/** Pairs parameters with the arguments written at `use`, or else with their defaults. */
export function bindArguments(
  parameters: readonly ts.TypeParameterDeclaration[] | undefined,
  given: readonly ts.Node[] | undefined,
  use: Hint,
): Bindings {
  const bindings = new Map<ts.Node, Hint>();
  for (const [index, parameter] of (parameters ?? []).entries()) {
    const node = given?.[index];
    if (node) bindings.set(parameter, { ...use, node });
    else if (parameter.default)
      bindings.set(parameter, { ...use, node: parameter.default, bindings: new Map(bindings) });
  }
  return bindings;
}

/** What a type's name stands for, where it is an alias or a bound type parameter. */
export function expand({ checker }: Scanner, hint: Hint): Hint | undefined {
  const { node, bindings, trail } = hint;
  const name = nameIn(node);
  const declarations = (name && symbolOf(checker, name)?.declarations) ?? [];
  const parameter = declarations.find(ts.isTypeParameterDeclaration);
  if (parameter) return bindings.get(parameter);
  const alias = declarations.find(isAlias);
  const type = alias && annotationOf(alias);
  if (!alias || !type || trail.includes(alias)) return undefined;
  const parameters = ts.getEffectiveTypeParameterDeclarations(alias);
  const given = bindArguments(parameters, argumentsIn(node), hint);
  return { node: type, bindings: given, trail: [...trail, alias] };
}

export function isAlias(node: ts.Node): node is ts.TypeAliasDeclaration | ts.JSDocTypedefTag {
  return ts.isTypeAliasDeclaration(node) || ts.isJSDocTypedefTag(node);
}

export function nameIn(node: ts.Node): ts.Node | undefined {
  if (ts.isTypeReferenceNode(node)) return node.typeName;
  if (ts.isImportTypeNode(node) && !node.isTypeOf) return node.qualifier;
  return ts.isExpressionWithTypeArguments(node) ? node.expression : undefined;
}

export function argumentsIn(node: ts.Node): readonly ts.Node[] | undefined {
  return (node as ts.NodeWithTypeArguments).typeArguments;
}

/** The hints for a tuple's item, or a map's key or value: its own syntax first, if that is found. */
export function partHints(scanner: Scanner, hints: Hint[], index: number): Hint[] {
  const part = hints[0] && partOf(scanner, hints[0], index);
  return part ? [part, ...hints] : hints;
}

/** The hints for one member of a union: its own syntax first, if that is found. */
export function memberHints(scanner: Scanner, hints: Hint[], member: ts.Type): Hint[] {
  const find = (hint: Hint): Hint | undefined => {
    const { node } = hint;
    if (ts.isTypeNode(node) && scanner.checker.getTypeFromTypeNode(node) === member) return hint;
    const expanded = expand(scanner, hint);
    const annotation = annotationOf(node);
    const parts: ts.Node[] = annotation ? [annotation] : [];
    if (!annotation && ts.isTypeNode(node))
      ts.forEachChild(node, (child) => void parts.push(child));
    const next = [
      ...(expanded ? [expanded] : []),
      ...parts.map((part) => ({ ...hint, node: part })),
    ];
    return next.map(find).find(Boolean);
  };
  const own = hints[0] && find(hints[0]);
  return own ? [own, ...hints] : hints;
}

function partOf(scanner: Scanner, hint: Hint, index: number): Hint | undefined {
  const { node } = hint;
  const within = (inner: ts.Node | undefined): Hint | undefined =>
    inner && partOf(scanner, { ...hint, node: inner }, index);
  const name = nameIn(node);
  const isLibrary =
    ts.isNewExpression(node) || (name && isFromLibrary(scanner, symbolOf(scanner.checker, name)));
  const parts = ts.isTupleTypeNode(node)
    ? node.elements
    : isLibrary
      ? argumentsIn(node)
      : undefined;
  // One argument is a wrapper's, as in `Readonly<[A, B]>` or `Array<Map<K, V>>`.
  if (parts?.length === 1 && isLibrary) return within(parts[0]);
  if (parts) return parts[index] && { ...hint, node: parts[index] };
  if (name) {
    const expanded = expand(scanner, hint);
    return expanded && partOf(scanner, expanded, index);
  }
  if (ts.isUnionTypeNode(node)) return node.types.map(within).find(Boolean);
  if (ts.isArrayTypeNode(node)) return within(node.elementType);
  if (ts.isMappedTypeNode(node))
    return node.type && index === 1 ? { ...hint, node: node.type } : undefined;
  return within(annotationOf(node) ?? (node as Partial<ts.PropertyDeclaration>).initializer);
}
