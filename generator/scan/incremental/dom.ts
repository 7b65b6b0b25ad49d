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

/** Whether a source names a DOM global. It may err towards yes, for a local with such a name. */
export function mayUseDom(program: ts.Program, domNames: string[]): boolean {
  if (domNames.length === 0) return false;
  const names = new Set([...domNames, "globalThis"]);
  return program.getSourceFiles().some((file) => {
    if (isLibrary(file.fileName)) return false;
    // JavaScript's types are in comments, which the walk below does not enter.
    if (isInJavaScript(file) && file.text.includes("@")) return true;
    const declared = new Set<ts.Node | undefined>();
    let isUsed = false;
    forEachNode(file, (node) => {
      const isNaming =
        ts.isClassElement(node) ||
        ts.isTypeElement(node) ||
        ts.isParameter(node) ||
        ts.isBindingElement(node) ||
        ts.isNamedTupleMember(node) ||
        ts.isEnumMember(node) ||
        ts.isPropertyAssignment(node) ||
        ts.isPropertyAccessExpression(node);
      if (isNaming) declared.add(node.name);
      isUsed ||= ts.isMetaProperty(node);
      isUsed ||= ts.isIdentifier(node) && names.has(node.text) && !declared.has(node);
    });
    return isUsed;
  });
}
