// Finds the smallest edits after which an initializer gives a value.
import { isDeepStrictEqual } from "node:util";
import { ts } from "@ts-morph/common";
import { unwrap } from "../../generator/scan/internal.js";
import { CannotKeep, type Code, type Entry, type FlagsCode, type NewCode } from "./code.js";
import { insertion, insertItems, removeItems, replacement, type Edit } from "./edits.js";
import { literalOf } from "./literals.js";
import { print, printEntry, type Printer } from "./print.js";
import { pathOf } from "./sources.js";

export interface Rewriter extends Printer {
  /** Whether `new` of this expression builds that class. */
  isClass(expression: ts.Node, type: NewCode["type"]): boolean;
  /** The classes whose `new`, with literals for arguments, counts as a literal. */
  classes: NewCode["type"][];
  /** Whether the field's type is inferred from its initializer. */
  isInferred: boolean;
}

/** An expression that someone wrote for its meaning, which a literal would lose. */
export class Computed extends CannotKeep {
  constructor(readonly node: ts.Node) {
    const text = node.getText().replace(/\s+/g, " ");
    super(
      `\`${text.length > 60 ? `${text.slice(0, 60)}…` : text}\` is ${pathOf(node) ? "a named constant" : "computed"}`,
      "Set the value by hand, or make the initializer a literal.",
    );
  }
}

/**
 * `before` is the expression's value, if the scanner could tell it. With it, a computed part that
 * does not change is no obstacle.
 * @throws {CannotKeep}
 */
export function rewrite(
  written: ts.Node,
  code: Code,
  before: Code | undefined,
  how: Rewriter,
): Edit[] {
  if (isDeepStrictEqual(code, before)) return [];
  const node = unwrap(written);
  if (code.kind === "list" && ts.isArrayLiteralExpression(node))
    return rewriteItems(
      node.elements,
      code.items,
      before?.kind === "list" ? before.items : [],
      how,
    );
  if (code.kind === "object" && ts.isObjectLiteralExpression(node))
    return rewriteObject(node, code.entries, before?.kind === "object" ? before.entries : [], how);
  if (code.kind === "new" && ts.isNewExpression(node) && how.isClass(node.expression, code.type))
    return rewriteArguments(node, code, before, how);
  if (code.kind === "unwritable") return [replacement(node, print(code, how))];

  requireLiteral(node, how);
  if (code.kind === "flags") return rewriteFlags(node, code, how);
  const old = literalOf(node) ?? (code.kind === "member" ? memberAt(node, code, how) : undefined);
  const wanted = code.kind === "member" ? code.member : code.kind === "literal" ? code : undefined;
  const isSame = old && wanted && Object.is(old.value, wanted.value);
  return isSame ? [] : [replacement(node, print(code, how, node))];
}

function memberAt(
  node: ts.Node,
  { choice }: Pick<FlagsCode, "choice">,
  how: Rewriter,
): FlagsCode["members"][0] | undefined {
  return how.members.namedBy(node).find((each) => isDeepStrictEqual(each.choice, choice))?.member;
}

/** The operands of `a | b | c`. */
function operandsOf(written: ts.Node): ts.Node[] {
  const node = unwrap(written);
  const isOr = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.BarToken;
  return isOr ? [...operandsOf(node.left), ...operandsOf(node.right)] : [node];
}

/** Guards an expression or a property that is about to go. */
function requireLiteral(written: ts.Node, how: Rewriter): void {
  const node = unwrap(written);
  if (literalOf(node) || how.members.namedBy(node).length > 0) return;
  let parts: readonly ts.Node[] | undefined;
  if (ts.isArrayLiteralExpression(node)) parts = node.elements;
  else if (ts.isObjectLiteralExpression(node)) parts = node.properties;
  else if (ts.isPropertyAssignment(node)) parts = [node.initializer];
  else if (ts.isNewExpression(node)) {
    if (how.classes.some((type) => how.isClass(node.expression, type)))
      parts = node.arguments ?? [];
  } else if (operandsOf(node).length > 1) parts = operandsOf(node);
  if (!parts) throw new Computed(node);
  for (const part of parts) requireLiteral(part, how);
}

function rewriteFlags(node: ts.Node, code: FlagsCode, how: Rewriter): Edit[] {
  const operands = operandsOf(node);
  const old = operands.map((each) => memberAt(each, code, how));
  const values = operands.map((each, at) => (old[at] ?? literalOf(each))?.value as number);
  if (
    Object.is(
      values.reduce((all, value) => all | value),
      code.mask,
    )
  )
    return [];
  const rank = (member: FlagsCode["members"][0]): number =>
    old.findIndex((each) => each?.name === member.name) + 1 || Infinity;
  const members = code.members.toSorted((a, b) => rank(a) - rank(b) || 0);
  let text = print({ ...code, members }, how);
  // A constant object's member may have a literal type, and the field would then hold no other mask.
  const wasNumber = operands.length > 1 || !old[0];
  if (how.isInferred && wasNumber && !/ \| |^-?\d/.test(text)) text += " | 0";
  const isOperand = ts.isAssertionExpression(node.parent) || ts.isSatisfiesExpression(node.parent);
  return [replacement(node, isOperand && text.includes(" | ") ? `(${text})` : text)];
}

