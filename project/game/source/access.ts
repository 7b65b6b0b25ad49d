// How an expression reads or writes a variable.
import { ts } from "@ts-morph/common";
import { isWrapper } from "../../../generator/scan/internal.js";
import { namesIn } from "./module.js";

const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;

/** The variables that a function, a block, a loop or a `catch` declares. */
function localsOf(node: ts.Node): readonly { name: ts.BindingName }[] {
  if (ts.isFunctionLike(node)) return node.parameters;
  if (ts.isCatchClause(node)) return node.variableDeclaration ? [node.variableDeclaration] : [];
  const lists = ts.isBlock(node)
    ? node.statements.filter(ts.isVariableStatement).map((each) => each.declarationList)
    : [(node as Partial<ts.ForStatement>).initializer];
  return lists.flatMap((list) =>
    list && ts.isVariableDeclarationList(list) ? list.declarations : [],
  );
}

/** Whether a local variable hides any top-level one of this name. */
export function isLocal(variable: ts.Identifier): boolean {
  const declares = (scope: ts.Node): boolean =>
    localsOf(scope).some(({ name }) => namesIn(name).includes(variable.text));
  return ts.findAncestor(variable, declares) !== undefined;
}

/** `a.b[c]` from its `a`: the whole expression, and the names up to the first computed one. */
export function accessFrom(root: ts.Identifier): { whole: ts.Node; path: string[] } {
  const path = [root.text];
  let isNamed = true;
  for (let whole: ts.Node = root; ; whole = whole.parent) {
    const { parent } = whole;
    if (isWrapper(parent)) continue;
    if (ts.isElementAccessExpression(parent) && parent.expression === whole) isNamed = false;
    else if (!ts.isPropertyAccessExpression(parent)) return { whole, path };
    else if (isNamed) path.push(parent.name.text);
  }
}

/** The assignment, `++`, `--` or loop of which `node` is a target, also through a pattern. */
export function writerOf(node: ts.Node): ts.Node | undefined {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    const assigns = parent.left === node && kind >= FirstAssignment && kind <= LastAssignment;
    return assigns ? parent : undefined;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return [PlusPlusToken, MinusMinusToken].includes(parent.operator) ? parent : undefined;
  if (ts.isForInStatement(parent) || ts.isForOfStatement(parent))
    return parent.initializer === node ? parent : undefined;
  const mayBePattern =
    isWrapper(parent) ||
    ts.isArrayLiteralExpression(parent) ||
    ts.isObjectLiteralExpression(parent) ||
    ts.isSpreadElement(parent) ||
    ts.isSpreadAssignment(parent) ||
    ts.isPropertyAssignment(parent) ||
    (ts.isShorthandPropertyAssignment(parent) && parent.name === node);
  return mayBePattern ? writerOf(parent) : undefined;
}
