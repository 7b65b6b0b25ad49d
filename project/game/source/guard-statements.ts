// Rewrites a module so that each top-level statement, static field and property of a top-level object
// fails alone, and leaves a placeholder.
import { ts } from "@ts-morph/common";
import {
  findImmediate,
  hasKeyword,
  isAssignment,
  isTypeOnly,
  isVariable,
  unwrap,
} from "../../../generator/scan/internal.js";
import { GUARDS, type Edits } from "./edits.js";
import { isMarker } from "./guard-reads.js";
import { namesIn } from "./module.js";

const { DefaultKeyword, ExportKeyword, StaticKeyword } = ts.SyntaxKind;
const COMMONJS_EXPORT = /^(module\.exports|exports)(\.[\w$]+)?$/;

function mayFail(node: ts.Node): boolean {
  const isRead = (each: ts.Node): each is ts.Node => isVariable(each) || ts.isMetaProperty(each);
  return findImmediate(node, isRead).length > 0;
}

/** Makes `node` give a placeholder where it would throw. `owner` is the class of a static field. */
function guardValue(edits: Edits, node: ts.Expression, owner = ""): void {
  if (mayFail(node) && findImmediate(node, ts.isAwaitExpression).length === 0)
    edits.wrap(node, `${GUARDS}.value(${edits.idOf(node)}, () => (`, `)${owner})`);
  guardInside(edits, node);
}

function guardInside(edits: Edits, expression: ts.Expression): void {
  const node = unwrap(expression);
  if (ts.isClassExpression(node)) guardClass(edits, node);
  if (ts.isCallExpression(node) && node.expression.getText() === "Object.freeze")
    for (const argument of node.arguments) guardInside(edits, argument);
  if (!ts.isObjectLiteralExpression(node) || !mayFail(node)) return;
  edits.wrap(node, `${GUARDS}.hideFailed(`, ")");
  for (const property of node.properties) {
    if (ts.isPropertyAssignment(property)) guardValue(edits, property.initializer);
    if (!ts.isShorthandPropertyAssignment(property)) continue;
    // The guard of its read spells the property out, and this takes it from that object again.
    const [id, key] = [edits.idOf(property), property.name.text];
    edits.wrap(property, `${key}: ${GUARDS}.value(${id}, () => ({ `, ` }).${key})`);
  }
}

function guardClass(edits: Edits, node: ts.ClassLikeDeclaration): void {
  const base = node.heritageClauses?.find((clause) => !isTypeOnly(clause))?.types[0]?.expression;
  if (base && findImmediate(base, ts.isAwaitExpression).length === 0)
    edits.wrap(base, `${GUARDS}.base(${edits.idOf(base)}, () => `, ")");
  for (const decorator of [node, ...node.members].flatMap(
    (each) => (ts.canHaveDecorators(each) && ts.getDecorators(each)) || [],
  )) {
    const before = `(${GUARDS}.decorator(${edits.idOf(decorator)}, () => `;
    if (!isMarker(edits.module, decorator)) edits.wrap(decorator.expression, before, "))");
  }
  for (const member of node.members) {
    if (ts.isClassStaticBlockDeclaration(member)) {
      const before = `{ ${GUARDS}.value(${edits.idOf(member)}, () => `;
      edits.wrap(member.body, before, ", this) }");
    }
    if (ts.isPropertyDeclaration(member) && hasKeyword(member, StaticKeyword) && member.initializer)
      guardValue(edits, member.initializer, ", this");
  }
}

/** The text around a statement that catches its failure, and gives `names` a placeholder then. */
function tryAround(edits: Edits, node: ts.Node, names: string[]): [string, string] {
  const assignments = names.map((name) => `${name} = `).join("");
  return [
    `{ const $part = ${GUARDS}.begin(${edits.idOf(node)}); try { `,
    `; $part.end(); } catch ($error) { ${assignments}$part.fail($error); } }`,
  ];
}

/** Takes `export` and `default` off a statement, and gives the text that exports `names` instead. */
function moveExport(edits: Edits, node: ts.HasModifiers, names: string[]): string {
  for (const modifier of ts.getModifiers(node) ?? []) {
    if ([ExportKeyword, DefaultKeyword].includes(modifier.kind))
      edits.blank(modifier.getStart(), modifier.end);
  }
  if (hasKeyword(node, DefaultKeyword)) return ` export { ${names[0]} as default };`;
  return hasKeyword(node, ExportKeyword) ? ` export { ${names.join(", ")} };` : "";
}

