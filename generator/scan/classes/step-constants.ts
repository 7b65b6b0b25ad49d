import { ts } from "@ts-morph/common";
import type { StepConstant } from "../../model/model.js";
import { reachableFrom } from "../collections.js";
import type { Scanner } from "../scanner.js";
import { isVariable, walk } from "../syntax/nodes.js";
import { declarationOf, isConst } from "../syntax/symbols.js";
import { ownStatic } from "./statics.js";

/** The members of constant objects that a class's migrations name, also through functions and constants. */
export function stepConstantsOf(scanner: Scanner, node: ts.ClassLikeDeclaration): StepConstant[] {
  const { checker } = scanner;
  const migrations = ownStatic(node, "migrations");
  const found = new Map<string, StepConstant>();
  reachableFrom<ts.Node>(migrations ? [migrations] : [], (code) => {
    const named: ts.Node[] = [];
    walk(code, (part) => {
      // Only the name of a variable is looked up, since the type of a step's `fields` may be costly.
      const variable = isVariable(part) ? declarationOf(checker, part) : undefined;
      if (!variable || !(isConst(variable) || ts.isFunctionDeclaration(variable))) return;
      if (ts.findAncestor(variable.parent, ts.isFunctionLike)) return;
      if (scanner.own.has(variable.getSourceFile())) named.push(variable);
      const { parent } = part;
      if (!ts.isPropertyAccessExpression(parent)) return;
      const type = checker.getTypeAtLocation(parent);
      if (!type.isStringLiteral() && !type.isNumberLiteral()) return;
      found.set(parent.getText(), {
        code: parent.getText(),
        name: parent.name.text,
        value: type.value,
      });
    });
    return named;
  });
  return [...found.values()];
}
