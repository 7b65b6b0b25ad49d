// The checker gives `0 | 1` for `(typeof Team)[keyof typeof Team]`, and forgets `Team`. This reads it from syntax.
import { ts } from "@ts-morph/common";
import type { Scanner } from "../scanner.js";
import { annotationOf, startingValueOf } from "../syntax/javascript.js";
import { isWrapper } from "../syntax/nodes.js";
import { isFromLibrary, symbolOf } from "../syntax/symbols.js";
import { argumentsIn, bindArguments, expand, nameIn, type Hint } from "./hints.js";
import { isPlainObject, literalValue } from "./kinds.js";

/** Literals that a piece of syntax may give, and the constant object that it takes them from. */
export interface Origin {
  /** Absent if they are written as themselves, or come from anything else. */
  object?: ts.Symbol;
  /** Absent if they may be any of the object's. */
  values?: unknown[];
  /** How many containers lie around them. Absent for none. */
  depth?: number;
}

/** What is asked of a type: the literals that it holds, or those that are its keys. */
export type Part = "values" | "keys";

/** Bounds the search through computed types. It is enough for any real type. */
const MAX_STEPS = 5_000;

/**
 * Where the literals at `hints[0]` come from. The further hints bind its type parameters. It may
 * list more than the type has, as both the key and the value of a `Map`, but leaves no plain literal out.
 */
export function originsOf(scanner: Scanner, hints: Hint[], part: Part): Origin[] {
  return hints[0] ? new Search(scanner, hints).of(hints[0], part) : [];
}

