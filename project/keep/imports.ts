// What a file calls a class or an enum, and the imports that it needs for that.
import path from "node:path";
import { ts } from "@ts-morph/common";
import { importPath } from "../../generator/internal.js";
import { CannotKeep } from "./code.js";
import { afterComments, insertion, insertItems, lineEndOf, type Edit } from "./edits.js";
import { quoted, quoteOf } from "./literals.js";
import { bindingsOf, type Binding, type Named, type Source, type Sources } from "./sources.js";

/** By local name, the imports that a file must gain, or must no longer have as types alone. */
export type Needs = Map<string, { from: string; imported: string } | Binding>;

function isTypeOnly({ declaration, node }: Binding): boolean {
  return declaration.importClause!.isTypeOnly || (ts.isImportSpecifier(node) && node.isTypeOnly);
}

function isSame(found: Named, wanted: Named): boolean {
  if (found.isTypeOnly) return false;
  if (wanted.node) return found.node === wanted.node;
  const isOfPackage = `${found.from}/`.startsWith(`${wanted.from}/`);
  return !found.node && isOfPackage && String(found.path) === String(wanted.path);
}

/** Whether anything in a file declares this name, so that it could hide an import. */
function declares(node: ts.Node, name: string): boolean {
  const isBinding =
    !ts.isPropertyAccessExpression(node) &&
    !ts.isClassElement(node) &&
    !ts.isTypeElement(node) &&
    !ts.isObjectLiteralElementLike(node) &&
    !ts.isEnumMember(node);
  const own = (node as ts.NamedDeclaration).name as ts.Identifier | undefined;
  return (isBinding && own?.text === name) || !!ts.forEachChild(node, (it) => declares(it, name));
}

/**
 * The expression for a global or a declaration in a file. It adds to `needs` if the file has none yet. `taken` has
 * the needs of all the edits of that file.
 * @throws {CannotKeep}
 */
export function nameIn(
  sources: Sources,
  { file, tree }: Source,
  wanted: Named | string,
  needs: Needs,
  taken: Needs,
): string {
  if (typeof wanted === "string") return declares(tree, wanted) ? `globalThis.${wanted}` : wanted;
  const [name, ...rest] = wanted.path as [string, ...string[]];
  if (wanted.from === file) return wanted.path.join(".");
  const bindings = bindingsOf(tree).toSorted((a, b) => +isTypeOnly(a) - +isTypeOnly(b));
  for (const binding of bindings) {
    const names = [binding.local, ...(binding.imported ? rest : wanted.path)];
    if (!sources.resolve(file, names).some((found) => isSame(found, wanted))) continue;
    if (isTypeOnly(binding)) needs.set(binding.local, binding);
    return names.join(".");
  }
  const imported = [name, "default"].find((each) =>
    sources.exported(wanted.from, [each, ...rest]).some((found) => isSame(found, wanted)),
  );
  if (imported === undefined || !ts.isExternalModule(tree)) {
    const cause = imported ? "this file is no ES module" : "its file does not export it";
    throw new CannotKeep(
      `the value needs \`${name}\`, and ${cause}`,
      imported ? undefined : `Export \`${name}\`.`,
    );
  }
  const isTaken = (local: string): boolean => {
    const need = taken.get(local);
    return need ? !("from" in need && need.from === wanted.from) : declares(tree, local);
  };
  let local = name;
  for (let count = 2; isTaken(local); count++) local = name + count;
  for (const each of [needs, taken]) each.set(local, { from: wanted.from, imported });
  return [local, ...rest].join(".");
}

/** Drops the `type` of an import. Its other names get their own. */
function asValues(declaration: ts.ImportDeclaration, needed: Binding[]): Edit[] {
  const clause = declaration.importClause!;
  const dropType = (node: ts.Node): Edit => {
    const start = node.getStart();
    return { start, end: start + /^type\s*/.exec(node.getText())![0].length, text: "" };
  };
  if (!clause.isTypeOnly) return needed.map(({ node }) => dropType(node));
  const { namedBindings: named } = clause;
  const others = (named && ts.isNamedImports(named) ? named.elements : []).filter(
    (element) => !needed.some(({ node }) => node === element),
  );
  return [dropType(clause), ...others.map((element) => insertion(element.getStart(), "type "))];
}

function specifierOf({ sound }: Sources, file: string, from: string): string {
  if (!sound.imports.has(from)) return from;
  const relative = importPath(path.dirname(file), from);
  if (sound.importExtension === ".ts") return relative;
  const built = relative.replace(/\.([cm]?)tsx?$/, ".$1js");
  return sound.importExtension === "" ? built.replace(/\.jsx?$/, "") : built;
}

/** The edits that give a file these imports. */
export function importEdits(sources: Sources, { file, tree }: Source, needs: Needs): Edit[] {
  const declarations = tree.statements.filter(ts.isImportDeclaration);
  const typeOnly = [...needs.values()].filter((need) => "declaration" in need);
  const edits = declarations.flatMap((declaration) => {
    const needed = typeOnly.filter((binding) => binding.declaration === declaration);
    return needed.length > 0 ? asValues(declaration, needed) : [];
  });
  const added = new Map<string, string[]>();
  for (const [local, need] of needs) {
    if (!("from" in need)) continue;
    const text = need.imported === local ? local : `${need.imported} as ${local}`;
    added.set(need.from, [...(added.get(need.from) ?? []), text]);
  }
  for (const [from, names] of added) {
    const [list] = declarations.flatMap(({ importClause: clause, moduleSpecifier }) => {
      const named = !clause?.isTypeOnly && clause?.namedBindings;
      const isIt = named && sources.moduleOf(file, moduleSpecifier) === from;
      return isIt && ts.isNamedImports(named) ? [named.elements] : [];
    });
    if (list) edits.push(...insertItems(list, list.length, names));
    else edits.push(newImport(tree, names, specifierOf(sources, file, from)));
  }
  return edits;
}

/** A line after the last import, or else above the first statement and its doc comment. */
function newImport(tree: ts.SourceFile, names: string[], specifier: string): Edit {
  const last = tree.statements.findLast(ts.isImportDeclaration);
  const semicolon = !last || last.getText().endsWith(";") ? ";" : "";
  const line = `import { ${names.join(", ")} } from ${quoted(specifier, quoteOf(tree))}${semicolon}`;
  const lineEnd = lineEndOf(tree.text);
  return last
    ? insertion(afterComments(tree.text, last.end), lineEnd + line)
    : insertion(tree.statements[0]!.getStart(tree, true), line + lineEnd);
}
