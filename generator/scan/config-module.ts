// Reads a tool's configuration module, such as Vite's or ESLint's, so that `init` can add to it.
import { ts } from "@ts-morph/common";
import { forEachNode } from "./incremental/uses.js";
import { findImmediate, isAssignment, requiredBy, unwrap } from "./syntax/nodes.js";
import { hasModifier } from "./syntax/symbols.js";

export interface Span {
  start: number;
  end: number;
}

/** An object, an array or a call's arguments, from bracket to bracket. */
export interface List extends Span {
  items: Span[];
}

export interface ConfigModule {
  /** The `import` and `require` statements at the top. */
  imports: (Span & { specifier: string })[];
  /** Where the first statement that is no directive starts. */
  start: number;
  isCommonJs: boolean;
  /** The values that the default export can evaluate to. Empty if the module does not parse. */
  exported: ts.Node[];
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

/** What an expression can evaluate to, through constants, conditions and functions' results. */
export function outcomesOf(written: ts.Node, seen: ts.Node[] = []): ts.Node[] {
  const node = unwrap(written);
  const follow = (next: ts.Node): ts.Node[] => outcomesOf(next, [...seen, node]);
  if (seen.includes(node)) return [node];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(follow);
  if (ts.isFunctionLike(node) && "body" in node && node.body) {
    if (!ts.isBlock(node.body)) return follow(node.body);
    return findImmediate(node.body, ts.isReturnStatement).flatMap((each) =>
      follow(each.expression ?? each),
    );
  }
  const definition = ts.isIdentifier(node) && definitionOf(node);
  return definition ? follow(definition) : [node];
}

export function spanOf(node: ts.Node): Span {
  return { start: node.getStart(), end: node.end };
}

export function listOf(
  node: ts.ObjectLiteralExpression | ts.ArrayLiteralExpression | ts.CallExpression,
): List {
  const items =
    "properties" in node ? node.properties : "elements" in node ? node.elements : node.arguments;
  return { start: items.pos - 1, end: node.end, items: items.map(spanOf) };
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

export function readConfigModule(file: string, text: string): ConfigModule {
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
    imports.push({ ...spanOf(statement), specifier });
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
