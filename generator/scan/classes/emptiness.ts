import { ts } from "@ts-morph/common";
import type { FieldModel } from "../../model/model.js";
import type { Shape } from "../../model/shape.js";
import { report, type Scanner } from "../scanner.js";
import { startingValueOf, type FieldNode } from "../syntax/javascript.js";
import { isAssignment, isThisProperty, unwrap } from "../syntax/nodes.js";
import { hasModifier } from "../syntax/symbols.js";

type Empty = "null" | "undefined";

export function emptinessOf(node: ts.Node): Empty | undefined {
  if (node.kind === ts.SyntaxKind.NullKeyword) return "null";
  return ts.isIdentifier(node) && node.text === "undefined" ? "undefined" : undefined;
}

export function allows(shape: Shape, empty: Empty): boolean {
  if (shape.shape === "optional") return shape[empty] || allows(shape.of, empty);
  return shape.shape === "untyped";
}

/** Whether a fresh object may lack the field, though its type says otherwise: as if it had a `!`. */
export function startsUnset(node: FieldNode, key: string, shape: Shape): boolean {
  const initializer = startingValueOf(node);
  if (allows(shape, "undefined")) return false;
  if (hasModifier(node, ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient)) return false;
  if (initializer && emptinessOf(unwrap(initializer)) !== "undefined") return false;
  return !isSetByConstructor(ts.findAncestor(node, ts.isClassLike)!, key);
}

/**
 * Reads `target: Enemy = null`, or the constructor's `this.target = null`, as `Enemy | null`. That compiles
 * only without `strictNullChecks`, where the generated code does too. A package's users may be strict,
 * so it has to write the `| null`.
 */
export function withStartingNull(
  scanner: Scanner,
  node: FieldNode,
  key: string,
  shape: Shape,
): Shape {
  const steps = constructorSteps(ts.findAncestor(node, ts.isClassLike)!);
  const assigned = steps.map((step) => assignedValue(step, key));
  const isNull = [startingValueOf(node), ...assigned].some(
    (value) => value && emptinessOf(value) === "null",
  );
  if (!isNull || allows(shape, "null") || scanner.project.package) return shape;
  return shape.shape === "optional"
    ? { ...shape, null: true }
    : { shape: "optional", null: true, undefined: false, of: shape };
}

/** The expressions that a constructor runs without a condition, with those of the class's methods that it so calls. */
function constructorSteps({ members }: ts.ClassLikeDeclaration): ts.Expression[] {
  const steps: ts.Expression[] = [];
  const methods = members.filter(ts.isMethodDeclaration);
  const run = new Set<ts.FunctionLikeDeclaration>(members.filter(ts.isConstructorDeclaration));
  for (const { body } of run) {
    const statements = body && ts.isBlock(body) ? [...body.statements] : [];
    for (const { expression } of statements.filter(ts.isExpressionStatement)) {
      steps.push(expression);
      const callee = ts.isCallExpression(expression) && expression.expression;
      if (!callee || !isThisProperty(callee)) continue;
      for (const method of methods) if (method.name.getText() === callee.name.text) run.add(method);
    }
  }
  return steps;
}

export function isSetByConstructor({ members }: ts.ClassLikeDeclaration, key: string): boolean {
  const sets = (node: ts.Statement | undefined): boolean => {
    if (!node) return false;
    if (ts.isBlock(node)) return node.statements.some(sets);
    if (ts.isIfStatement(node)) return sets(node.thenStatement) && sets(node.elseStatement);
    if (!ts.isExpressionStatement(node)) return ts.isThrowStatement(node);
    const value = assignedValue(node.expression, key);
    return value !== undefined && !emptinessOf(unwrap(value));
  };
  return members.some((member) => ts.isConstructorDeclaration(member) && sets(member.body));
}

/** Warns of each `this.key = null` in the class that leaves the object in a state that cannot be saved. */
export function checkEmptyAssignments(
  scanner: Scanner,
  { key, shape, required }: FieldModel,
  type: ts.ClassLikeDeclaration,
): void {
  const visit = (node: ts.Node): void => {
    const hasOwnThis =
      ts.isClassLike(node) ||
      ts.isFunctionExpression(node) ||
      ts.isFunctionDeclaration(node) ||
      (ts.isMethodDeclaration(node) && node.parent !== type);
    if (hasOwnThis) return;
    const value = assignedValue(node, key);
    const empty = value && emptinessOf(value);
    if (empty && !allows(shape, empty) && !(required && empty === "undefined")) {
      report(scanner, "emptyAssignment", node, {
        message: `\`${key}\` is set to \`${empty}\`, which its type cannot save`,
        remedy: `Add \`| ${empty}\` to its type. If the object is never saved after this, write \`${empty}!\`.`,
      });
    }
    ts.forEachChild(node, visit);
  };
  if (type.getText().includes(`this.${key}`)) type.members.forEach(visit);
}

/** The right side of `this.key = …`. */
function assignedValue(node: ts.Node, key: string): ts.Expression | undefined {
  if (!isAssignment(node)) return undefined;
  return isThisProperty(node.left) && node.left.name.text === key ? node.right : undefined;
}
