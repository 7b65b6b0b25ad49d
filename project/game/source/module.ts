import { ts } from "@ts-morph/common";
import {
  EVERYTHING,
  hasKeyword,
  isTypeOnly,
  readLink,
  requiredBy,
  type Links,
} from "../../../generator/scan/internal.js";

/** An export of another module. The name `EVERYTHING` stands for the whole module. */
export interface Imported {
  specifier: string;
  name: string;
}

/** One of the game's own files, with the names at its top level. */
export interface Module {
  file: string;
  syntax: ts.SourceFile;
  declared: Map<string, ts.Node>;
  /** By local name, from `import` and from `require`. A re-export has the made-up name that `Links` gives it. */
  imported: Map<string, Imported>;
  /** By exported name, the local name. */
  exported: Map<string, string>;
  /** The specifiers of the module's `export *`. */
  stars: string[];
}

export function namesIn(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((each) => (ts.isBindingElement(each) ? namesIn(each.name) : []));
}

function addVariable({ declared, imported }: Module, node: ts.VariableDeclaration): void {
  const specifier = requiredBy(node.initializer);
  for (const name of namesIn(node.name)) declared.set(name, node);
  if (specifier === undefined) return;
  if (ts.isIdentifier(node.name)) imported.set(node.name.text, { specifier, name: EVERYTHING });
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
  const links: Links = { imports: [], exports: [], stars: [] };
  const module: Module = { file, syntax, declared, imported, exported, stars: links.stars };
  for (const node of syntax.statements.filter((each) => !isTypeOnly(each))) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) readLink(node, links);
    else if (ts.isVariableStatement(node))
      for (const each of node.declarationList.declarations) addVariable(module, each);
    else if (
      ts.isImportEqualsDeclaration(node) &&
      ts.isExternalModuleReference(node.moduleReference)
    ) {
      const specifier = (node.moduleReference.expression as ts.StringLiteral).text;
      imported.set(node.name.text, { specifier, name: EVERYTHING });
    } else if (ts.isExportAssignment(node)) {
      if (ts.isIdentifier(node.expression)) exported.set("default", node.expression.text);
      else declared.set("default", node);
    } else {
      const name = (node as ts.DeclarationStatement).name?.text;
      const isDefault = hasKeyword(node, ts.SyntaxKind.DefaultKeyword);
      if (isDefault && name) exported.set("default", name);
      const isMerged = ts.isModuleDeclaration(node) && declared.has(name);
      if ((name || isDefault) && !isMerged) declared.set(name ?? "default", node);
    }
  }
  for (const [local, specifier, name] of links.imports) imported.set(local, { specifier, name });
  for (const [name, local] of links.exports) exported.set(name, local);
  return module;
}
