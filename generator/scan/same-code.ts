import { ts } from "@ts-morph/common";
import { HEADER, isCustomPath } from "../emit/names.js";

/**
 * Whether two generated files differ only in what a formatter decides: white space, quotes, commas,
 * semicolons, parentheses, the spelling of literals, and the order and grouping of named imports.
 */
export function isSameCode(file: string, first: string, second: string): boolean {
  if (first.replaceAll("\r\n", "\n") === second.replaceAll("\r\n", "\n")) return true;
  // `tokenOf` knows the syntax of our own templates, and a project's may write any.
  if (isCustomPath(file) && !file.endsWith(".json")) return false;
  const [a, b] = [first, second].map((text) => tokensOf(file, text));
  return a !== undefined && JSON.stringify(a) === JSON.stringify(b);
}

/** A file's code, imports and comments in a form to compare. `undefined` if it does not parse. */
function tokensOf(name: string, text: string): unknown[] | undefined {
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const [code, imports, comments] = [[] as unknown[], [] as string[], new Map<number, string>()];
  // Licence tools put their comments above the header.
  const start = text.indexOf(HEADER);
  let isBroken = false;
  const visit = (node: ts.Node, tokens: unknown[]): void => {
    isBroken ||= (node.flags & ts.NodeFlags.ThisNodeHasError) !== 0;
    for (const at of [node.pos, node.end]) {
      const ranges = [ts.getLeadingCommentRanges(text, at), ts.getTrailingCommentRanges(text, at)];
      for (const { pos, end } of ranges.flatMap((each) => each ?? [])) {
        if (pos >= start) comments.set(pos, text.slice(pos, end).replace(/[\s*"']+/g, " "));
      }
    }
    const isNamedImport = ts.isImportDeclaration(node) && node.importClause;
    if (isNamedImport) imports.push(...importsIn(node));
    const token = tokenOf(node);
    const inner = isNamedImport ? [] : tokens;
    if (token !== undefined) inner.push(token);
    ts.forEachChild(node, (child) => visit(child, inner));
    if (token !== undefined) inner.push(null);
  };
  visit(file, code);
  return isBroken ? undefined : [code, imports.toSorted(), [...comments.values()].toSorted()];
}

/** What a node says besides its children. `undefined` for a node that only groups them. */
function tokenOf(node: ts.Node): unknown {
  if (ts.isParenthesizedExpression(node) || ts.isEmptyStatement(node)) return undefined;
  // A linter may ask for braces around the body of an `if`.
  if (ts.isBlock(node) && ts.isIfStatement(node.parent) && node.statements.length === 1)
    return undefined;
  if (ts.isIdentifier(node) || ts.isLiteralExpression(node)) {
    const isKey = (node.parent as ts.NamedDeclaration).name === node;
    return isKey ? [node.text] : [node.kind, node.text];
  }
  if (ts.isPrefixUnaryExpression(node)) return [node.kind, node.operator];
  if (ts.isVariableDeclarationList(node)) return [node.kind, node.flags & ts.NodeFlags.BlockScoped];
  return node.kind;
}

/** Each name that a statement imports, with where it comes from and whether it is only a type. */
function importsIn({ importClause, moduleSpecifier }: ts.ImportDeclaration): string[] {
  const { name, namedBindings: bindings, isTypeOnly } = importClause!;
  const from = (moduleSpecifier as ts.StringLiteral).text;
  const entry = (exported: string, local: string, isType = false): string =>
    JSON.stringify([from, exported, local, isTypeOnly || isType]);
  const named = bindings && ts.isNamedImports(bindings) ? bindings.elements : [];
  return [
    ...(name ? [entry("default", name.text)] : []),
    ...(bindings && ts.isNamespaceImport(bindings) ? [entry("*", bindings.name.text)] : []),
    ...named.map((each) =>
      entry((each.propertyName ?? each.name).text, each.name.text, each.isTypeOnly),
    ),
  ];
}
