import { ts } from "@ts-morph/common";
import { displayPath } from "../../paths.js";
import { compareText } from "../../text.js";
import { basesOf } from "../classes/instances.js";
import { unique } from "../collections.js";
import { keyTypeOf, mappedSourceOf } from "../internals.js";
import type { Scanner } from "../scanner.js";
import { annotationOf } from "../syntax/javascript.js";
import { hintAt, isAlias, type Hint } from "./hints.js";
import { enumMemberOf, isClassInstance, literalValue } from "./kinds.js";
import { identitiesOf, Mentions, type Mention } from "./mentions.js";

// The checker lists a union's members, and a mapped type's properties, in the order in which it
// first met them anywhere in the program. Nothing here may depend on that.

/** An item to sort: the mentions that place it, most reliable first, and its rank without any. */
interface Sortable<Item> {
  item: Item;
  mentions: Mention[];
  fallback: (string | number)[];
}

/** Sorts a union's members. `tagOf` orders the variants that share one declaration. */
export function inSourceOrder(
  scanner: Scanner,
  members: ts.Type[],
  whole: ts.Type,
  hints: Hint[],
  tagOf?: (member: ts.Type) => ts.Type | undefined,
): ts.Type[] {
  if (members.length < 2) return members;
  const sortables = members.map((item) => {
    const [own, tag] = [describe(scanner, item), tagOf?.(item)];
    const extra = tag ? describe(scanner, tag) : { mentions: [], fallback: [] };
    const isShared = members.some(
      (other) => other !== item && other.getSymbol() === item.getSymbol(),
    );
    // `Set<A>` and `Set<B>` have one symbol, and differ only as text.
    const isGeneric =
      isShared && !tag && !!(item.flags & ts.TypeFlags.Object) && !isClassInstance(item);
    const mentions = isGeneric
      ? [item]
      : tag && isShared
        ? [item, ...extra.mentions]
        : own.mentions;
    const text = isGeneric || own.fallback[0] === "" ? [scanner.checker.typeToString(item)] : [];
    return { item, mentions, fallback: [...own.fallback, ...extra.fallback, ...text] };
  });
  // A whole enum keeps its own order, whichever member the initializer names.
  if (whole.flags & ts.TypeFlags.EnumLike) return sort(scanner, sortables, []);
  return sort(scanner, sortables, [...aliasHints(whole), ...hints]);
}

/** An object type's properties, with inherited ones first. */
export function propertiesInOrder(
  scanner: Scanner,
  type: ts.Type,
  hints: Hint[],
  depth = 0,
): ts.Symbol[] {
  const properties = type.getProperties();
  if (properties.length < 2) return properties;
  const declarations = type.getSymbol()?.declarations ?? [];
  const mapping = declarations.find(ts.isMappedTypeNode);
  const source = mapping && mappedSourceOf(type);
  const sources = source ? [source] : basesOf(scanner.checker, type);
  const clauses = declarations.flatMap(
    (node) => (node as Partial<ts.InterfaceDeclaration>).heritageClauses ?? [],
  );
  const wider = [
    ...aliasHints(type),
    ...clauses.map((node) => hintAt(node)),
    ...hints,
    ...(mapping ? [hintAt(mapping)] : []),
  ];
  const first = (depth < 20 ? sources : [])
    .filter((other) => other.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))
    .flatMap((other) => propertiesInOrder(scanner, other, wider, depth + 1))
    .flatMap(({ escapedName }) => properties.find((own) => own.escapedName === escapedName) ?? []);

  const rest = properties.filter((property) => !first.includes(property));
  const sortables = rest.map((item): Sortable<ts.Symbol> => {
    const [declaration] = item.declarations ?? [];
    if (declaration)
      return { item, mentions: [], fallback: [...positionOf(scanner, declaration), item.name] };
    const key = keyTypeOf(item);
    const byName = { mentions: [item.name], fallback: [item.name] };
    return { item, ...(key ? describe(scanner, key) : byName) };
  });
  return unique([...first, ...sort(scanner, sortables, wider, depth)]);
}

function aliasHints({ aliasSymbol, aliasTypeArguments }: ts.Type): Hint[] {
  const alias = aliasSymbol?.declarations?.find(isAlias);
  const type = alias && !aliasTypeArguments?.length && annotationOf(alias);
  return type ? [{ ...hintAt(type), trail: [alias] }] : [];
}

function describe(scanner: Scanner, type: ts.Type): Omit<Sortable<never>, "item"> {
  const member = enumMemberOf(type);
  if (member) return { mentions: [member], fallback: positionOf(scanner, member) };
  const value = literalValue(scanner.checker, type);
  if (value !== undefined) {
    const rank = typeof value === "number" ? value : String(value);
    return { mentions: [String(value)], fallback: [typeof value, rank] };
  }
  const declaration = (type.getSymbol() ?? type.aliasSymbol)?.declarations?.[0];
  return {
    mentions: identitiesOf(type),
    fallback: declaration ? positionOf(scanner, declaration) : ["", 0],
  };
}

function positionOf({ project }: Scanner, node: ts.Node): (string | number)[] {
  return [displayPath(project.root, node.getSourceFile().fileName), node.pos];
}

function sort<Item>(
  scanner: Scanner,
  sortables: Sortable<Item>[],
  hints: Hint[],
  depth = 0,
): Item[] {
  const waiting = new Map<Mention, Sortable<Item>>();
  for (const sortable of sortables.toSorted((a, b) => compare(b.fallback, a.fallback))) {
    for (const mention of sortable.mentions) waiting.set(mention, sortable);
  }
  const wanted = new Set(waiting.values()).size;
  const placed = new Set<Sortable<Item>>();
  const mentions = new Mentions(scanner, (type, hint) =>
    depth < 20 ? propertiesInOrder(scanner, type, [hint], depth + 5) : [],
  );
  for (const hint of hints) {
    if (placed.size === wanted) break;
    for (const mention of mentions.of(hint)) {
      const sortable = waiting.get(mention);
      if (sortable && placed.add(sortable).size === wanted) break;
    }
  }
  const rest = sortables.filter((sortable) => !placed.has(sortable));
  rest.sort((a, b) => compare(a.fallback, b.fallback));
  return [...placed, ...rest].map(({ item }) => item);
}

function compare(a: (string | number)[], b: (string | number)[]): number {
  const index = a.findIndex((part, at) => part !== b[at]);
  const [left, right] = [a[index], b[index]];
  if (typeof left === "number" && typeof right === "number") return left - right;
  return compareText(String(left), String(right));
}
