import { ts } from "@ts-morph/common";
import type { Layer } from "../classes/lineage.js";
import { findImmediate, unwrap } from "../syntax/nodes.js";
import { instanceMembersOf, isSelf } from "./sources.js";

/** What `Object.freeze`, or a helper such as `deepFreeze`, is given in the code of `node`. */
function frozenIn(node: ts.Node | undefined): ts.Node[] {
  const body = (node as ts.FunctionLikeDeclaration | undefined)?.body;
  return (body ? findImmediate(body, ts.isCallExpression) : [])
    .filter(({ expression }) => /(?<!un)freeze\w*$/i.test(expression.getText()))
    .flatMap((call) => call.arguments[0] ?? []);
}

/** Whether a constructor may freeze `this`, or `create` what it gives. */
export function mayFreeze(layers: Layer[], create: ts.Node | undefined): boolean {
  const constructors = layers
    .flatMap((layer) => (layer.shipped ? [] : instanceMembersOf(layer)))
    .filter(ts.isConstructorDeclaration);
  const body = (create as ts.FunctionLikeDeclaration | undefined)?.body;
  const results = (body ? findImmediate(body, ts.isReturnStatement) : []).flatMap(
    ({ expression }) => (expression ? unwrap(expression) : []),
  );
  const isResult = (frozen: ts.Node): boolean =>
    results.some((result) => result === frozen.parent || result.getText() === frozen.getText());
  return constructors.flatMap(frozenIn).some(isSelf) || frozenIn(create).some(isResult);
}
