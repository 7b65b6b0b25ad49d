import { ts } from "@ts-morph/common";
import type { FieldModel, ObjectModel } from "../../model/model.js";
import { byShape, tupleItem, type Shape, type ShapeTable } from "../../model/shape.js";
import { report, type Scanner } from "../scanner.js";
import { constantOf } from "../syntax/constants.js";
import { quote } from "../syntax/site.js";
import { unwrap } from "../syntax/nodes.js";
import { allows, emptinessOf, isSetByConstructor } from "./emptiness.js";
import { headerOf } from "./header.js";
import { ownStatic } from "./statics.js";

interface Walk {
  scanner: Scanner;
  objects: Record<string, ObjectModel>;
}

/**
 * Reports the parts of an initializer that the compiler lets through but that saving refuses. It
 * judges only what is written out: the result of a call, say, is left to the check on save.
 */
export function checkStartingValue(
  walk: Walk,
  { key, shape, required }: FieldModel,
  node: ts.PropertyDeclaration,
  owner: ts.ClassLikeDeclaration | undefined,
): void {
  const { initializer, parent } = node;
  if (!initializer || required) return;
  const mayReplace = (type: ts.ClassLikeDeclaration | undefined): boolean =>
    type !== undefined &&
    (isSetByConstructor(type, key) || ownStatic(type, "create") !== undefined);
  if (!mayReplace(parent) && !mayReplace(owner)) checkPart(walk, shape, initializer, key);
}

function checkPart(walk: Walk, shape: Shape, written: ts.Node, path: string): void {
  const node = unwrap(written);
  const empty = emptinessOf(node);
  if (!empty) return byShape(CHECK, shape, node, path, walk);
  if (allows(shape, empty)) return;
  const isField = ts.isPropertyDeclaration(written.parent);
  const other = isField ? " If it is given before use, declare it with `!` and no value." : "";
  refuse(walk, written, path, `\`${empty}\``, `Add \`| ${empty}\` to its type.${other}`);
}

function refuse(walk: Walk, node: ts.Node, path: string, value: string, remedy: string): void {
  const message = `\`${path}\` starts as ${value}, which its type cannot save`;
  report(walk.scanner, "unsavableStart", node, { message, remedy });
}

/** The class that a `new` expression builds. */
function classBuiltBy({ checker }: Scanner, node: ts.Node): ts.ClassLikeDeclaration | undefined {
  if (!ts.isNewExpression(node)) return undefined;
  const declaration = checker.getTypeAtLocation(node).getSymbol()?.valueDeclaration;
  return declaration && ts.isClassLike(declaration) ? declaration : undefined;
}

/** The items of `[a, b]` or of `new Set([a, b])`. */
function itemsOf(node: ts.Node): readonly ts.Expression[] {
  const isCollection = ts.isNewExpression(node) && /^(Set|Map)$/.test(node.expression.getText());
  const list = isCollection ? node.arguments?.[0] : node;
  return list && ts.isArrayLiteralExpression(list) ? list.elements : [];
}

/** The values of an object literal by key. Nothing if it has a spread or a computed key. */
function propertiesOf(node: ts.Node): Map<string, ts.Node> | undefined {
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  const values = new Map<string, ts.Node>();
  for (const property of node.properties) {
    const { name } = property;
    if (!name || ts.isComputedPropertyName(name)) return undefined;
    values.set(name.text, ts.isPropertyAssignment(property) ? property.initializer : property);
  }
  return values;
}

function checkInstance(_: Shape, node: ts.Node, path: string, walk: Walk): void {
  const { scanner } = walk;
  const built = classBuiltBy(scanner, node);
  if (ts.isObjectLiteralExpression(node)) {
    refuse(walk, node, path, "a plain object", "Build an object of its class, with `new`.");
  } else if (built?.name && isUnmarked(scanner, built)) {
    const name = built.name.text;
    const remedy = `Give \`${name}\` a class marker of its own, so that loading knows what to build.`;
    refuse(walk, node, path, `an object of the unmarked class \`${name}\``, remedy);
  }
}

