import { ts } from "@ts-morph/common";
import type { Renamable } from "../../check/sites.js";
import type { ChoiceMember, Shape } from "../../model/shape.js";
import { definedOnly, memo, unique } from "../collections.js";
import type { Scanner } from "../scanner.js";
import { docOf } from "../syntax/docs.js";
import { unwrap } from "../syntax/nodes.js";
import { siteOf } from "../syntax/site.js";
import { readConstantChoice } from "./constant-objects.js";
import { declaredAt, namedAt } from "./declared.js";
import { aliasName, enumMemberOf, literalValue } from "./kinds.js";
import { inSourceOrder } from "./order.js";
import { refuse, show, type Place } from "./place.js";

/** Reads an enum, a constant object, or a union of literals and enum members. */
export function readChoice(whole: ts.Type, types: ts.Type[], place: Place): Shape {
  const { scanner } = place;
  const { checker } = scanner;
  const ordered = inSourceOrder(scanner, types, whole, place.hints);
  const constants = readConstantChoice(whole, ordered, place);
  if (constants) return constants;
  const members: ChoiceMember[] = [];
  for (const type of ordered) {
    const node = enumMemberOf(type);
    const value = node ? valueOfMember(scanner, node) : literalValue(checker, type);
    if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) {
      const cause = node
        ? `has the member \`${node.parent.name.text}.${node.name.getText()}\`, whose value is not a finite constant`
        : `is ${show(place, type)}, which has no member with a constant value`;
      const remedy = "Give each member of the enum a literal, or arithmetic on literals.";
      return refuse({ ...place, property: node }, "computedMember", { cause, remedy });
    }
    const { name, was } = node ? namesOfMember(scanner, node) : { name: String(value), was: [] };
    members.push({ name, value: value === 0 ? 0 : value, ...(was.length > 0 && { was }) });
  }

  const enums = unique(ordered.map((type) => enumMemberOf(type)?.parent));
  const savedBy = enums.some(Boolean) ? "name" : "value";
  const clash = clashIn(members);
  if (clash) {
    return refuse(place, "ambiguousChoice", {
      cause: `is ${show(place, whole)}, ${clash}`,
      remedy: "Give each member its own name and value. One enum with all the members does that.",
    });
  }
  const [only] = enums;
  const isWholeEnum =
    only &&
    enums.length === 1 &&
    checker.isTypeAssignableTo(checker.getTypeAtLocation(only), whole);
  const name = isWholeEnum ? only.name.text : aliasName(scanner, whole);
  const declared = isWholeEnum ? declaredAt(scanner, only) : namedAt(whole, place);
  return {
    shape: "choice",
    ...definedOnly({ name }),
    savedBy,
    members,
    ...definedOnly({ declared }),
  };
}

/** The compiler takes `"x" as any` for a computed value, though older code writes string enums that way. */
function valueOfMember(
  { checker }: Scanner,
  node: ts.EnumMember,
): ChoiceMember["value"] | undefined {
  const written = node.initializer && unwrap(node.initializer);
  const isLiteral = written && !ts.isIdentifier(written) && written.getChildCount() === 0;
  const own = isLiteral ? literalValue(checker, checker.getTypeAtLocation(written)) : undefined;
  return checker.getConstantValue(node) ?? own;
}

/**
 * The name that an enum's value is saved under, and those that load as it: its `@was` tags, and
 * later members with the same value, so that putting one of those first loses nothing.
 */
export function namesOfMember(
  scanner: Scanner,
  node: ts.EnumMember,
): { name: string; was: string[] } {
  const all = namesOfEnum(scanner, node.parent);
  const value = valueOfMember(scanner, node);
  const names = (all.get(value) ?? []).flatMap(({ name, was }) => [
    name,
    ...was.map((old) => old.name),
  ]);
  const [name = node.name.getText(), ...was] = unique(names);
  return { name, was };
}

function namesOfEnum(scanner: Scanner, node: ts.EnumDeclaration): Map<unknown, Renamable[]> {
  return memo(scanner.enums, node, () => {
    const byValue = new Map<unknown, Renamable[]>();
    const names = node.members.map((member) => {
      const name = scanner.checker.getSymbolAtLocation(member.name)?.name ?? member.name.getText();
      const entry = { name, site: siteOf(member.name), was: docOf(scanner, member).was };
      memo(byValue, valueOfMember(scanner, member), () => []).push(entry);
      return entry;
    });
    scanner.sites.scopes.push({ noun: "member", names, retired: [] });
    return byValue;
  });
}

/** Why a choice's members are ambiguous. */
function clashIn(members: ChoiceMember[]): string | undefined {
  const names = new Set<string>();
  const values = new Map<unknown, string>();
  for (const { name, value } of members) {
    if (names.has(name)) return `in which two members would both be saved as "${name}"`;
    if (values.has(value))
      return `in which \`${values.get(value)}\` and \`${name}\` have the same value`;
    names.add(name);
    values.set(value, name);
  }
  return undefined;
}
