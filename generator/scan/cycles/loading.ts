import { ts } from "@ts-morph/common";
import { hasKeyword, isTypeOnly, isVariable } from "../syntax/nodes.js";

/** What happens when a module is loaded, as far as its own text tells. It is plain JSON. */
export interface Loading {
  /** Its imports and re-exports in order. One that is used only for types may be erased. */
  requests: [specifier: string, isErasable: boolean][];
  /** The imports that are sure to be read before the module has finished loading. */
  reads: Read[];
  /** The other names that are sure to be read by then. Those that it does not declare are globals. */
  names: string[];
  /** How many calls and other uses of imports its top level has. Any of them may need another module. */
  activity: number;
  /** Its top-level names that can be read before it has loaded, such as those of functions. */
  hoisted: string[];
}

/** `member` is the `b` of `a.b`, which is the export that is read if `a` is a whole module. */
export type Read = [name: string, member: string, line: number, column: number];

/** When a piece of code runs: surely while its module loads, perhaps then, or only when it is called. */
type When = "surely" | "perhaps" | "later";

export function readLoading(file: ts.SourceFile): Loading {
  const imported = new Set(file.statements.filter(ts.isImportDeclaration).flatMap(namesImportedBy));
  const loading: Loading = { requests: [], reads: [], names: [], activity: 0, hoisted: [] };
  const values = new Set<string>();
  // An explicit stack, since a long chain of operators nests too deeply for recursion.
  const pending: [ts.Node, When][] = [[file, "surely"]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, when] = next;
    if (isErased(node)) continue;
    const isName = ts.isIdentifier(node) && (ts.isExportSpecifier(node.parent) || isVariable(node));
    if (isName && !imported.has(node.text)) {
      if (when === "surely" && !loading.names.includes(node.text)) loading.names.push(node.text);
    } else if (isName) {
      values.add(node.text);
      if (ts.isExportSpecifier(node.parent) || ts.isDecorator(node.parent)) continue;
      if (ts.isCallExpression(node.parent) && ts.isDecorator(node.parent.parent)) continue;
      if (when !== "later") loading.activity++;
      if (when === "surely") loading.reads.unshift(readAt(file, node));
    }
    const isCall = ts.isCallOrNewExpression(node) && !ts.isDecorator(node.parent);
    if (isCall && when !== "later") loading.activity++;
    const inner = when === "later" ? when : (timeOfParts(node) ?? when);
    ts.forEachChild(node, (child) => void pending.push([child, inner]));
  }

  const isJavaScript = !/\.[cm]?tsx?$/.test(file.fileName);
  for (const node of file.statements) {
    loading.hoisted.push(...hoistedBy(node));
    if (!ts.isImportDeclaration(node) && !ts.isExportDeclaration(node)) continue;
    const specifier = (node.moduleSpecifier as ts.StringLiteral | undefined)?.text;
    const clause = ts.isImportDeclaration(node) ? node.importClause : node;
    if (specifier === undefined || clause?.isTypeOnly) continue;
    loading.requests.push([specifier, !isJavaScript && isErasable(node, values)]);
  }
  return loading;
}

function readAt(file: ts.SourceFile, name: ts.Identifier): Read {
  const { line, character } = file.getLineAndCharacterOfPosition(name.getStart(file));
  const member = ts.isPropertyAccessExpression(name.parent) ? name.parent.name.text : "";
  return [name.text, member, line + 1, character + 1];
}

/** Whether a node is gone from the code that runs, or reads nothing. */
function isErased(node: ts.Node): boolean {
  if (ts.isExportDeclaration(node)) return node.isTypeOnly || node.moduleSpecifier !== undefined;
  if (ts.isExportSpecifier(node)) return node.isTypeOnly;
  return ts.isImportDeclaration(node) || isTypeOnly(node);
}

/** When the parts of a node run, if that is not with the node itself. */
function timeOfParts(node: ts.Node): When | undefined {
  // A method's decorators and a field's run with the class, but they are rare enough to leave out.
  if (ts.isFunctionLike(node)) return "later";
  if (ts.isPropertyDeclaration(node) && !hasKeyword(node, ts.SyntaxKind.StaticKeyword))
    return "later";
  const isStraight =
    ts.isSourceFile(node) ||
    ts.isVariableStatement(node) ||
    ts.isVariableDeclarationList(node) ||
    ts.isVariableDeclaration(node) ||
    ts.isExpressionStatement(node) ||
    ts.isExportAssignment(node) ||
    ts.isClassLike(node) ||
    ts.isHeritageClause(node) ||
    ts.isExpressionWithTypeArguments(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isCallOrNewExpression(node) ||
    ts.isPropertyAccessExpression(node) ||
    ts.isArrayLiteralExpression(node) ||
    ts.isObjectLiteralExpression(node) ||
    ts.isObjectLiteralElement(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node);
  return isStraight ? undefined : "perhaps";
}

function isErasable(
  node: ts.ImportDeclaration | ts.ExportDeclaration,
  values: Set<string>,
): boolean {
  if (ts.isExportDeclaration(node)) {
    const list = node.exportClause;
    return !!list && ts.isNamedExports(list) && list.elements.every((each) => each.isTypeOnly);
  }
  return node.importClause !== undefined && !namesImportedBy(node).some((name) => values.has(name));
}

function namesImportedBy({ importClause }: ts.ImportDeclaration): string[] {
  const bindings = importClause?.namedBindings;
  const others = bindings && ts.isNamedImports(bindings) ? bindings.elements : [bindings];
  return [importClause, ...others].flatMap((each) => each?.name?.text ?? []);
}

function hoistedBy(node: ts.Statement): string[] {
  if (ts.isFunctionDeclaration(node)) return [node.name?.text ?? "default"];
  // The members of a `const enum` are written out where they are used.
  if (ts.isEnumDeclaration(node) && hasKeyword(node, ts.SyntaxKind.ConstKeyword))
    return [node.name.text];
  if (!ts.isVariableStatement(node) || node.declarationList.flags & ts.NodeFlags.BlockScoped)
    return [];
  return node.declarationList.declarations.map(({ name }) => name.getText());
}
