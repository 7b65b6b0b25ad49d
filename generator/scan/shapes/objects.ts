import { isDeepStrictEqual } from "node:util";
import { ts } from "@ts-morph/common";
import type { Renamable } from "../../check/sites.js";
import type { PropertyModel } from "../../model/model.js";
import type { ChoiceMember } from "../../model/shape.js";
import { isIdentifier } from "../../text.js";
import { unique } from "../collections.js";
import { keyTypeOf } from "../internals.js";
import { docOf } from "../syntax/docs.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { pascalCase } from "../syntax/symbols.js";
import { namesOfMember } from "./choices.js";
import { constantKeysOf } from "./constant-objects.js";
import { declaredAround, named, partOf, writtenWithin } from "./declared.js";
import { hintAt, partHints } from "./hints.js";
import { aliasName, enumMemberOf } from "./kinds.js";
import { propertiesInOrder } from "./order.js";
import { refuse, show, type Place } from "./place.js";

/** How often one generic declaration may recur on a path before it is taken to expand for ever. */
const MAX_RECURRENCES = 40;

/** Enters an interface or object type in the table, and gives its name there. */
export function readObject(type: ts.Type, place: Place): string {
  const symbol = type.getSymbol();
  const declared = symbol && symbol.flags & ts.SymbolFlags.Interface ? symbol.name : undefined;
  const wanted = aliasName(place.scanner, type) ?? declared ?? place.name;
  return place.table.intern(type, wanted, (name) => {
    const within = named(place.scanner, type) ??
      writtenWithin(place.scanner, type) ?? { ...place.within };
    const alike = place.objects.filter((outer) => originOf(outer) === originOf(type));
    if (alike[0] && alike.length >= MAX_RECURRENCES) {
      place.status.isAborted = true;
      const cause = `holds ${show(place, alike[0])}, which expands into new types without end`;
      const remedy = "Let the type refer to itself with the same type arguments.";
      refuse({ ...place, path: place.subject.path }, "endlessType", { cause, remedy });
      return { properties: [], declared: within };
    }
    const objects = [...place.objects, type];
    const inside = { ...place, name, within, objects, containers: [], enclosing: [] };
    const names: Renamable[] = [];
    const symbols = propertiesInOrder(place.scanner, type, place.hints);
    const keys = constantKeysOf(place, symbols);
    const saved = symbols.map((each) => {
      const member = enumMemberOf(keyTypeOf(each));
      return member ? namesOfMember(place.scanner, member) : keys?.names.get(each);
    });
    // Members of two enums that have one name are saved by their values.
    const isAlone = (at: number): boolean =>
      saved.every((other, index) => index === at || other?.name !== saved[at]?.name);
    const properties = symbols.flatMap(
      (each, at) =>
        readProperty(each, inside, names, saved[at] && isAlone(at) ? saved[at] : undefined) ?? [],
    );
    if (names.some(({ was }) => was.length > 0)) {
      place.scanner.sites.scopes.push({ noun: "property", names, retired: [] });
    }
    return { properties, declared: within, ...(keys && { oldValues: keys.oldValues }) };
  });
}

/** What stays the same in every instantiation of a generic type. */
function originOf(type: ts.Type): unknown {
  return type.getSymbol() ?? type.aliasSymbol;
}

function readProperty(
  property: ts.Symbol,
  owner: Place,
  names: Renamable[],
  saved: Pick<ChoiceMember, "name" | "was"> | undefined,
): PropertyModel | undefined {
  const { scanner } = owner;
  const key = property.name;
  const type = scanner.checker.getTypeOfSymbol(property);
  const optional = (property.flags & ts.SymbolFlags.Optional) !== 0;
  // `other?: never` only keeps the variants of a union apart.
  if (optional && type.flags & ts.TypeFlags.Undefined) return undefined;

  const declarations = property.declarations ?? [];
  const [declaration] = declarations;
  const name = saved?.name ?? key;
  const written = declaration && ts.getNameOfDeclaration(declaration);
  // A name that starts with two underscores of its own is escaped with a third.
  const isSymbol = String(property.escapedName).startsWith("__@");
  const step = isSymbol ? (written?.getText() ?? "[symbol]") : stepTo(name);
  const place: Place = {
    ...owner,
    path: owner.path + step,
    name: owner.name + pascalCase(name),
    within: partOf(owner.within, name),
    hints: declaration
      ? [...declarations.map((node) => hintAt(node)), ...owner.hints]
      : partHints(scanner, owner.hints, 1),
    property: declaration ?? owner.property,
  };
  if (isSymbol || key === "__proto__" || name === "__proto__") {
    const cause = isSymbol
      ? "has a symbol for a name, which cannot be saved"
      : "has a name that JavaScript objects treat specially";
    refuse(place, "invalidKey", {
      cause,
      remedy: "Give the property a plain name, or use a `Map`.",
    });
    return undefined;
  }

  const docs = declarations.map((node) => docOf(scanner, node));
  const doc = docs.find(({ text }) => text)?.text;
  const documented = declarations[docs.findIndex(({ text }) => text)];
  const home = documented && declaredAround(scanner, documented.parent);
  const tags = docs.flatMap(({ was }) => was);
  const site = siteOf(declaration ? nameNodeOf(declaration) : place.subject.node);
  if (names.some((other) => other.name === name)) {
    refuse(place, "ambiguousChoice", {
      cause: "is the saved name of two keys",
      remedy: "Use one enum for all the keys.",
    });
  }
  names.push({ name, site, was: tags });
  return {
    key,
    ...(saved && { savedAs: saved.name }),
    shape: place.read(type, place),
    optional,
    ...(doc !== undefined && { doc }),
    ...(home && !isDeepStrictEqual(home, owner.within) && { documentedIn: home }),
    was: unique([...(saved?.was ?? []), ...tags.map((tag) => tag.name)]),
  };
}

function stepTo(key: string): string {
  return isIdentifier(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