class Search {
  readonly #checker: ts.TypeChecker;
  #steps = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly hints: Hint[],
  ) {
    this.#checker = scanner.checker;
  }

  of(hint: Hint, part: Part): Origin[] {
    const origins = this.#within(hint, part);
    if (!this.#isContainer(hint.node)) return origins;
    return origins.map((origin) => ({ ...origin, depth: (origin.depth ?? 0) + 1 }));
  }

  #isContainer(node: ts.Node): boolean {
    if (ts.isArrayTypeNode(node) || ts.isTupleTypeNode(node)) return true;
    if (ts.isMappedTypeNode(node) || ts.isIndexSignatureDeclaration(node)) return true;
    return this.#interfaceAt({ node }) !== undefined;
  }

  #within(hint: Hint, part: Part): Origin[] {
    const { node } = hint;
    if (++this.#steps > MAX_STEPS) return [];
    const each = (nodes: readonly (ts.Node | undefined)[], asked = part): Origin[] =>
      nodes.flatMap((inner) => (inner ? this.of({ ...hint, node: inner }, asked) : []));
    if (nameIn(node)) return this.#ofReference(hint, part);
    if (ts.isMappedTypeNode(node))
      return part === "keys" ? each([node.typeParameter.constraint], "values") : each([node.type]);
    if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword)
      return part === "values" ? each([node.type], "keys") : [];
    if (ts.isIndexedAccessTypeNode(node)) return this.#ofIndexed(hint, node, part);
    if (ts.isTypeQueryNode(node)) return this.#ofName(hint, node.exprName, part);
    if (ts.isIdentifier(node) || isAccess(node)) {
      if (!isThis(node) || node !== declarationNamedBy(this.#checker, node))
        return this.#ofName(hint, node, part);
      return each([annotationOf(node) ?? startingValueOf(node)]);
    }
    if (ts.isCallExpression(node)) {
      const callee = this.#checker.getResolvedSignature(node)?.declaration;
      const generic = callee && ts.getEffectiveTypeParameterDeclarations(callee).length > 0;
      return generic ? each(node.typeArguments ?? node.arguments) : this.#enter(hint, callee, part);
    }
    const parts = partsOf(node);
    return parts ? each(parts) : this.#plain(node, part);
  }

  #plain(node: ts.Node, part: Part): Origin[] {
    return part === "values" ? [{ values: this.#literalsAt(node) }] : [];
  }

  #literalsAt(node: ts.Node): unknown[] {
    const type = this.#checker.getTypeAtLocation(node);
    const members = type.isUnion() ? type.types : [type];
    return members.flatMap((member) => literalValue(this.#checker, member) ?? []);
  }

  #enter(hint: Hint, node: ts.Node | undefined, part: Part): Origin[] {
    if (!node || hint.trail.includes(node)) return [];
    return this.of({ ...hint, node, trail: [...hint.trail, node] }, part);
  }

  #ofReference(hint: Hint, part: Part): Origin[] {
    const symbol = symbolOf(this.#checker, nameIn(hint.node)!);
    const parameter = symbol?.declarations?.find(ts.isTypeParameterDeclaration);
    if (parameter && ts.isInferTypeNode(parameter.parent)) {
      const { checkType: node } = ts.findAncestor(parameter, ts.isConditionalTypeNode)!;
      const object = part === "values" && this.#objectAt({ ...hint, node });
      return object ? [{ object }] : this.of({ ...hint, node }, part);
    }
    const meanings = this.#meaningsOf(hint);
    if (meanings.length > 0) return meanings.flatMap((meaning) => this.of(meaning, part));
    if (isFromLibrary(this.scanner, symbol))
      return (argumentsIn(hint.node) ?? []).flatMap((node) => this.of({ ...hint, node }, part));
    const inside = this.#insideInterface(hint);
    return inside ? inside.flatMap((each) => this.of(each, part)) : this.#plain(hint.node, part);
  }

  /** An interface's bases and index signatures, with its type parameters bound. */
  #insideInterface(hint: Hint): Hint[] | undefined {
    const node = this.#interfaceAt(hint);
    if (!node || hint.trail.includes(node)) return undefined;
    const bindings = bindArguments(node.typeParameters, argumentsIn(hint.node), hint);
    const bases = node.heritageClauses?.flatMap(({ types }) => [...types]) ?? [];
    const parts = [...bases, ...node.members.filter(ts.isIndexSignatureDeclaration)];
    return parts.map((each) => ({ node: each, bindings, trail: [...hint.trail, node] }));
  }

  #interfaceAt({ node }: Pick<Hint, "node">): ts.InterfaceDeclaration | undefined {
    const name = nameIn(node);
    return name && symbolOf(this.#checker, name)?.declarations?.find(ts.isInterfaceDeclaration);
  }

  /** What an alias or a type parameter stands for. A property's hint binds none, so the hints around it are asked. */
  #meaningsOf(hint: Hint): Hint[] {
    const expanded = expand(this.scanner, hint);
    if (expanded) return [expanded];
    const name = nameIn(hint.node);
    const declarations = name && symbolOf(this.#checker, name)?.declarations;
    const tag = declarations?.find(ts.isJSDocEnumTag);
    if (tag && !hint.trail.includes(tag))
      return [{ ...hint, node: tag.typeExpression, trail: [...hint.trail, tag] }];
    const parameter = declarations?.find(ts.isTypeParameterDeclaration);
    if (!parameter || hint.trail.includes(parameter)) return [];
    for (const around of this.hints) {
      const given = this.#argumentsFor(parameter, around).filter(
        ({ node }) => !nameIn(node) || !sameName(this.#checker, node, hint.node),
      );
      if (given.length > 0)
        return given.map((each) => ({ ...each, trail: [...hint.trail, parameter] }));
    }
    return [];
  }

  /** The syntax within `hint` that is given to a type parameter. */
  #argumentsFor(parameter: ts.TypeParameterDeclaration, hint: Hint): Hint[] {
    if (++this.#steps > MAX_STEPS) return [];
    const bound = hint.bindings.get(parameter);
    if (bound) return [bound];
    const { node } = hint;
    const owner = this.#interfaceAt(hint);
    if (owner?.typeParameters?.includes(parameter)) {
      const given = bindArguments(owner.typeParameters, argumentsIn(node), hint).get(parameter);
      return given ? [given] : [];
    }
    const expanded = expand(this.scanner, hint);
    const written = (nameIn(node) ? argumentsIn(node) : partsOf(node)) ?? [];
    const inner = expanded
      ? [expanded]
      : [
          ...(this.#insideInterface(hint) ?? []),
          ...written.flatMap((each) => (each ? { ...hint, node: each } : [])),
        ];
    const found = inner.flatMap((each) => this.#argumentsFor(parameter, each));
    // An alias such as `Partial<Box<Team>>` computes with its argument, and does not hold it.
    if (found.length > 0 || !expanded) return found;
    return written.flatMap((each) => this.#argumentsFor(parameter, { ...hint, node: each! }));
  }

  /** `(typeof Team)[keyof typeof Team]`, or `Unit["team"]`. */
  #ofIndexed(hint: Hint, node: ts.IndexedAccessTypeNode, part: Part): Origin[] {
    const object = this.#objectAt({ ...hint, node: node.objectType });
    const values = this.#literalsAt(node);
    if (object && part === "values") return [{ object, ...(values.length > 0 && { values }) }];
    const owner = this.#checker.getTypeAtLocation(node.objectType);
    if (!isPlainObject(this.scanner, owner) && !owner.isUnion() && !owner.isClass())
      return this.#plain(node, part);
    const properties = this.#literalsAt(node.indexType).flatMap(
      (key) => owner.getProperty(String(key))?.declarations ?? [],
    );
    if (properties.length === 0) return this.#plain(node, part);
    return properties.flatMap((property) => this.#enter(hint, property, part));
  }

  /** The constant object that a type is the `typeof` of. */
  #objectAt(hint: Hint): ts.Symbol | undefined {
    const { node } = hint;
    if (++this.#steps > MAX_STEPS) return undefined;
    if (ts.isTypeQueryNode(node)) return this.#objectNamed(node.exprName);
    if (ts.isImportTypeNode(node) && node.isTypeOf)
      return node.qualifier && this.#objectNamed(node.qualifier);
    if (ts.isParenthesizedTypeNode(node) || ts.isJSDocTypeExpression(node))
      return this.#objectAt({ ...hint, node: node.type });
    const [meaning, other] = this.#meaningsOf(hint);
    return meaning && !other ? this.#objectAt(meaning) : undefined;
  }

  #objectNamed(name: ts.Node): ts.Symbol | undefined {
    const symbol = symbolOf(this.#checker, name);
    const { Variable, Property } = ts.SymbolFlags;
    if (!symbol?.valueDeclaration || !(symbol.flags & (Variable | Property))) return undefined;
    const type = this.#checker.getTypeOfSymbol(symbol);
    return isPlainObject(this.scanner, type) ? symbol : undefined;
  }

  /** `Team.Red` or a constant, in an expression or after `typeof`. */
  #ofName(hint: Hint, name: ts.Node, part: Part): Origin[] {
    const declaration = declarationNamedBy(this.#checker, name);
    const owner = ts.isQualifiedName(name) ? name.left : isAccess(name) && name.expression;
    const object = owner && this.#objectNamed(owner);
    const values = this.#literalsAt(name);
    // `speed = CONFIG.speed` takes a number from a table. An enum shows by the type of its name.
    const isMember = object && (ts.isQualifiedName(name) || object.flags & ts.SymbolFlags.Type);
    if (isMember && values.length === 1) return part === "values" ? [{ object, values }] : [];
    if (!declaration || declaration === name || ts.isSourceFile(declaration))
      return this.#plain(name, part);
    return this.#enter(hint, declaration, part);
  }
}

function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

function isThis(node: ts.Node): boolean {
  return isAccess(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
}

function declarationNamedBy(checker: ts.TypeChecker, name: ts.Node): ts.Node | undefined {
  return symbolOf(checker, name)?.valueDeclaration;
}

function sameName(checker: ts.TypeChecker, a: ts.Node, b: ts.Node): boolean {
  return symbolOf(checker, nameIn(a)!) === symbolOf(checker, nameIn(b)!);
}

/** The children that a node's type is made of, or `undefined` if it makes its type itself. */
function partsOf(node: ts.Node): readonly (ts.Node | undefined)[] | undefined {
  if (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node)) return node.types;
  if (ts.isArrayTypeNode(node)) return [node.elementType];
  if (ts.isTupleTypeNode(node) || ts.isArrayLiteralExpression(node)) return node.elements;
  if (ts.isTypeLiteralNode(node)) return node.members.filter(ts.isIndexSignatureDeclaration);
  if (ts.isConditionalTypeNode(node)) return [node.trueType, node.falseType];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isNewExpression(node)) return node.typeArguments ?? node.arguments ?? [];
  if (ts.isSpreadElement(node)) return [node.expression];
  if (ts.isBinaryExpression(node))
    return node.operatorToken.kind === ts.SyntaxKind.EqualsToken
      ? [annotationOf(node) ?? annotationOf(node.left) ?? node.right]
      : undefined;
  if (isWrapper(node)) {
    const asserted = ts.isSatisfiesExpression(node) ? undefined : annotationOf(node);
    const type = asserted && ts.isJSDocTypeExpression(asserted) ? asserted.type : asserted;
    return [type && !ts.isConstTypeReference(type) ? type : node.expression];
  }
  const main = annotationOf(node) ?? (node as Partial<ts.PropertyDeclaration>).initializer;
  if (main) return [main];
  if (!ts.isGetAccessor(node)) return undefined;
  return node.body?.statements.filter(ts.isReturnStatement).map(({ expression }) => expression);
}
