import { ts } from "@ts-morph/common";
import type { Scanner } from "../scanner.js";
import { annotationOf } from "../syntax/javascript.js";
import { symbolOf } from "../syntax/symbols.js";
import { argumentsIn, bindArguments, expand, nameIn, type Hint } from "./hints.js";

/** A literal's text, an enum's member, or an object's type or symbol. */
export type Mention = string | ts.Node | ts.Type | ts.Symbol;

type PropertyOrder = (type: ts.Type, hint: Hint) => ts.Symbol[];

/** Bounds the search through computed types. It is enough for any real type. */
const MAX_STEPS = 50_000;

/**
 * Lists what a piece of syntax names, in the order of writing, through aliases and constants. It may
 * list more than the type has, as both sides of an `Exclude`; only first mentions matter.
 */
export class Mentions {
  private steps = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly propertiesOf: PropertyOrder,
  ) {}

  *of(hint: Hint): Iterable<Mention> {
    const { checker } = this.scanner;
    const { node } = hint;
    if (++this.steps > MAX_STEPS) return;
    if (isWrittenInPlace(node)) yield checker.getTypeFromTypeNode(node);
    if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) yield node.text;
    else if (ts.isPrefixUnaryExpression(node))
      yield String(Number(node.getText().replace(/[\s_]/g, "")));
    else if (node.kind === ts.SyntaxKind.BooleanKeyword) yield* ["false", "true"];
    else if (node.kind === ts.SyntaxKind.TrueKeyword) yield "true";
    else if (node.kind === ts.SyntaxKind.FalseKeyword) yield "false";
    else if (ts.isEnumMember(node)) yield node;
    else if (nameIn(node)) yield* this.ofReference(hint);
    else if (ts.isTypeQueryNode(node)) yield* this.ofName(hint, node.exprName);
    else if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node))
      yield* this.ofName(hint, node);
    else if (ts.isIndexedAccessTypeNode(node)) yield* this.ofIndexed(hint, node);
    else if (ts.isTemplateLiteralTypeNode(node)) yield* this.ofTemplate(hint, node);
    else if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword) {
      yield* this.keysOf({ ...hint, node: node.type });
    } else if (ts.isCallExpression(node)) {
      yield* this.each(hint, node.typeArguments);
      yield* this.ofDeclaration(hint, checker.getResolvedSignature(node)?.declaration);
      yield* this.each(hint, [node.expression, ...node.arguments]);
    } else {
      const isObject =
        ts.isTypeLiteralNode(node) ||
        ts.isIntersectionTypeNode(node) ||
        ts.isObjectLiteralExpression(node) ||
        ts.isNewExpression(node);
      if (isObject) yield* identitiesOf(checker.getTypeAtLocation(node));
      yield* this.each(hint, partsOf(node));
    }
  }

  private *each(hint: Hint, nodes: readonly ts.Node[] | undefined): Iterable<Mention> {
    for (const node of nodes ?? []) yield* this.of({ ...hint, node });
  }

  private *ofReference(hint: Hint): Iterable<Mention> {
    const type = this.scanner.checker.getTypeAtLocation(hint.node);
    if (!type.isUnion()) yield* identitiesOf(type);
    const expanded = expand(this.scanner, hint);
    if (expanded) yield* this.of(expanded);
    const name = nameIn(hint.node);
    const symbol = name && symbolOf(this.scanner.checker, name);
    for (const node of symbol?.declarations ?? []) {
      if (ts.isEnumDeclaration(node) || ts.isEnumMember(node))
        yield* this.ofDeclaration(hint, node);
    }
    yield* this.each(hint, argumentsIn(hint.node));
  }

  private *ofName(hint: Hint, name: ts.Node): Iterable<Mention> {
    const declaration = symbolOf(this.scanner.checker, name)?.valueDeclaration;
    if (declaration && ts.isSourceFile(declaration)) return;
    yield* this.ofDeclaration(hint, declaration);
    if (ts.isPropertyAccessExpression(name) && !(declaration && ts.isEnumMember(declaration))) {
      yield* this.each(hint, [name.expression]);
    }
  }

  private *ofDeclaration(hint: Hint, node: ts.Node | undefined): Iterable<Mention> {
    if (!node || hint.trail.includes(node) || ts.isClassLike(node)) return;
    yield* this.of({ ...hint, node, trail: [...hint.trail, node] });
  }

  private *keysOf(hint: Hint): Iterable<Mention> {
    const expanded = expand(this.scanner, hint);
    const type = this.scanner.checker.getTypeAtLocation(hint.node);
    if (!(type.flags & ts.TypeFlags.TypeParameter)) {
      for (const property of this.propertiesOf(type, hint)) yield property.name;
    }
    if (expanded) yield* this.keysOf(expanded);
    for (const node of argumentsIn(hint.node) ?? []) yield* this.keysOf({ ...hint, node });
    // The keys of a mapped type may be enum members, which no property's name mentions.
    if (ts.isMappedTypeNode(hint.node)) yield* this.of(hint);
  }

  /** `T["a" | "b"]` lists what those properties list, for each object type that `T` mentions. */
  private *ofIndexed(hint: Hint, node: ts.IndexedAccessTypeNode): Iterable<Mention> {
    const { checker } = this.scanner;
    const keys = [...this.of({ ...hint, node: node.indexType })];
    const mentioned = [...this.of({ ...hint, node: node.objectType })];
    const types = [checker.getTypeAtLocation(node.objectType), ...mentioned.filter(isType)];
    const declarations = types[0]?.getSymbol()?.declarations;
    const parameters = declarations?.find(ts.isInterfaceDeclaration)?.typeParameters;
    const given = bindArguments(parameters, argumentsIn(node.objectType), hint);
    const inside = { ...hint, bindings: new Map([...hint.bindings, ...given]) };
    for (const type of new Set(types.filter((other) => !other.isUnion()))) {
      for (const key of keys.filter((other) => typeof other === "string")) {
        yield* this.ofDeclaration(inside, type.getProperty(key)?.declarations?.[0]);
      }
    }
    yield* mentioned;
    yield* keys;
  }

  private *ofTemplate(hint: Hint, node: ts.TemplateLiteralTypeNode): Iterable<Mention> {
    let texts = [node.head.text];
    for (const { type, literal } of node.templateSpans) {
      const parts = [...new Set(this.of({ ...hint, node: type }))].flatMap((part) => {
        if (typeof part === "string") return [part];
        const isMember = "kind" in part && ts.isEnumMember(part);
        return isMember ? [String(this.scanner.checker.getConstantValue(part))] : [];
      });
      texts = texts
        .flatMap((text) => parts.map((part) => text + part + literal.text))
        .slice(0, MAX_STEPS);
    }
    yield* texts;
  }
}