/** Whether an expression gives the value already. It adds no import. */
function gives(node: ts.Node, code: Code, before: Code | undefined, how: Rewriter): boolean {
  try {
    return rewrite(node, code, before, { ...how, nameOf: () => "" }).length === 0;
  } catch (error) {
    if (error instanceof CannotKeep) return false;
    throw error;
  }
}

/** The items at the end that stay are passed over, so that an insertion or a removal moves no other. */
function rewriteItems(
  nodes: ts.NodeArray<ts.Node>,
  codes: Code[],
  before: Code[],
  how: Rewriter,
): Edit[] {
  const unclear = nodes.find((node) => ts.isSpreadElement(node) || ts.isOmittedExpression(node));
  if (unclear) throw new Computed(ts.isSpreadElement(unclear) ? unclear : unclear.parent);
  const shorter = Math.min(nodes.length, codes.length);
  let [start, end] = [0, 0];
  while (start < shorter && gives(nodes[start]!, codes[start]!, before[start], how)) start++;
  const staysAt = (at: number): boolean => gives(nodes.at(at)!, codes.at(at)!, before.at(at), how);
  while (start + end < shorter && staysAt(-1 - end)) end++;
  const paired = shorter - end;
  const removed = nodes.slice(paired, nodes.length - end);
  for (const node of removed) requireLiteral(node, how);
  const like = nodes[paired - 1] ?? nodes[0];
  const added = codes.slice(paired, codes.length - end).map((code) => print(code, how, like));
  return [
    ...nodes
      .slice(start, paired)
      .flatMap((node, at) => rewrite(node, codes[start + at]!, before[start + at], how)),
    ...removeItems(nodes, removed),
    ...insertItems(nodes, paired, added),
  ];
}

function rewriteObject(
  node: ts.ObjectLiteralExpression,
  entries: Entry[],
  before: Entry[],
  how: Rewriter,
): Edit[] {
  const { properties } = node;
  const edits: Edit[] = [];
  const removed: ts.Node[] = [];
  const added = new Set(entries);
  for (const property of properties) {
    const isShorthand = ts.isShorthandPropertyAssignment(property);
    if (!isShorthand && !ts.isPropertyAssignment(property)) throw new Computed(property);
    const entry = entryOf(property.name, entries);
    if (entry) {
      const old = before.find(({ key }) => key === entry.key)?.value;
      const value = isShorthand ? property.name : property.initializer;
      edits.push(...rewrite(value, entry.value, old, how));
      added.delete(entry);
    } else {
      requireLiteral(isShorthand ? property.name : property, how);
      removed.push(property);
    }
  }
  const like = (properties.at(-1) as ts.PropertyAssignment | undefined)?.initializer;
  const texts = [...added].map((entry) => printEntry(entry, how, like));
  if (properties.length === 0 && texts.length > 0)
    return [insertion(properties.pos, ` ${texts.join(", ")}${node.getText() === "{}" ? " " : ""}`)];
  while (removed.length > 0 && texts.length > 0)
    edits.push(replacement(removed.shift()!, texts.shift()!));
  const isEmptied = removed.length > 0 && removed.length === properties.length;
  if (isEmptied && !/\/[/*]/.test(node.getText())) return [replacement(node, "{}")];
  return [
    ...edits,
    ...removeItems(properties, removed),
    ...insertItems(properties, properties.length, texts),
  ];
}

/** The entry that a property's name stands for, such as `a`, `"a"`, `["a"]` or `[Team.Red]`. */
function entryOf(name: ts.PropertyName, entries: Entry[]): Entry | undefined {
  if (!ts.isComputedPropertyName(name)) return entries.find(({ key }) => key === name.text);
  const written = literalOf(name.expression);
  if (written) return entries.find(({ key }) => key === String(written.value));
  const [member, holder] = pathOf(name.expression)?.toReversed() ?? [];
  if (!holder || entries.some(({ savedAs }) => savedAs === undefined))
    throw new Computed(name.expression);
  return entries.find(({ savedAs }) => savedAs === member);
}

function rewriteArguments(
  node: ts.NewExpression,
  code: NewCode,
  before: Code | undefined,
  how: Rewriter,
): Edit[] {
  const given = node.arguments ?? [];
  const first = given[0] && literalOf(unwrap(given[0]));
  const isAlike = (form: Code[]): boolean =>
    form.length === given.length &&
    (!first || (form[0]?.kind === "literal" && typeof form[0].value === typeof first.value));
  const form = [...(code.forms.find(isAlike) ?? code.forms[0]!)];
  while (
    form.length > given.length &&
    isDeepStrictEqual(form.at(-1), code.defaults?.[form.length - 1])
  )
    form.pop();
  if (!node.arguments) {
    const texts = form.map((each) => print(each, how));
    return texts.length > 0 ? [insertion(node.end, `(${texts.join(", ")})`)] : [];
  }
  const old = before?.kind === "new" ? (before.forms.find(isAlike) ?? before.forms[0]!) : [];
  const spread = node.arguments.find(ts.isSpreadElement);
  if (spread) throw new Computed(spread);
  const removed = given.slice(form.length);
  for (const each of removed) requireLiteral(each, how);
  const added = form.slice(given.length).map((each) => print(each, how));
  return [
    ...given.slice(0, form.length).flatMap((each, at) => rewrite(each, form[at]!, old[at], how)),
    ...removeItems(node.arguments, removed),
    ...insertItems(node.arguments, given.length, added),
  ];
}
