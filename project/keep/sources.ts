// Reads source files, and follows names through their imports. It needs no type checker, and so no program.
import fs from "node:fs";
import { ts } from "@ts-morph/common";
import { memo, Stop, type SoundProject } from "../../generator/internal.js";
import { hasKeyword } from "../../generator/scan/internal.js";
import { decodeText } from "../../runtime/internal.js";
import { cannotBe } from "../content/replace.js";

export interface Source {
  /** An absolute path. */
  file: string;
  bytes: Buffer;
  /** Its text has no byte order mark. */
  tree: ts.SourceFile;
}

/** A declaration, by its names from the top of a file or of a package's exports. */
export interface Named {
  /** A file of the project, if there is a `node`, and otherwise a package's specifier. */
  from: string;
  path: string[];
  node?: ts.Node;
  /** Present if it was reached through an `export type`. */
  isTypeOnly?: true;
}

/** A name that an import brings in. `imported` is absent for a whole module. */
export interface Binding {
  local: string;
  imported?: string;
  declaration: ts.ImportDeclaration;
  node: ts.ImportClause | ts.NamespaceImport | ts.ImportSpecifier;
}

export function bindingsOf({ statements }: ts.SourceFile): Binding[] {
  return statements.filter(ts.isImportDeclaration).flatMap((declaration): Binding[] => {
    const { importClause: clause } = declaration;
    const named = clause?.namedBindings;
    const first = clause?.name
      ? [{ local: clause.name.text, imported: "default", declaration, node: clause }]
      : [];
    if (!named) return first;
    if (ts.isNamespaceImport(named))
      return [...first, { local: named.name.text, declaration, node: named }];
    const others = named.elements.map((node) => {
      const imported = (node.propertyName ?? node.name).text;
      return { local: node.name.text, imported, declaration, node };
    });
    return [...first, ...others];
  });
}

/** The names of `a.b.c`, or nothing for any other expression. */
export function pathOf(node: ts.Node): string[] | undefined {
  if (ts.isIdentifier(node)) return [node.text];
  const isIndexed = ts.isElementAccessExpression(node);
  const name = isIndexed ? node.argumentExpression : (node as ts.PropertyAccessExpression).name;
  if (!ts.isPropertyAccessExpression(node) && !(isIndexed && ts.isStringLiteralLike(name))) return;
  const head = pathOf(node.expression);
  return head && [...head, (name as ts.Identifier).text];
}

/** The declarations of a name among statements, and within their namespaces. */
function declaredIn(statements: readonly ts.Statement[], [name, ...rest]: string[]): ts.Node[] {
  const found = statements
    .flatMap((each): readonly ts.Node[] =>
      ts.isVariableStatement(each) ? each.declarationList.declarations : [each],
    )
    .filter((node) => ((node as ts.NamedDeclaration).name as ts.Identifier)?.text === name);
  if (rest.length === 0) return found;
  return found
    .filter(ts.isModuleDeclaration)
    .flatMap(({ body }) =>
      body && ts.isModuleBlock(body) ? declaredIn(body.statements, rest) : [],
    );
}

export class Sources {
  readonly #read = new Map<string, Source>();

  constructor(readonly sound: SoundProject) {}

  /** @throws {Stop} */
  get(file: string): Source {
    return memo(this.#read, file, () => {
      try {
        const bytes = fs.readFileSync(file);
        const tree = ts.createSourceFile(file, decodeText(bytes), ts.ScriptTarget.Latest, true);
        return { file, bytes, tree };
      } catch (error) {
        const remedy = "Remove the cause and run this again.";
        throw new Stop("RF815", cannotBe("read", file, error), remedy);
      }
    });
  }

  /** The project's file that a specifier leads to, or else the specifier itself. */
  moduleOf(file: string, specifier: ts.Expression): string {
    const { text } = specifier as ts.StringLiteral;
    const target = this.sound.imports.get(file)?.get(text);
    return target !== undefined && this.sound.imports.has(target) ? target : text;
  }

  /** What a name means at the top of a file. A value and a type may share it. */
  resolve(file: string, path: string[], seen: Set<string> = new Set()): Named[] {
    const { tree } = this.get(file);
    const own = declaredIn(tree.statements, path).map((node) => ({ from: file, path, node }));
    const binding = bindingsOf(tree).find(({ local }) => local === path[0]);
    if (!binding) return own;
    const from = this.moduleOf(file, binding.declaration.moduleSpecifier);
    return [...own, ...this.exported(from, [binding.imported ?? [], path.slice(1)].flat(), seen)];
  }

  /** What a module exports under a name. A package is taken at its word. */
  exported(from: string, path: string[], seen: Set<string> = new Set()): Named[] {
    const [name, ...rest] = path;
    const key = JSON.stringify([from, path]);
    if (name === undefined || seen.has(key)) return [];
    if (!this.sound.imports.has(from)) return [{ from, path }];
    seen.add(key);
    const local = (own: string): Named[] => this.resolve(from, [own, ...rest], seen);
    return this.get(from).tree.statements.flatMap((statement): Named[] => {
      if (ts.isExportAssignment(statement)) {
        const { expression } = statement;
        return name === "default" && ts.isIdentifier(expression) ? local(expression.text) : [];
      }
      if (hasKeyword(statement, ts.SyntaxKind.DefaultKeyword)) {
        const own = (statement as ts.ClassDeclaration).name?.text;
        if (name !== "default") return [];
        return own ? local(own) : [{ from, path, node: statement }];
      }
      if (hasKeyword(statement, ts.SyntaxKind.ExportKeyword))
        return declaredIn([statement], path).map((node) => ({ from, path, node }));
      if (!ts.isExportDeclaration(statement)) return [];
      const { exportClause: clause, moduleSpecifier } = statement;
      const other = moduleSpecifier && this.moduleOf(from, moduleSpecifier);
      const passOn = (found: Named[], isTypeOnly = false): Named[] =>
        isTypeOnly || statement.isTypeOnly
          ? found.map((each) => ({ ...each, isTypeOnly: true }))
          : found;
      if (!clause) return passOn(this.exported(other!, path, seen));
      if (ts.isNamespaceExport(clause))
        return clause.name.text === name ? passOn(this.exported(other!, rest, seen)) : [];
      const element = clause.elements.find((each) => each.name.text === name);
      if (!element) return [];
      const original = (element.propertyName ?? element.name).text;
      const found = other ? this.exported(other, [original, ...rest], seen) : local(original);
      return passOn(found, element.isTypeOnly);
    });
  }
}
