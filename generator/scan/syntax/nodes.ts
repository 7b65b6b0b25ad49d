// Questions about syntax that need no type checker.
import { ts } from "@ts-morph/common";

/** Whether a declaration is written with this modifier, such as `static`. */
export function hasKeyword(node: ts.Node, keyword: ts.SyntaxKind): boolean {
  return (node as ts.HasModifiers).modifiers?.some(({ kind }) => kind === keyword) ?? false;
}

/** Whether a node is a variable in an expression, and not the name of a declaration or a property. */
export function isVariable(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isQualifiedName(parent)) return parent.left === node;
  const named = parent as { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  return named.name !== node && named.propertyName !== node && named.label !== node;
}

/** Whether a node is `a = b`. */
export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** Whether a node has the value of the expression inside it, as `(a)`, `a!` and `a as B` do. */
export function isWrapper(node: ts.Node): node is ts.ParenthesizedExpression {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node)
  );
}

/** An expression without the parentheses and assertions around it, none of which runs. */
export function unwrap(node: ts.Node): ts.Node {
  return isWrapper(node) || ts.isExpressionWithTypeArguments(node) ? unwrap(node.expression) : node;
}

/** Whether only the type checker sees a node. */
export function isTypeOnly(node: ts.Node): boolean {
  if (ts.isHeritageClause(node)) return node.token === ts.SyntaxKind.ImplementsKeyword;
  if (ts.isImportEqualsDeclaration(node)) return node.isTypeOnly;
  return (
    (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isTypeParameterDeclaration(node) ||
    hasKeyword(node, ts.SyntaxKind.DeclareKeyword)
  );
}

/** Visits the code in `node`, parents first. It passes over the children where `visit` gives false. */
export function walk(node: ts.Node, visit: (node: ts.Node) => boolean | void): void {
  if (!isTypeOnly(node) && visit(node) !== false) node.forEachChild((child) => walk(child, visit));
}

/** The nodes that pass `test` and run as soon as `root` does. */
export function findImmediate<Found extends ts.Node>(
  root: ts.Node,
  test: (node: ts.Node) => node is Found,
): Found[] {
  const found: Found[] = [];
  walk(root, (node) => {
    if (test(node)) found.push(node);
    return !ts.isFunctionLike(node);
  });
  return found;
}

/** The specifier of a `require("…")` call. */
export function requiredBy(node: ts.Node | undefined): string | undefined {
  if (!node || !ts.isCallExpression(node) || !ts.isIdentifier(node.expression)) return undefined;
  const [argument] = node.arguments;
  const isRequire = node.expression.text === "require" && argument;
  return isRequire && ts.isStringLiteralLike(argument) ? argument.text : undefined;
}

export function isThisProperty(node: ts.Node): node is ts.PropertyAccessExpression {
  return ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
}
