// How a user's file can name a class, for code that a diagnostic offers.
import path from "node:path";
import { ts } from "@ts-morph/common";
import { importPath } from "../../paths.js";
import type { Scanner } from "../scanner.js";
import { tagOriginOf } from "./comments.js";
import { declaredName, pascalCase, targetOf } from "./symbols.js";

export interface Spelling {
  /** Such as `Vector`, `ex.Vector` or `Phaser.Math.Vector2`. */
  name: string;
  /** The import that the file needs for it, if any. */
  imports: string[];
  /** Whether the file has this name already. */
  has(name: string): boolean;
}

/**
 * Prefers a name that the file of `use` has, then a module that it imports, then a package as the
 * project's other files import it. The class's own module is last, since a package may not export it.
 */
export function spellClass(
  { checker, own }: Scanner,
  node: ts.ClassLikeDeclaration,
  use: ts.Node,
): Spelling | undefined {
  const file = (tagOriginOf(use)?.owner ?? use).getSourceFile();
  const has = (name: string): boolean =>
    checker.resolveName(name, file, ts.SymbolFlags.All, false) !== undefined;
  const pathFrom = (start: ts.Symbol | undefined, depth = 0): string[] | undefined => {
    const symbol = start && targetOf(checker, start);
    if (symbol?.declarations?.includes(node)) return [];
    if (!symbol || !(symbol.flags & ts.SymbolFlags.Module) || depth > 4) return undefined;
    for (const member of checker.getExportsOfModule(symbol)) {
      const rest = pathFrom(member, depth + 1);
      if (rest) return [member.name, ...rest];
    }
    return undefined;
  };

  const locals = checker
    .getSymbolsInScope(file, ts.SymbolFlags.Value | ts.SymbolFlags.Alias)
    .filter(({ declarations }) => declarations?.[0]?.getSourceFile() === file)
    .filter(({ declarations }) => !declarations!.some(ts.isTypeOnlyImportOrExportDeclaration));
  for (const local of locals) {
    const rest = pathFrom(local);
    if (rest) return { name: [local.name, ...rest].join("."), imports: [], has };
  }

  const source = node.getSourceFile();
  const elsewhere = own.has(source) ? [] : [...own].flatMap(importsOf);
  const modules = new Map<string, ts.Node>([
    ...importsOf(file),
    ...elsewhere.filter(([specifier]) => !specifier.startsWith(".")),
    [specifierOf(source, file), source],
  ]);
  for (const [specifier, at] of modules) {
    const [first, ...rest] = pathFrom(checker.getSymbolAtLocation(at)) ?? [];
    if (!first) continue;
    const from = `from ${JSON.stringify(specifier)};`;
    const wanted = first === "default" ? declaredName(node) : first;
    const local = has(wanted) ? `${pascalCase(path.basename(specifier, ".js"))}${wanted}` : wanted;
    const imports = [`import { ${local === first ? first : `${first} as ${local}`} } ${from}`];
    return { name: [local, ...rest].join("."), imports, has };
  }

  // A global, as Phaser is to a game that loads it with a script tag.
  const outer = ts.findAncestor(node, ({ parent }) => parent === source) as ts.Declaration;
  const global = declaredName(outer);
  const rest = pathFrom(checker.resolveName(global, file, ts.SymbolFlags.Value, false));
  return rest && { name: [global, ...rest].join("."), imports: [], has };
}

function importsOf(file: ts.SourceFile): [string, ts.Node][] {
  return file.statements
    .filter(ts.isImportDeclaration)
    .map(({ moduleSpecifier: at }) => [(at as ts.StringLiteral).text, at]);
}

function specifierOf(target: ts.SourceFile, from: ts.SourceFile): string {
  const compiled = target.fileName.replace(/(?:\.d)?\.([cm]?)tsx?$/, ".$1js");
  const inPackage = /.*\/node_modules\/(?:@types\/)?(.+)/.exec(compiled)?.[1];
  return inPackage ?? importPath(path.dirname(from.fileName), compiled);
}