function guardVariables(edits: Edits, node: ts.VariableStatement): void {
  const { declarations } = node.declarationList;
  const names = declarations.flatMap(({ name }) => namesIn(name));
  edits.wrap(node, "", moveExport(edits, node, names));
  let start = node.declarationList.getStart();
  for (const each of declarations) {
    edits.blank(start, each.getStart());
    start = each.end;
    const [before, after] = tryAround(edits, each, namesIn(each.name));
    edits.wrap(each, `${before}var `, after);
    if (each.initializer) guardInside(edits, each.initializer);
  }
}

/** `import Sprite = Engine.Sprite` and `import Engine = require("engine")` are variables too. */
function guardAlias(edits: Edits, node: ts.ImportEqualsDeclaration): void {
  const names = [node.name.text];
  const [before, after] = tryAround(edits, node, names);
  edits.wrap(node, `${before}var `, after + moveExport(edits, node, names));
  edits.blank(node.modifiers?.end ?? node.getStart(), node.name.getStart());
}

function guardDeclaration(edits: Edits, node: ts.ClassDeclaration | ts.EnumDeclaration): void {
  const name = node.name?.text;
  const namesakes = edits.module.syntax.statements.filter(
    (each) => (ts.isModuleDeclaration(each) || ts.isEnumDeclaration(each)) && each !== node,
  ) as ts.DeclarationStatement[];
  // What merges with another declaration has to stay beside it.
  const isAlone = name && !namesakes.some((each) => each.name?.text === name);
  if (isAlone && (ts.isClassDeclaration(node) || mayFail(node))) {
    const [before, after] = tryAround(edits, node, [name]);
    const keep = `; $part.made = ${name}; } var ${name} = $part.made`;
    edits.wrap(node, `${before}{ `, `${keep}${after}${moveExport(edits, node, [name])}`);
  }
  if (ts.isClassDeclaration(node)) guardClass(edits, node);
}

function guardStatement(edits: Edits, node: ts.Statement): void {
  if (isTypeOnly(node) || ts.isFunctionDeclaration(node) || ts.isExportDeclaration(node)) return;
  if (ts.isImportDeclaration(node)) return;
  const isTop = ts.isSourceFile(node.parent);
  if (ts.isImportEqualsDeclaration(node)) {
    if (isTop) guardAlias(edits, node);
  } else if (ts.isModuleDeclaration(node)) {
    let { body } = node;
    while (body && ts.isModuleDeclaration(body)) body = body.body;
    for (const inner of body && ts.isModuleBlock(body) ? body.statements : [])
      guardStatement(edits, inner);
  } else if (ts.isVariableStatement(node)) {
    if (isTop) return guardVariables(edits, node);
    for (const { initializer } of node.declarationList.declarations)
      if (initializer) guardValue(edits, initializer);
  } else if (ts.isClassDeclaration(node) || ts.isEnumDeclaration(node)) {
    if (isTop) guardDeclaration(edits, node);
    else if (ts.isClassDeclaration(node)) guardClass(edits, node);
  } else if (ts.isExportAssignment(node)) {
    if (!ts.isIdentifier(node.expression)) guardValue(edits, node.expression);
  } else if (mayFail(node) || ts.isThrowStatement(node)) {
    const [before, after] = tryAround(edits, node, []);
    const assignment = ts.isExpressionStatement(node) ? node.expression : node;
    const target = isAssignment(assignment) && COMMONJS_EXPORT.exec(assignment.left.getText());
    edits.wrap(node, before, target ? `; ${GUARDS}.hideFailed(${target[1]})${after}` : after);
    if (target) guardValue(edits, assignment.right);
  }
}

export function guardStatements(edits: Edits): void {
  const { syntax } = edits.module;
  for (const statement of syntax.statements) guardStatement(edits, statement);
  for (const node of findImmediate(syntax, ts.isAwaitExpression))
    edits.wrap(node.expression, `${GUARDS}.awaited(`, ")");
}
