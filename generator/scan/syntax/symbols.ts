import path from "node:path";
import { ts } from "@ts-morph/common";
import type { Site } from "../../diagnostics/diagnostic.js";
import type { ExportModel } from "../../model/model.js";
import { displayPath } from "../../paths.js";
import { compareText } from "../../text.js";
import type { Scanner } from "../scanner.js";
import { tagOriginOf } from "./comments.js";
import { unwrap } from "./nodes.js";
import { nameNodeOf, siteOf } from "./site.js";

/** What a name stands for, behind any imports and re-exports. */
export function symbolOf(checker: ts.TypeChecker, name: ts.Node): ts.Symbol | undefined {
  const symbol = symbolAt(checker, name);
  return symbol && targetOf(checker, symbol);
}

/** What a symbol stands for, if it is an import or a re-export, and otherwise itself. */
export function targetOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol | undefined {
  const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return checker.isUnknownSymbol(target) ? undefined : checker.getExportSymbolOfSymbol(target);
}

function symbolAt(checker: ts.TypeChecker, name: ts.Node): ts.Symbol | undefined {
  // The checker knows nothing of a comment marker's options, so their names are looked up by hand.
  const owner = tagOriginOf(name)?.owner;
  if (owner && ts.isPropertyAccessExpression(name)) {
    const object = symbolOf(checker, unwrap(name.expression));
    return object && checker.getTypeOfSymbol(object).getProperty(name.name.text);
  }
  if (owner) return checker.resolveName(name.getText(), owner, ts.SymbolFlags.Value, false);
  const isShorthand = ts.isShorthandPropertyAssignment(name.parent) && name.parent.name === name;
  return isShorthand
    ? checker.getShorthandAssignmentValueSymbol(name.parent)
    : checker.getSymbolAtLocation(name);
}

/** The declaration of the value that `a` or `a.b` names. */
export function declarationOf(checker: ts.TypeChecker, node: ts.Node): ts.Declaration | undefined {
  const isName = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node);
  return isName ? symbolOf(checker, node)?.valueDeclaration : undefined;
}

export function isConst(node: ts.Node): node is ts.VariableDeclaration {
  return ts.isVariableDeclaration(node) && (node.parent.flags & ts.NodeFlags.Const) !== 0;
}

/** The expression that a constant, or a property that cannot change, is initialised with. */
export function initializerOf(declaration: ts.Node | undefined): ts.Expression | undefined {
  if (!declaration) return undefined;
  if (isConst(declaration) || ts.isPropertyAssignment(declaration)) return declaration.initializer;
  if (ts.isShorthandPropertyAssignment(declaration)) return declaration.name;
  if (ts.isExportAssignment(declaration)) return declaration.expression;
  const fixed = ts.ModifierFlags.Static | ts.ModifierFlags.Readonly;
  if (!ts.isPropertyDeclaration(declaration)) return undefined;
  const isFixed = (ts.getCombinedModifierFlags(declaration) & fixed) === fixed;
  return isFixed ? declaration.initializer : undefined;
}

export function hasModifier(declaration: ts.Declaration, flags: ts.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(declaration) & flags) !== 0;
}

/** Whether a symbol is this export of a module of Reflectory's runtime, as source or as built. */
export function isRuntime(symbol: ts.Symbol | undefined, module: string, name: string): boolean {
  if (symbol?.name !== name) return false;
  const file = symbol.declarations?.[0]?.getSourceFile().fileName ?? "";
  return file.endsWith(`/runtime/${module}.ts`) || file.endsWith(`/runtime/${module}.d.ts`);
}

/** A diagnostic's pointer to a declaration, unless that is a package's, which the user cannot edit. */
export function declaredHere(
  scanner: Scanner,
  node: ts.Declaration | undefined,
  label = "declared here",
): { site: Site; label: string }[] {
  return node && scanner.own.has(node.getSourceFile())
    ? [{ site: siteOf(nameNodeOf(node)), label }]
    : [];
}

export function isFromLibrary(scanner: Scanner, symbol: ts.Symbol | undefined): boolean {
  const isLibrary = (node: ts.Node): boolean =>
    scanner.program.isSourceFileDefaultLibrary(node.getSourceFile());
  return symbol?.declarations?.some(isLibrary) ?? false;
}

/** A declaration's name. A nameless default export is called after its file. */
export function declaredName(declaration: ts.Declaration): string {
  const name = ts.getNameOfDeclaration(declaration);
  if (name && ts.isIdentifier(name) && name.text !== "_default") return name.text;
  const file = path.basename(declaration.getSourceFile().fileName);
  return pascalCase(file.replace(/\..*/, "")) || "Default";
}

/** An identifier made from the words of any text. It is empty if the text has no letter. */
export function pascalCase(text: string): string {
  const words = text.replace(/^\P{L}+/u, "").match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  return words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join("");
}

/** How to import a top-level declaration as a value: by its own name, if it is exported so. */
export function exportOf(scanner: Scanner, declaration: ts.Declaration): ExportModel | undefined {
  const { checker, project } = scanner;
  const source = declaration.getSourceFile();
  const file = displayPath(project.root, source.fileName);
  const own = declaredName(declaration);
  if (hasModifier(declaration, ts.ModifierFlags.Export)) {
    return { file, name: hasModifier(declaration, ts.ModifierFlags.Default) ? "default" : own };
  }
  const module = checker.getSymbolAtLocation(source);
  const names = (module ? checker.getExportsOfModule(module) : [])
    .filter((symbol) => symbol.flags & ts.SymbolFlags.Alias)
    .filter((symbol) => !symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration))
    .filter((symbol) => checker.getAliasedSymbol(symbol).declarations?.includes(declaration))
    .map((symbol) => symbol.name)
    .toSorted(compareText);
  const preferred = names.includes(own) ? own : names.find((other) => other !== "default");
  const name = preferred ?? names[0] ?? commonJsNameOf(checker, declaration);
  return name === undefined ? undefined : { file, name };
}

/** An `import` takes `module.exports` for the default export, and its properties for named ones. */
function commonJsNameOf(checker: ts.TypeChecker, declaration: ts.Declaration): string | undefined {
  const isIt = (value: ts.Node | undefined): boolean =>
    value !== undefined && declarationOf(checker, value) === declaration;
  for (const statement of declaration.getSourceFile().statements) {
    const assignment = ts.isExpressionStatement(statement) && statement.expression;
    if (!assignment || !ts.isBinaryExpression(assignment)) continue;
    const { left, right } = assignment;
    const target = /^(?:module\.exports|(?:module\.)?exports\.(.+))$/.exec(left.getText());
    if (target && isIt(right)) return target[1] ?? "default";
    if (!target || target[1] || !ts.isObjectLiteralExpression(right)) continue;
    const property = right.properties.find((each) => isIt(initializerOf(each)));
    if (property) return (property.name as ts.Identifier).text;
  }
  return undefined;
}

/** How many arguments a call needs. */
export function requiredArguments(checker: ts.TypeChecker, signature: ts.Signature): number {
  let count = 0;
  for (const parameter of signature.parameters) {
    const node = parameter.valueDeclaration;
    if (node && ts.isParameter(node) && node.dotDotDotToken) {
      const rest = checker.getTypeOfSymbol(parameter);
      if (checker.isTupleType(rest)) count += (rest as ts.TupleTypeReference).target.minLength;
    } else if (!node || !ts.isParameter(node) || !checker.isOptionalParameter(node)) {
      count++;
    }
  }
  return count;
}
