import { ts } from "@ts-morph/common";
import type { Named } from "../../check/sites.js";
import type { ClassModel } from "../../model/model.js";
import { report, type Scanner } from "../scanner.js";
import { entriesOf } from "../syntax/constants.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { declaredName, hasModifier, requiredArguments } from "../syntax/symbols.js";
import { mayTakeContext, needsContext } from "./context.js";
import { isHidden } from "./instances.js";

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

/** Whether `defineMigrations` is named in the file of a class's migrations, or in that of a step. */
export function hasTypedSteps(scanner: Scanner, node: ts.ClassLikeDeclaration): boolean {
  const member = ownStatic(node, "migrations");
  if (!member || !ts.isPropertyDeclaration(member) || !member.initializer) return false;
  const entries = entriesOf(scanner, member.initializer);
  const places = [member, ...(Array.isArray(entries) ? entries.map((each) => each.node) : [])];
  return places.some((place) => place.getSourceFile().text.includes("defineMigrations"));
}

export function afterLoadOf(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  instance: ts.Type,
  bases: string[],
): Pick<ClassModel, "afterLoad" | "needsContext"> {
  const { checker } = scanner;
  const hook = instance.getProperty("afterLoad");
  if (!hook) return { afterLoad: false };
  const type = checker.getNonNullableType(checker.getTypeOfSymbol(hook));
  const signatures = type.getCallSignatures();
  const declaration = hook.valueDeclaration;
  // A declaration file erases a private method's type.
  const isErased = isHidden(declaration) && (type.flags & ts.TypeFlags.Any) !== 0;
  if (signatures.length === 0 && !isErased) return { afterLoad: false };
  const fits = (call: ts.Signature): boolean =>
    requiredArguments(checker, call) <= (mayTakeContext(call) ? 1 : 0);
  if (!isErased && !signatures.some(fits)) {
    const isOwn = declaration && scanner.own.has(declaration.getSourceFile());
    report(scanner, "misfitHook", nameNodeOf(isOwn ? declaration : node), {
      message: "`afterLoad` needs other arguments than the context that loading calls it with",
      remedy:
        "Leave it one parameter, `context`, or none. Or rename it if loading should not call it.",
    });
  }
  const isNeeded = isErased
    ? scanner.packages
        .all()
        .flatMap(({ model }) => model.classes)
        .some((base) => bases.includes(base.id) && base.needsContext === "afterLoad")
    : signatures.filter(fits).every((call) => needsContext(checker, call));
  return { afterLoad: true, ...(isNeeded && { needsContext: "afterLoad" }) };
}
