// What JavaScript says with JSDoc or an assignment, where TypeScript has syntax.
import { ts } from "@ts-morph/common";
import { isAssignment, isThisProperty } from "./nodes.js";
import { hasModifier } from "./symbols.js";

/** A field's declaration: a property, or the `this.name` that a JavaScript constructor assigns. */
export type FieldNode = ts.PropertyDeclaration | ts.PropertyAccessExpression;

export function isInJavaScript(node: ts.Node): boolean {
  return (node.flags & ts.NodeFlags.JavaScriptFile) !== 0;
}

export function isFieldNode(node: ts.Node): node is FieldNode {
  return ts.isPropertyDeclaration(node) || ts.isPropertyAccessExpression(node);
}

/** The `this.name` of each statement `this.name = …` or `this.name;` in a JavaScript constructor. */
export function fieldsAssignedBy(node: ts.ConstructorDeclaration): ts.PropertyAccessExpression[] {
  const statements = isInJavaScript(node) ? (node.body?.statements ?? []) : [];
  return [...statements].filter(ts.isExpressionStatement).flatMap(({ expression }) => {
    const target = isAssignment(expression) ? expression.left : expression;
    return isThisProperty(target) ? target : [];
  });
}

/** A member's initializer, or what the constructor's statement assigns to it. */
export function startingValueOf(member: ts.Node): ts.Expression | undefined {
  if (!ts.isPropertyAccessExpression(member)) return (member as ts.PropertyDeclaration).initializer;
  return isAssignment(member.parent) ? member.parent.right : undefined;
}

/** A declaration's type annotation, or the type in its `@type` tag. */
export function annotationOf(node: ts.Node): ts.Node | undefined {
  const { type } = node as Partial<ts.PropertyDeclaration>;
  if (type || !isInJavaScript(node)) return type;
  if (ts.isJSDocPropertyTag(node) || ts.isJSDocTypedefTag(node)) return node.typeExpression;
  return ts.getJSDocType(node);
}

export function isAbstractClass(node: ts.ClassLikeDeclaration): boolean {
  const tags = isInJavaScript(node) ? ts.getJSDocTags(node) : [];
  return (
    hasModifier(node, ts.ModifierFlags.Abstract) ||
    tags.some(({ tagName }) => tagName.text === "abstract")
  );
}

/** How to give a declaration this type, in the language of `node`'s file, for a message. */
export function spellAnnotation(node: ts.Node, type: string): string {
  return isInJavaScript(node) ? `\`/** @type {${type}} */\`` : `\`: ${type}\``;
}

/** How to give an inherited property a type, in the language of `node`'s file, for a message. */
export function spellDeclare(node: ts.Node, key: string): string {
  return isInJavaScript(node)
    ? `\`/** @type {…} */ this.${key};\` in the constructor`
    : `\`declare ${key}: …\` in the class`;
}