/** What identifies a type: itself, and its symbol, which stays the same when parameters are bound. */
export function identitiesOf(type: ts.Type): Mention[] {
  const symbol = type.getSymbol();
  return symbol ? [type, symbol] : [type];
}

/** Whether a node is a type that has no name or symbol to be mentioned by. */
function isWrittenInPlace(node: ts.Node): node is ts.TypeNode {
  const { StringKeyword, NumberKeyword, BigIntKeyword } = ts.SyntaxKind;
  return (
    [StringKeyword, NumberKeyword, BigIntKeyword].includes(node.kind) ||
    ts.isArrayTypeNode(node) ||
    ts.isTupleTypeNode(node)
  );
}

function isType(mention: Mention): mention is ts.Type {
  return typeof mention === "object" && "isUnion" in mention;
}

/** The children that decide a node's type. An annotation takes the place of an initializer or body. */
function partsOf(node: ts.Node): ts.Node[] {
  if (ts.isMappedTypeNode(node))
    return [node.typeParameter.constraint, node.type].flatMap((part) => part ?? []);
  if (ts.isShorthandPropertyAssignment(node)) return [node.name];
  if (ts.isSatisfiesExpression(node)) return [node.expression];
  if (ts.isAssertionExpression(node))
    return [ts.isConstTypeReference(node.type) ? node.expression : node.type];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isConditionalTypeNode(node)) return [node.trueType, node.falseType, node.checkType];
  const { initializer, body, name } = node as Partial<
    Record<"initializer" | "body" | "name", ts.Node>
  >;
  const main = annotationOf(node) ?? initializer ?? body;
  if (main) return [main];
  const children: ts.Node[] = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children.filter((child) => child !== name && !ts.isDecorator(child));
}
