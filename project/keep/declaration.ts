// Finds a field in its class's source, and tells whether its initializer decides its value.
import path from "node:path";
import { ts } from "@ts-morph/common";
import type { CvarModel } from "../../generator/internal.js";
import {
  fieldsAssignedBy,
  hasKeyword,
  isThisProperty,
  startingValueOf,
  unwrap,
  type FieldNode,
} from "../../generator/scan/internal.js";
import type { Target } from "./changes.js";
import { CannotKeep } from "./code.js";
import type { Source, Sources } from "./sources.js";

/** Where a field is declared or, with `obstacle`, the code that keeps it from being written. */
export type Place = { source: Source } & (
  { node: FieldNode; obstacle?: undefined } | { node: ts.Node; obstacle: CannotKeep }
);

function classOf(
  sources: Sources,
  { field, owner }: Target,
): [Source, ts.ClassLikeDeclaration | undefined] {
  const { file, name } = owner?.export ?? (field as CvarModel).export;
  const source = sources.get(path.resolve(sources.sound.project.root, file));
  const classIn = (node: ts.Node): ts.ClassLikeDeclaration | undefined =>
    ts.isClassLike(node) ? node : ts.forEachChild(node, classIn);
  const declared = [
    ...sources.exported(source.file, [name]),
    ...sources.resolve(source.file, [owner?.name ?? (field as CvarModel).owner]),
  ];
  return [source, declared.flatMap(({ node }) => (node && classIn(node)) ?? [])[0]];
}

/** Methods that leave their object as it is. */
const READERS =
  /^(get|has|is|to[A-Z]|clone$|slice$|map$|filter$|forEach$|find|includes$|indexOf$|some$|every$|join$|keys$|values$|entries$|at$|reduce$|length)/;

const SET_ELSEWHERE = "Set the value there by hand, or move it into the field's initializer.";

/** Whether this use of `this.name` assigns the field or a part of it, or calls a method that may. */
function mayChange(use: ts.Node, isObject: boolean): boolean {
  let node = use;
  const isAround = (parent: ts.Node): boolean =>
    unwrap(parent) !== parent ||
    ((ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent)) &&
      parent.expression === node);
  while (isAround(node.parent)) node = node.parent;
  const { parent } = node;
  if (ts.isCallExpression(parent) && parent.expression === node)
    return isObject && !(ts.isPropertyAccessExpression(node) && READERS.test(node.name.text));
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator);
  if (!ts.isBinaryExpression(parent) || parent.left !== node) return false;
  const { kind } = parent.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

/** The uses of `this.name` that run with a member's body, and not later in a callback. */
function thisUsesIn({ body }: ts.FunctionLikeDeclaration): ts.PropertyAccessExpression[] {
  const uses: ts.PropertyAccessExpression[] = [];
  const visit = (part: ts.Node): void => {
    if (ts.isFunctionLike(part) || ts.isClassLike(part)) return;
    if (isThisProperty(part)) uses.push(part);
    ts.forEachChild(part, visit);
  };
  if (body) visit(body);
  return uses;
}

/** The constructor, and those of `methods` that it calls, directly or through one another. */
function runBy(
  constructor: ts.ConstructorDeclaration | undefined,
  methods: ts.MethodDeclaration[],
): Set<ts.FunctionLikeDeclaration> {
  const run = new Set<ts.FunctionLikeDeclaration>(constructor && [constructor]);
  for (const caller of run) {
    for (const use of thisUsesIn(caller)) {
      if (!ts.isCallExpression(use.parent) || use.parent.expression !== use) continue;
      for (const method of methods) if (method.name.getText() === use.name.text) run.add(method);
    }
  }
  return run;
}

export function placeOf(sources: Sources, target: Target): Place {
  const { key, shape } = target.field;
  const [source, type] = classOf(sources, target);
  const blocked = (node: ts.Node, cause: string, remedy?: string): Place => ({
    source,
    node: (node as ts.NamedDeclaration).name ?? node,
    obstacle: new CannotKeep(cause, remedy),
  });
  if (!type) return blocked(source.tree.statements[0]!, "its class is not declared plainly");

  const isNamed = ({ name }: { name?: ts.Node }): boolean => (name as ts.Identifier)?.text === key;
  const isCvar = !target.owner;
  const member = type.members.find(
    (each) => isNamed(each) && hasKeyword(each, ts.SyntaxKind.StaticKeyword) === isCvar,
  );
  const constructor = type.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  const isInherited =
    "declaredBy" in target.field && target.field.declaredBy !== target.owner!.name;
  const assigned = isInherited || !constructor ? [] : fieldsAssignedBy(constructor);
  const node = member ?? assigned.find(isNamed);

  const isObject = !["scalar", "asset", "choice", "flags"].includes(
    (shape.shape === "optional" ? shape.of : shape).shape,
  );
  const parameter = constructor?.parameters.find(
    (each) => isNamed(each) && ts.isParameterPropertyDeclaration(each, constructor),
  );
  if (parameter && !isCvar) return blocked(parameter, "the constructor sets it");
  const methods = type.members
    .filter(ts.isMethodDeclaration)
    .filter((each) => !hasKeyword(each, ts.SyntaxKind.StaticKeyword));
  // Such a field gets its first value elsewhere, as in the `init` that an engine calls.
  const startsUnset =
    !!member && ts.isPropertyDeclaration(member) && !member.initializer && !member.questionToken;
  const starters = isCvar ? [] : [...runBy(constructor, methods), ...(startsUnset ? methods : [])];
  for (const starter of starters) {
    const change = thisUsesIn(starter).find(
      (use) => use !== node && isNamed(use) && mayChange(use, isObject),
    );
    const who = starter.name ? `the method \`${starter.name.getText()}\`` : "the constructor";
    if (change) return blocked(change, `${who} sets it`, node && SET_ELSEWHERE);
  }
  if (!node || hasKeyword(node, ts.SyntaxKind.DeclareKeyword)) {
    const base = isInherited
      ? ` from \`${(target.field as { declaredBy: string }).declaredBy}\``
      : "";
    const remedy = `Set the value in the base class, or give \`${target.owner?.name}\` an initializer of its own.`;
    return blocked(node ?? type, `it is inherited${base}`, remedy);
  }
  if (!ts.isPropertyDeclaration(node) && !ts.isPropertyAccessExpression(node))
    return blocked(node, "it is a getter and a setter");
  const value = startingValueOf(node)?.getText();
  if (!member && constructor!.parameters.some(({ name }) => name.getText() === value))
    return blocked(node, "the constructor sets it");
  const isUnset = ts.isPropertyDeclaration(node)
    ? node.exclamationToken || hasKeyword(node, ts.SyntaxKind.AbstractKeyword)
    : !ts.isBinaryExpression(node.parent);
  return isUnset ? blocked(node, "it has no initializer") : { source, node };
}
