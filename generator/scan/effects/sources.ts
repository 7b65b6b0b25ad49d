// What the search for side effects asks of a class's source.
import { ts } from "@ts-morph/common";
import { baseClauseOf, type Layer } from "../classes/lineage.js";
import type { Scanner } from "../scanner.js";
import { meaningOf } from "../syntax/markers.js";
import { findImmediate, hasKeyword, isTypeOnly, unwrap } from "../syntax/nodes.js";
import { declarationOf, initializerOf } from "../syntax/symbols.js";

/** The key of a container's items, and of any property whose name is computed. */
export const ANY_KEY = "*";

export function keyOf({ name }: ts.NamedDeclaration): string {
  return !name || ts.isComputedPropertyName(name) ? ANY_KEY : (name as ts.Identifier).text;
}

export function instanceMembersOf({ node }: Layer): ts.ClassElement[] {
  const members = ts.isClassLike(node) ? node.members : [];
  return members.filter((member) => !hasKeyword(member, ts.SyntaxKind.StaticKeyword));
}

export function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isSelf(node: ts.Node): boolean {
  return [ts.SyntaxKind.ThisKeyword, ts.SyntaxKind.SuperKeyword].includes(unwrap(node).kind);
}

export function bindsThis(node: ts.Node): boolean {
  return ts.isFunctionLike(node) ? !ts.isArrowFunction(node) : ts.isClassElement(node);
}

/** Whether `callee` can only be `target`, and no override of it or later value. */
export function isFixed(checker: ts.TypeChecker, callee: ts.Node, target: ts.Node): boolean {
  if (ts.isFunctionDeclaration(target) || initializerOf(target)) return true;
  if (!ts.isMethodDeclaration(target) || !isAccess(callee)) return false;
  const constant = initializerOf(declarationOf(checker, callee.expression));
  const isExact = constant && !(constant.parent as ts.VariableDeclaration).type;
  return isExact || hasKeyword(target, ts.SyntaxKind.StaticKeyword);
}

export function hasSource({ own }: Scanner, node: ts.Node | undefined): boolean {
  if (!node || !own.has(node.getSourceFile())) return false;
  return !node.getSourceFile().isDeclarationFile && !ts.findAncestor(node, isTypeOnly);
}

/** Whether a class is what its source shows: no foreign decorator or mixin has changed it. */
export function isPlainClass(scanner: Scanner, node: ts.ClassLikeDeclaration): boolean {
  const { checker } = scanner;
  const base = baseClauseOf(node)?.expression;
  const written = base && (initializerOf(declarationOf(checker, base)) ?? base);
  const mixins = written ? findImmediate(written, ts.isCallExpression) : [];
  return (
    hasSource(scanner, node) &&
    mixins.every(({ expression }) => hasSource(scanner, declarationOf(checker, expression))) &&
    [node, ...node.members]
      .flatMap((part) => (part as ts.HasDecorators).modifiers?.filter(ts.isDecorator) ?? [])
      .every((decorator) => meaningOf(scanner, decorator.expression, decorator))
  );
}

/** Whether a node is in an initializer of these layers, whose names `incremental/uses.ts` knows. */
export function isInInitializer(layers: Layer[], node: ts.Node): boolean {
  const member = ts.findAncestor(node, (at) => ts.isClassElement(at) || ts.isFunctionLike(at));
  if (!member || !ts.isPropertyDeclaration(member)) return false;
  return layers.some((layer) => layer.node === member.parent);
}

/** The checker, for a question about `node`. In a body, the answer may lie in any imported file. */
export function checkerAt(scanner: Scanner, layers: Layer[], node: ts.Node): ts.TypeChecker {
  scanner.reach.needsAll ||= !isInInitializer(layers, node);
  return scanner.checker;
}

export function mayBeObject(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.some(mayBeObject);
  if (type.isIntersection()) return type.types.every(mayBeObject);
  const { Any, Unknown, Object, NonPrimitive, Instantiable } = ts.TypeFlags;
  return (type.flags & (Any | Unknown | Object | NonPrimitive | Instantiable)) !== 0;
}