function isUnmarked(scanner: Scanner, node: ts.ClassLikeDeclaration): boolean {
  const symbol = scanner.checker.getTypeAtLocation(node).getSymbol();
  const isRegistered = symbol !== undefined && scanner.definitions.has(symbol);
  return scanner.own.has(node.getSourceFile()) && !isRegistered && !headerOf(scanner, node);
}

function checkPlain(_: Shape, node: ts.Node, path: string, walk: Walk): void {
  const name = classBuiltBy(walk.scanner, node)?.name?.text;
  if (name === undefined) return;
  const remedy = `An interface or object type holds plain objects. Write an object literal, or make \`${name}\` the type.`;
  refuse(walk, node, path, `an object of the class \`${name}\``, remedy);
}

const CHECK: ShapeTable<void, [node: ts.Node, path: string, walk: Walk]> = {
  scalar({ type }, node, path, walk) {
    const value = type === "int" ? constantOf(walk.scanner, node) : undefined;
    if (typeof value !== "number" || Number.isSafeInteger(value)) return;
    const remedy = "An `Int` is a safe integer. Give it one, or make it a `number`.";
    refuse(walk, node, path, quote(node), remedy);
  },
  asset() {},
  choice({ members }, node, path, walk) {
    const value = constantOf(walk.scanner, node);
    if (typeof value !== "number" || members.some((member) => member.value === value)) return;
    const remedy = "Give it one of its members. For bit flags, add the option `flags: true`.";
    refuse(walk, node, path, quote(node), remedy);
  },
  flags: (_, ...rest) => CHECK.scalar({ shape: "scalar", type: "int" }, ...rest),
  optional: ({ of }, node, path, walk) => checkPart(walk, of, node, path),
  list({ container, of }, node, path, walk) {
    for (const item of itemsOf(node)) checkPart(walk, of, item, `${path}[]`);
    const isSized =
      container === "array" &&
      ts.isPropertyDeclaration(node.parent) &&
      (ts.isNewExpression(node) || ts.isCallExpression(node)) &&
      node.expression.getText() === "Array" &&
      node.arguments?.length === 1;
    if (!isSized || allows(of, "undefined")) return;
    const length = constantOf(walk.scanner, node.arguments![0]!);
    const mayBeFilled = node.parent.parent.getText().includes(`this.${path}`);
    if (typeof length !== "number" || length === 0 || mayBeFilled) return;
    const remedy =
      "Fill it, as in `new Array(3).fill(0)`, or add `| undefined` to its items' type.";
    refuse(walk, node, path, "a list of empty slots", remedy);
  },
  tuple({ items, rest }, node, path, walk) {
    const written = itemsOf(node);
    if (written.some(ts.isSpreadElement)) return;
    for (const [index, item] of written.entries()) {
      const shape = tupleItem(items, rest, index, written.length);
      if (shape) checkPart(walk, shape, item, `${path}[${index}]`);
    }
  },
  map({ of }, node, path, walk) {
    const values = propertiesOf(node)?.values() ?? itemsOf(node).map((pair) => itemsOf(pair)[1]);
    for (const value of values) if (value) checkPart(walk, of, value, `${path}[key]`);
  },
  object(shape, node, path, walk) {
    const values = propertiesOf(node);
    if (!values) return checkPlain(shape, node, path, walk);
    const missing: string[] = [];
    for (const { key, shape: part, optional } of walk.objects[shape.name]?.properties ?? []) {
      const value = values.get(key);
      if (value) checkPart(walk, part, value, `${path}.${key}`);
      else if (!optional && !allows(part, "undefined")) missing.push(`\`${key}\``);
    }
    if (missing.length === 0) return;
    const remedy = "Give every property a value, or make them optional, as `Partial<…>` does.";
    refuse(walk, node, path, `an object without ${missing.join(", ")}`, remedy);
  },
  union: checkPlain,
  indexed: checkPlain,
  oneOf() {},
  recursion() {},
  untyped() {},
  struct: checkInstance,
  reference: checkInstance,
  value(shape, node, path, walk) {
    if (ts.isObjectLiteralExpression(node)) checkInstance(shape, node, path, walk);
  },
};
