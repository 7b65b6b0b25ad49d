import { ts } from "@ts-morph/common";

/** The name that stands for every export of a module. */
export const EVERYTHING = "*";

/** A module's imports and exports. A re-export of `a` is both, through the made-up name `export a`. */
export interface Links {
  imports: [name: string, specifier: string, exported: string][];
  exports: [exported: string, name: string][];
  /** The specifiers of its `export *`. */
  stars: string[];
}

/** Adds a statement's names to `links`, and gives its specifier if it has one. */
export function readLink(
  node: ts.ImportDeclaration | ts.ExportDeclaration,
  links: Links,
): string | undefined {
  const specifier = (node.moduleSpecifier as ts.StringLiteral | undefined)?.text;
  const clause = ts.isImportDeclaration(node)
    ? node.importClause?.namedBindings
    : node.exportClause;
  const link = (name: string, original: string): void => {
    const local = ts.isImportDeclaration(node) ? name : `export ${name}`;
    if (specifier !== undefined) links.imports.push([local, specifier, original]);
    if (local !== name) links.exports.push([name, specifier === undefined ? original : local]);
  };
  if (ts.isImportDeclaration(node) && node.importClause?.name) {
    link(node.importClause.name.text, "default");
  }
  if (clause && "elements" in clause) {
    for (const { name, propertyName } of clause.elements)
      link(name.text, (propertyName ?? name).text);
  } else if (clause) {
    link(clause.name.text, EVERYTHING);
  } else if (ts.isExportDeclaration(node) && specifier !== undefined) {
    links.stars.push(specifier);
  }
  return specifier;
}
