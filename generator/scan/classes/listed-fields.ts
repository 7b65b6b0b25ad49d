// The `fields` option of a class's marker, which names the properties that cannot be decorated.
import { ts } from "@ts-morph/common";
import type { FieldOptions } from "../../../runtime/index.js";
import { isError } from "../../diagnostics/diagnostic.js";
import { didYouMean } from "../../suggest.js";
import { report, type Scanner } from "../scanner.js";
import { constantOf, itemsOf } from "../syntax/constants.js";
import { spellDeclare } from "../syntax/javascript.js";
import { FIELD_OPTIONS, optionEntries, readOptions, type Given } from "../syntax/options.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { declaredName } from "../syntax/symbols.js";
import { headerOf } from "./header.js";
import { declaredTypeOf, staticTypeOf, withBases } from "./instances.js";
import { lineageOf } from "./lineage.js";
import { membersOf, type MemberNode } from "./members.js";

/** One name of a class's `fields`. */
export interface Listing {
  key: string;
  /** The item of the list, or the property of the object. */
  node: ts.Declaration;
  field: Given<FieldOptions>;
}

/** The entries of a class's own `fields`. A name that is repeated, or is decorated too, is left out. */
export function listingsOf(scanner: Scanner, owner: ts.ClassLikeDeclaration): Listing[] {
  const header = headerOf(scanner, owner);
  if (!header?.options.values.fields) return [];
  const options = optionEntries(scanner, header.marking.options!, true);
  const { value } = options.findLast(({ name }) => name === "fields")!;
  const entries =
    itemsOf(scanner, value)?.map((node) => {
      return { name: String(constantOf(scanner, node)), node, value: undefined };
    }) ?? optionEntries(scanner, value, false);

  const listings = new Map<string, Listing>();
  for (const { name: key, ...entry } of entries) {
    const node = entry.node as ts.Declaration;
    const twin = listings.get(key)?.node;
    const marked = membersOf(scanner, owner).find((member) => member.key === key && member.field);
    if (marked) {
      report(scanner, "repeatedMarker", nameNodeOf(node), {
        message: `\`${key}\` is named in \`fields\`, and has a marker of its own too`,
        remedy: "Keep one of the two, and give it all the options.",
        related: [{ site: siteOf(marked.nodes[0].name), label: "marked here" }],
      });
    } else if (twin && twin !== node && twin.parent === node.parent) {
      report(scanner, "repeatedOption", nameNodeOf(node), {
        message: `\`fields\` names \`${key}\` twice`,
        remedy: "Keep one of the two.",
        related: [{ site: siteOf(nameNodeOf(twin)), label: "first given here" }],
      });
    } else {
      listings.set(key, { key, node, field: readOptions(scanner, entry.value, FIELD_OPTIONS) });
    }
  }
  return [...listings.values()];
}

/**
 * The nearest declarations of the property that a listing names: its getter and setter, or one other,
 * or none if it comes from a mapped type or an untyped base. A wrong name is reported.
 */
export function listedDeclarations(
  scanner: Scanner,
  owner: ts.ClassLikeDeclaration,
  listing: Listing,
): MemberNode[] | undefined {
  const { checker } = scanner;
  const { key } = listing;
  const types = withBases(checker, declaredTypeOf(checker, owner));
  const found = types.flatMap((type) => type.getProperty(key) ?? []);
  // JavaScript's `this.x = 1` and `this.x;` count as declarations, even of a base's property.
  const property =
    found.find(({ valueDeclaration: node }) => !isAssigned(node) && !isBare(node)) ?? found[0];
  if (!property || !isData(property)) return refuseName(scanner, owner, listing, property);
  const hasUntypedBase = types.some(({ flags }) => flags & ts.TypeFlags.Any);
  if (hasUntypedBase && isBare(property.valueDeclaration)) return [];

  const declarations = property.declarations ?? [];
  const pair = [ts.isGetAccessor, ts.isSetAccessor].flatMap((is) => declarations.find(is) ?? []);
  const first = property.valueDeclaration ?? declarations[0];
  const single = isAssigned(first) ? first.left : first;
  const nodes = pair.length > 0 ? pair : [single];
  return nodes.filter((node): node is MemberNode => node !== undefined && "name" in node);
}

function isAssigned(node: ts.Node | undefined): node is ts.BinaryExpression {
  return node !== undefined && ts.isBinaryExpression(node);
}

function isBare(node: ts.Node | undefined): boolean {
  return node !== undefined && ts.isExpressionStatement(node.parent) && !isAssigned(node);
}

function isData({ flags, name }: ts.Symbol): boolean {
  return !(flags & ts.SymbolFlags.Method) && !/^(#|__proto__$|__@)/.test(name);
}

function refuseName(
  scanner: Scanner,
  owner: ts.ClassLikeDeclaration,
  { key, node }: Listing,
  property: ts.Symbol | undefined,
): undefined {
  const { checker } = scanner;
  // A base that cannot be followed has its own error, and may well have the property.
  if (lineageOf(scanner, owner).diagnostics.some(isError)) return undefined;
  const refuse = (cause: string, remedy: string): undefined =>
    report(scanner, "unknownField", nameNodeOf(node), {
      message: `\`fields\` names \`${key}\`, which ${cause}`,
      remedy,
    });
  if (key.startsWith("#") || key === "__proto__") {
    return refuse("generated code cannot reach", "Give the property a plain name.");
  }
  if (property) return refuse("is a method", "Name the property that holds the data.");
  if (staticTypeOf(checker, owner).getProperty(key)) {
    return refuse("is static", "Remove it: it belongs to no object that could be saved.");
  }
  const names = declaredTypeOf(checker, owner).getProperties().filter(isData);
  const outer = names.find(({ name }) => key.startsWith(`${name}.`))?.name;
  if (outer) {
    return refuse(
      "is a path, and not a property of the class",
      `Name \`${outer}\`, if its class is marked or has a value type. Or copy the value to a marked field before a save, and back in \`afterLoad()\`.`,
    );
  }
  return refuse(
    `\`${declaredName(owner)}\` does not have`,
    didYouMean(
      key,
      names.map(({ name }) => name),
    ) ??
      `Name a property of the class or of a base. If its types lack one, write ${spellDeclare(owner, key)}.`,
  );
}
