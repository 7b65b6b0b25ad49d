import { ts } from "@ts-morph/common";
import type { Named } from "../../check/sites.js";
import type { ClassModel } from "../../model/model.js";
import { report, type Scanner } from "../scanner.js";
import { entriesOf } from "../syntax/constants.js";
import { isAbstractClass, isInJavaScript } from "../syntax/javascript.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { declaredName, hasModifier, requiredArguments } from "../syntax/symbols.js";
import { ancestorsOf, isHidden, staticTypeOf } from "./instances.js";

/** Only a class's own statics count: a base's `create` would build the base. */
export function ownStatic(
  node: ts.ClassLikeDeclaration,
  name: string,
): ts.ClassElement | undefined {
  return node.members.find((member) => {
    const key = (member.name as Partial<ts.Identifier> | undefined)?.text;
    return key === name && hasModifier(member, ts.ModifierFlags.Static);
  });
}

export function constructionOf(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
): ClassModel["construct"] {
  const { checker } = scanner;
  if (isAbstractClass(node)) return "abstract";
  const statics = staticTypeOf(checker, node);
  const isFree = (signature: ts.Signature): boolean => requiredArguments(checker, signature) === 0;
  const constructors = statics.getConstructSignatures();
  const open = constructors.filter(({ declaration }) => !isHidden(declaration));
  if (open.some(isFree)) return "new";

  const name = declaredName(node);
  const create = ownStatic(node, "create");
  const calls = create ? checker.getTypeAtLocation(nameNodeOf(create)).getCallSignatures() : [];
  const result = calls.find(isFree)?.getReturnType();
  const builds =
    result && (result.flags & ts.TypeFlags.Any || ancestorsOf(checker, result).has(node));
  if (builds && !isHidden(create)) return "create";

  const cause = open.length > 0 ? "needs arguments" : "is not public";
  const flaw = isHidden(create)
    ? "is not public"
    : result
      ? `does not return a \`${name}\``
      : "needs arguments";
  const blamed = create ? nameNodeOf(create) : constructors[0]?.declaration?.getFirstToken();
  const isOwn = blamed && scanner.own.has(blamed.getSourceFile());
  report(scanner, "notConstructible", nameNodeOf(node), {
    message: `\`${name}\` cannot be built for loading: its constructor ${cause}${create ? `, and its \`create\` ${flaw}` : ""}`,
    remedy: `${open.length > 0 ? "Give the parameters defaults" : "Make the constructor public"}, or give this class itself a \`static create()${isInJavaScript(node) ? "" : `: ${name}`}\` that takes no arguments.`,
    related: isOwn ? [{ site: siteOf(blamed), label: create ? flaw : cause }] : [],
  });
  return "new";
}

/** The steps of a class's `static migrations`, or `undefined` if they cannot be read. */
export function migrationsOf(scanner: Scanner, node: ts.ClassLikeDeclaration): Named[] | undefined {
  const member = ownStatic(node, "migrations");
  if (!member) return [];
  const initializer = ts.isPropertyDeclaration(member) ? member.initializer : undefined;
  const entries = initializer && entriesOf(scanner, initializer);
  if (Array.isArray(entries) && !isHidden(member)) {
    return entries.map(({ name, node: step }) => ({ name, site: siteOf(nameNodeOf(step)) }));
  }
  return report(scanner, "unreadableMigrations", nameNodeOf(member), {
    message: `The migrations of \`${declaredName(node)}\` ${isHidden(member) ? "are not public" : "are not an object whose keys can be read from the source"}`,
    remedy:
      "Write `static migrations: Migrations = { 2(fields) { ... } }`, with a step for each version above 1.",
  });
}

export function hasAfterLoad(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  instance: ts.Type,
): boolean {
  const { checker } = scanner;
  const hook = instance.getProperty("afterLoad");
  if (!hook) return false;
  const type = checker.getNonNullableType(checker.getTypeOfSymbol(hook));
  const signatures = type.getCallSignatures();
  const declaration = hook.valueDeclaration;
  // A declaration file erases a private method's type.
  if (signatures.length === 0)
    return isHidden(declaration) && (type.flags & ts.TypeFlags.Any) !== 0;
  if (signatures.every((signature) => requiredArguments(checker, signature) > 0)) {
    const isOwn = declaration && scanner.own.has(declaration.getSourceFile());
    report(scanner, "misfitHook", nameNodeOf(isOwn ? declaration : node), {
      message: "`afterLoad` needs arguments, but loading calls it with none",
      remedy: "Remove its parameters, or rename it if loading should not call it.",
    });
  }
  return true;
}
