import { ts } from "@ts-morph/common";
import { isLibrary } from "../program/host.js";
import { isInJavaScript } from "../syntax/javascript.js";
import { forEachNode } from "./uses.js";

// The DOM's declarations are most of a small program's text. The other libraries do not refer to
// them, so sources that name none of their globals have the same types without them.

export const DOM_LIBRARY = "/node_modules/typescript/lib/lib.dom.d.ts";

/** The globals that the DOM's library declares, if the program has it. */
export function findDomNames(program: ts.Program): string[] {
  const names = program.getSourceFile(DOM_LIBRARY)?.statements.flatMap((node) => {
    const declarations = ts.isVariableStatement(node) ? node.declarationList.declarations : [node];
    return declarations.flatMap((each) => (each as ts.DeclarationStatement).name?.text ?? []);
  });
  return [...new Set(names)];
}

/** Whether a source of a program that lacks the DOM names one of its globals. It may err towards yes. */
export function mayUseDom(program: ts.Program, domNames: string[]): boolean {
  if (domNames.length === 0) return false;
  const names = new Set([...domNames, "globalThis"]);
  const checker = program.getTypeChecker();
  const mayBeGlobal = (name: ts.Identifier): boolean =>
    meaningsOf(name).some(
      (meaning) => isInGlobalScope(name) || !checker.resolveName(name.text, name, meaning, true),
    );
  return program.getSourceFiles().some((file) => {
    if (isLibrary(file.fileName)) return false;
    // JavaScript's types are in comments, which the walk below does not enter.
    if (isInJavaScript(file) && file.text.includes("@")) return true;
    let isUsed = false;
    forEachNode(file, (node) => {
      isUsed ||= ts.isMetaProperty(node);
      isUsed ||= ts.isIdentifier(node) && names.has(node.text) && mayBeGlobal(node);
    });
    return isUsed;
  });
}

/** What is declared in a script or in `declare global` merges with the DOM's declarations. */
function isInGlobalScope(node: ts.Node): boolean {
  const isAugmentation = (outer: ts.Node): boolean =>
    (outer.flags & ts.NodeFlags.GlobalAugmentation) !== 0;
  return !ts.isExternalModule(node.getSourceFile()) || !!ts.findAncestor(node, isAugmentation);
}

/** What a name may be looked up as. A local type hides no global value, nor a local value a type. */
function meaningsOf(name: ts.Identifier): ts.SymbolFlags[] {
  const { parent } = name;
  const { Value, Type, Namespace } = ts.SymbolFlags;
  const isMember =
    ts.isClassElement(parent) ||
    ts.isTypeElement(parent) ||
    ts.isParameter(parent) ||
    ts.isNamedTupleMember(parent) ||
    ts.isEnumMember(parent) ||
    ts.isPropertyAssignment(parent) ||
    ts.isPropertyAccessExpression(parent);
  if (isMember && parent.name === name) return [];
  if (ts.isBindingElement(parent) && parent.initializer !== name) return [];
  if (ts.isImportSpecifier(parent)) return [];
  if (ts.isExportSpecifier(parent) && parent.parent.parent.moduleSpecifier) return [];
  if (ts.isQualifiedName(parent)) return parent.left === name ? [Value, Namespace] : [];
  if (ts.isTypeReferenceNode(parent)) return [Type];
  if (ts.isExpressionWithTypeArguments(parent)) {
    return ts.isInterfaceDeclaration(parent.parent.parent) ? [Type] : [Value, Type];
  }
  const isDeclared = (parent as ts.NamedDeclaration).name === name;
  return isDeclared && !ts.isShorthandPropertyAssignment(parent)
    ? [Value | Type | Namespace]
    : [Value];
}
