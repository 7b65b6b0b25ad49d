import { ts } from "@ts-morph/common";

/** An export of another module. Without a name, it is the whole module. */
export interface Imported {
  specifier: string;
  name: string | undefined;
}

/** One of the game's own files, with the names at its top level. */
export interface Module {
  file: string;
  syntax: ts.SourceFile;
  declared: Map<string, ts.Node>;
  /** By local name, from `import` and from `require`. */
  imported: Map<string, Imported>;
  /** By exported name: a local name, or another module's export. */
  exported: Map<string, string | Imported>;
  /** The specifiers of its `export *`. */
  stars: string[];
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (ts.getModifiers(node) ?? []).some((m) => m.kind === kind);
}

/** Whether only the type checker sees it. */
export function isTypeOnly(node: ts.Node): boolean {
  if (ts.isHeritageClause(node)) return node.token === ts.SyntaxKind.ImplementsKeyword;
  if (ts.isImportEqualsDeclaration(node)) return node.isTypeOnly;
  return (
    (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isTypeParameterDeclaration(node) ||
    hasModifier(node, ts.SyntaxKind.DeclareKeyword)
  );
}

/** Visits the code in `node`, parents first. It passes over the children where `visit` gives false. */
export function walk(node: ts.Node, visit: (node: ts.Node) => boolean | void): void {
  if (!isTypeOnly(node) && visit(node) !== false) node.forEachChild((child) => walk(child, visit));
}

export function namesIn(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((each) => (ts.isBindingElement(each) ? namesIn(each.name) : []));
}

export function requiredBy(node: ts.Node | undefined): string | undefined {
  if (!node || !ts.isCallExpression(node) || !ts.isIdentifier(node.expression)) return undefined;
  const [argument] = node.arguments;
  const isRequire = node.expression.text === "require" && argument;
  return isRequire && ts.isStringLiteralLike(argument) ? argument.text : undefined;
}

function addImport({ imported }: Module, node: ts.ImportDeclaration): void {
  const specifier = (node.moduleSpecifier as ts.StringLiteral).text;
  const { name, namedBindings: named } = node.importClause ?? {};
  if (name) imported.set(name.text, { specifier, name: "default" });
  if (named && ts.isNamespaceImport(named))
    imported.set(named.name.text, { specifier, name: undefined });
  for (const each of named && ts.isNamedImports(named) ? named.elements : [])
    imported.set(each.name.text, { specifier, name: (each.propertyName ?? each.name).text });
}

function addExport({ exported, stars }: Module, node: ts.ExportDeclaration): void {
  const specifier = (node.moduleSpecifier as ts.StringLiteral | undefined)?.text;
  const clause = node.exportClause;
  if (!clause) stars.push(specifier!);
  else if (ts.isNamespaceExport(clause))
    exported.set(clause.name.text, { specifier: specifier!, name: undefined });
  else {
    for (const each of clause.elements) {
      const name = (each.propertyName ?? each.name).text;
      exported.set(each.name.text, specifier === undefined ? name : { specifier, name });
    }
  }
}

function addVariable({ declared, imported }: Module, node: ts.VariableDeclaration): void {
  const specifier = requiredBy(node.initializer);
  for (const name of namesIn(node.name)) declared.set(name, node);
  if (specifier === undefined) return;
  if (ts.isIdentifier(node.name)) imported.set(node.name.text, { specifier, name: undefined });
  for (const each of ts.isObjectBindingPattern(node.name) ? node.name.elements : []) {
    const name = (each.propertyName ?? each.name).getText();
    if (ts.isIdentifier(each.name)) imported.set(each.name.text, { specifier, name });
  }
}

export function readModule(file: string, text: string): Module {
  const options = {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  const syntax = ts.createSourceFile(file, text, options, true);
  const [declared, imported, exported] = [new Map(), new Map(), new Map()];
  const module: Module = { file, syntax, declared, imported, exported, stars: [] };
  for (const node of syntax.statements.filter((each) => !isTypeOnly(each))) {
    if (ts.isImportDeclaration(node)) addImport(module, node);
    else if (ts.isExportDeclaration(node)) addExport(module, node);
    else if (ts.isVariableStatement(node))
      for (const each of node.declarationList.declarations) addVariable(module, each);
    else if (
      ts.isImportEqualsDeclaration(node) &&
      ts.isExternalModuleReference(node.moduleReference)
    ) {
      const specifier = (node.moduleReference.expression as ts.StringLiteral).text;
      imported.set(node.name.text, { specifier, name: undefined });
    } else if (ts.isExportAssignment(node)) {
      if (ts.isIdentifier(node.expression)) exported.set("default", node.expression.text);
      else declared.set("default", node);
    } else {
      const name = (node as ts.DeclarationStatement).name?.text;
      const isDefault = hasModifier(node, ts.SyntaxKind.DefaultKeyword);
      if (isDefault && name) exported.set("default", name);
      const isMerged = ts.isModuleDeclaration(node) && declared.has(name);
      if ((name || isDefault) && !isMerged) declared.set(name ?? "default", node);
    }
  }
  return module;
}
