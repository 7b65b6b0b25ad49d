import { ts } from "@ts-morph/common";
import type { FieldModel, OpenFieldModel } from "../../model/model.js";
import { byShape, type Shape, type ShapeTable } from "../../model/shape.js";
import type { Layer } from "../classes/lineage.js";
import type { Scanner } from "../scanner.js";
import { findImmediate, isAssignment, isThisProperty, walk } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/symbols.js";
import { checkerAt, instanceMembersOf, isAccess, keyOf, mayBeObject } from "./sources.js";

const holds = (shape: Shape): boolean => byShape(HOLDS_OBJECTS, shape);
const HOLDS_OBJECTS: ShapeTable<boolean> = {
  scalar: () => false,
  asset: () => false,
  choice: () => false,
  flags: () => false,
  value: () => false,
  optional: ({ of }) => holds(of),
  list: ({ of }) => holds(of),
  tuple: ({ items }) => items.some(holds),
  map: ({ key, of }) => holds(key) || holds(of),
  object: () => true,
  union: () => true,
  oneOf: ({ members }) => members.some(holds),
  recursion: () => false,
  indexed: () => true,
  struct: () => true,
  reference: () => true,
  untyped: () => true,
};

/** Whether a field may start with a struct or an object that a module or a static member holds too. */
export function isShared(
  scanner: Scanner,
  layers: Layer[],
  field: FieldModel | OpenFieldModel,
): boolean {
  if ("shape" in field && !holds(field.shape)) return false;
  const seen = new Set<ts.Node>();
  let isFound = false;
  const follow = (node: ts.Node | undefined): void => {
    if (node && seen.size < seen.add(node).size) walk(node, visit);
  };
  const followKey = (key: string): void => {
    let initializer: ts.Node | undefined;
    for (const layer of layers) {
      const shipped = [...(layer.shipped?.fields ?? []), ...(layer.shipped?.openFields ?? [])];
      isFound ||= shipped.some((each) => each.key === key && each.shared);
      for (const member of instanceMembersOf(layer)) {
        if (ts.isConstructorDeclaration(member)) assignedBy(member, key).forEach(follow);
        else if (keyOf(member) !== key) continue;
        else if (ts.isGetAccessor(member)) follow(member.body);
        else initializer = (member as ts.PropertyDeclaration).initializer ?? initializer;
      }
    }
    follow(initializer);
  };
  const visit = (node: ts.Node): boolean => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const { expression: callee } = node;
      if (/(?:^structuredClone|\.clone)$/.test(callee.getText())) return false;
      node.arguments?.forEach(follow);
      // The result of `TABLE.get(key)` is an item of the table.
      if (ts.isCallExpression(node) && isAccess(callee)) {
        const type = checkerAt(scanner, layers, node).getTypeAtLocation(callee.expression);
        if (type.getConstructSignatures().length === 0 && mayHold(node)) follow(callee.expression);
      }
    } else if (ts.isPropertyAssignment(node)) follow(node.initializer);
    else if (ts.isConditionalExpression(node)) [node.whenTrue, node.whenFalse].forEach(follow);
    else if (isThisProperty(node)) followKey((node as ts.PropertyAccessExpression).name.text);
    else if (isAccess(node)) follow(mayHold(node) ? node.expression : undefined);
    else if (ts.isIdentifier(node)) {
      const declaration = declarationOf(scanner.checker, node);
      const isLocal = declaration && ts.findAncestor(declaration.parent, ts.isFunctionLike);
      if (isLocal) follow((declaration as ts.VariableDeclaration).initializer);
      else isFound ||= node.text !== "undefined" && mayHold(node);
    } else return true;
    return false;
  };
  const mayHold = (node: ts.Node): boolean =>
    mayBeObject(checkerAt(scanner, layers, node).getTypeAtLocation(node));
  followKey(field.key);
  return isFound;
}

/** What a constructor assigns to a property, also as the default of a parameter property. */
function assignedBy(node: ts.ConstructorDeclaration, key: string): (ts.Node | undefined)[] {
  const isProperty = (each: ts.ParameterDeclaration): boolean =>
    ts.isParameterPropertyDeclaration(each, node) && keyOf(each) === key;
  return [
    ...node.parameters.filter(isProperty).map(({ initializer }) => initializer),
    ...(node.body ? findImmediate(node.body, isAssignment) : [])
      .filter(({ left }) => isThisProperty(left) && left.name.text === key)
      .map(({ right }) => right),
  ];
}
