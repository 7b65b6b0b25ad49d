// Outlines a tool's configuration module, such as Vite's or ESLint's, so that `init` can add to it.
import { ts } from "@ts-morph/common";
import { forEachNode } from "./incremental/uses.js";
import { findImmediate, isAssignment, requiredBy, unwrap } from "./syntax/nodes.js";
import { hasModifier } from "./syntax/symbols.js";

export interface Span {
  start: number;
  end: number;
}

/** An expression. The span of an object, an array or a call is that of its brackets. */
export interface Value extends Span {
  kind: "object" | "array" | "call" | "other";
  /** The text of a call's function. */
  callee?: string;
  items: Item[];
}

/** A property, an element or an argument. */
export interface Item extends Span {
  /** A property's name, or `...` for one that may have any: a spread or a computed one. */
  key?: string;
  /** The value as it is written. For a shorthand property it has the item's own span. */
  value?: Value;
  /** The values that it can evaluate to, through constants, conditions and functions' results. */
  outcomes(): Value[];
}

export interface ConfigModule {
  /** The `import` and `require` statements at the top. */
  imports: (Span & { specifier: string })[];
  /** Where the first statement that is no directive starts. */
  start: number;
  isCommonJs: boolean;
  /** The values that the default export can evaluate to. Empty if the module does not parse. */
  exported: Value[];
  /** Every identifier, and the properties that are assigned to. */
  names: Set<string>;
  assigned: Set<string>;
}

/** The function or the constant's value that a name stands for. */
function definitionOf(name: ts.Identifier): ts.Node | undefined {
  for (let scope: ts.Node = name; scope; scope = scope.parent) {
    for (const each of ts.isBlock(scope) || ts.isSourceFile(scope) ? scope.statements : []) {
      if (ts.isFunctionDeclaration(each) && each.name?.text === name.text) return each;
      if (!ts.isVariableStatement(each)) continue;
      const { declarations, flags } = each.declarationList;
      const found = declarations.find((declared) => declared.name.getText() === name.text);
      if (found) return flags & ts.NodeFlags.Const ? found.initializer : undefined;
    }
  }
  return undefined;
}

function outcomesOf(written: ts.Node, seen: ts.Node[] = []): Value[] {
  const node = unwrap(written);
  const follow = (next: ts.Node): Value[] => outcomesOf(next, [...seen, node]);
  if (seen.includes(node)) return [outline(node)];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(follow);
  if (ts.isFunctionLike(node) && "body" in node && node.body) {
    if (!ts.isBlock(node.body)) return follow(node.body);
    return findImmediate(node.body, ts.isReturnStatement).flatMap((each) =>
      follow(each.expression ?? each),
    );
  }
  const definition = ts.isIdentifier(node) && definitionOf(node);
  return definition ? follow(definition) : [outline(node)];
}

function outline(node: ts.Node): Value {
  const span = { start: node.getStart(), end: node.end };
  if (ts.isObjectLiteralExpression(node)) {
    return { ...span, kind: "object", items: node.properties.map(itemOf) };
  }
  if (ts.isArrayLiteralExpression(node)) {
    return { ...span, kind: "array", items: node.elements.map(itemOf) };
  }
  if (!ts.isCallExpression(node)) return { ...span, kind: "other", items: [] };
  const [start, callee] = [node.arguments.pos - 1, node.expression.getText()];
  return { ...span, start, kind: "call", callee, items: node.arguments.map(itemOf) };
}

function itemOf(node: ts.Expression | ts.ObjectLiteralElementLike): Item {
  const span = { start: node.getStart(), end: node.end };
  if (ts.isExpression(node)) return { ...span, outcomes: () => outcomesOf(node) };
  const key = node.name && "text" in node.name ? node.name.text : "...";
  const value = ts.isPropertyAssignment(node)
    ? node.initializer
    : ts.isShorthandPropertyAssignment(node) && node.name;
  if (!value) return { ...span, key, outcomes: () => [] };
  const written = ts.isCallExpression(value) ? { start: value.getStart() } : {};
  const outcomes = (): Value[] => outcomesOf(value);
  return { ...span, key, value: { ...outline(value), ...written }, outcomes };
}

function specifierOf(statement: ts.Statement): string | undefined {
  if (ts.isImportDeclaration(statement))
    return (statement.moduleSpecifier as ts.StringLiteral).text;
  if (!ts.isVariableStatement(statement)) return undefined;
  return findImmediate(statement, ts.isCallExpression).map(requiredBy).find(Boolean);
}

function exportOf(statement: ts.Statement): ts.Node | undefined {
  if (ts.isExportAssignment(statement)) return statement.expression;
  if (ts.isFunctionDeclaration(statement)) {
    return hasModifier(statement, ts.ModifierFlags.Default) ? statement : undefined;
  }
  if (ts.isExpressionStatement(statement) && isAssignment(statement.expression)) {
    const { left, right } = statement.expression;
    return left.getText() === "module.exports" ? right : undefined;
  }
  const list = ts.isExportDeclaration(statement) ? statement.exportClause : undefined;
  if (!list || !ts.isNamedExports(list)) return undefined;
  return list.elements.find(({ name }) => name.text === "default")?.propertyName;
}

export function outlineConfigModule(file: string, text: string): ConfigModule {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const nodes: ts.Node[] = [];
  source.forEachChild((child) => forEachNode(child, (node) => nodes.push(node)));
  const statements = source.statements.filter(
    (each) => !(ts.isExpressionStatement(each) && ts.isStringLiteral(each.expression)),
  );
  const imports: ConfigModule["imports"] = [];
  for (const statement of statements) {
    const specifier = specifierOf(statement);
    if (specifier === undefined) break;
    imports.push({ start: statement.getStart(), end: statement.end, specifier });
  }
  const isBroken = nodes.some(({ flags }) => flags & ts.NodeFlags.ThisNodeHasError);
  const exported = isBroken ? [] : statements.flatMap((each) => exportOf(each) ?? []);
  const targets = nodes.filter(isAssignment).map(({ left }) => left);
  return {
    imports,
    start: statements[0]?.getStart() ?? 0,
    isCommonJs: !ts.isExternalModule(source),
    exported: exported.flatMap((each) => outcomesOf(each)),
    names: new Set(nodes.filter(ts.isIdentifier).map((each) => each.text)),
    assigned: new Set(targets.filter(ts.isPropertyAccessExpression).map(({ name }) => name.text)),
  };
}
