// Constant objects, such as `{ Red: 0, Blue: 1 } as const`, are enums.
import { ts } from "@ts-morph/common";
import type { Renamable } from "../../check/sites.js";
import type { ChoiceMember, ChoiceShape, Shape } from "../../model/shape.js";
import { definedOnly, memo, unique } from "../collections.js";
import { keyTypeOf } from "../internals.js";
import type { Scanner } from "../scanner.js";
import { constantOf } from "../syntax/constants.js";
import { docOf } from "../syntax/docs.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { initializerOf } from "../syntax/symbols.js";
import { declaredAround, namedAt } from "./declared.js";
import { hintAt } from "./hints.js";
import { aliasName, enumMemberOf, isPlainObject, literalValue } from "./kinds.js";
import { propertiesInOrder } from "./order.js";
import { originsOf, type Origin } from "./origins.js";
import type { Place } from "./place.js";

type Value = string | number;

/** A property's type says which value it has, but for arithmetic such as `1 << 2`. */
function valueOf(scanner: Scanner, property: ts.Symbol): unknown {
  const type = scanner.checker.getTypeOfSymbol(property);
  const initializer = initializerOf(property.declarations?.[0]);
  if (!(type.flags & ts.TypeFlags.Number) || !initializer)
    return literalValue(scanner.checker, type);
  const value = constantOf(scanner, initializer);
  return typeof value === "number" ? value : undefined;
}

/** A constant object's members by value. As in an enum, the first name of a value is the one that is saved. */
function membersOf(scanner: Scanner, object: ts.Symbol): Map<unknown, Renamable[]> {
  const { checker } = scanner;
  return memo(scanner.enums, object.valueDeclaration!, () => {
    const byValue = new Map<unknown, Renamable[]>();
    const properties = propertiesInOrder(scanner, checker.getTypeOfSymbol(object), []);
    const names = properties.flatMap((property) => {
      const node = property.declarations?.[0];
      const value = valueOf(scanner, property);
      if (!node || value === undefined) return [];
      const { was } = docOf(scanner, node);
      const entry = { name: property.name, site: siteOf(nameNodeOf(node)), was };
      memo(byValue, value, () => []).push(entry);
      return [entry];
    });
    scanner.sites.scopes.push({ noun: "member", names, retired: [] });
    return byValue;
  });
}

/** Whether a saved text could be one member's name and another's value, as in `{ A: "B", B: "A" }`. */
function isAmbiguous(members: Map<unknown, Renamable[]>): boolean {
  const values = new Map(
    [...members].flatMap(([value, all]) => all.map(({ name }) => [name, value])),
  );
  return [...members.keys()].some((value) => (values.get(String(value)) ?? value) !== value);
}

/** The objects that a literal may come from, with `undefined` for any other source. */
function sourcesOf(scanner: Scanner, origins: Origin[], value: unknown): Origin["object"][] {
  const giving = origins.filter(
    ({ object, values }) =>
      (values?.includes(value) ?? true) && (!object || membersOf(scanner, object).has(value)),
  );
  // In `Team | (0 | 1)[]` the list's items are read apart, from syntax of their own.
  const nearest = Math.min(...giving.map(({ depth = 0 }) => depth));
  return unique(giving.filter(({ depth = 0 }) => depth === nearest).map(({ object }) => object));
}

interface Named extends Pick<ChoiceShape, "members"> {
  oldValues: Value[];
  /** The object, if these are all of its members and no more. */
  whole: ts.Symbol | undefined;
}

/** The values of literal types, unless one is a boolean or an enum's member. */
function valuesOf(types: ts.Type[]): Value[] | undefined {
  const isPlain = (type: ts.Type): type is ts.StringLiteralType | ts.NumberLiteralType =>
    (type.isStringLiteral() || type.isNumberLiteral()) && !enumMemberOf(type);
  return types.every(isPlain) ? types.map(({ value }) => value) : undefined;
}

/**
 * Names literals after the constant objects that they come from. It gives nothing where none does, or
 * where the names would be ambiguous: the literals are then saved as they are.
 */
function nameLiterals(scanner: Scanner, values: Value[], origins: Origin[]): Named | undefined {
  const sources = values.map((value) => sourcesOf(scanner, origins, value));
  const objects = sources.map(([object]) => object);
  if (!objects.some(Boolean) || sources.some(({ length }) => length > 1)) return undefined;
  if (objects.some((object) => object && isAmbiguous(membersOf(scanner, object)))) return undefined;

  const members = values.map((value, at): ChoiceMember & { was: string[] } => {
    const all = objects[at] ? membersOf(scanner, objects[at]).get(value)! : [];
    const [name = String(value), ...was] = unique(
      all.flatMap((each) => [each.name, ...each.was.map((old) => old.name)]),
    );
    return { name, value: value === 0 ? 0 : value, was };
  });
  const names = members.map(({ name }) => name);
  const texts = members.flatMap(({ name, value }) => unique([name, String(value)]));
  if (unique(texts).length < texts.length || names.includes("__proto__")) return undefined;

  // A `@was 0` says better than today's values what 0 once meant.
  const siblings = unique(objects).flatMap((object) =>
    object ? [...membersOf(scanner, object).values()].flat() : [],
  );
  const stated = new Set(siblings.flatMap(({ was }) => was.map(({ name }) => name)));
  const renamed = members.filter(({ name, value }) => name !== value && !stated.has(String(value)));
  for (const { was, value } of renamed) was.push(String(value));
  const [first, ...others] = unique(objects);
  return {
    members: members.map(({ was, ...rest }) => ({ ...rest, ...(was.length > 0 && { was }) })),
    oldValues: renamed.map(({ value }) => value as Value),
    whole:
      others.length === 0 && membersOf(scanner, first!).size === values.length ? first : undefined,
  };
}

/** Reads literals that are members of constant objects. `undefined` if they are plain ones. */
export function readConstantChoice(
  type: ts.Type,
  literals: ts.Type[],
  place: Place,
): ChoiceShape | undefined {
  const { scanner } = place;
  const values = valuesOf(literals);
  const named = values && nameLiterals(scanner, values, originsOf(scanner, place.hints, "values"));
  if (!named) return undefined;
  const { members, oldValues, whole } = named;
  const alias = namedAt(type, place);
  const isOwnName = !whole || (alias && alias.part === undefined);
  const name = isOwnName ? aliasName(scanner, type) : whole.name;
  const declared = isOwnName ? alias : declaredAround(scanner, whole.valueDeclaration!);
  return {
    shape: "choice",
    ...definedOnly({ name }),
    savedBy: "name",
    members,
    oldValues,
    ...definedOnly({ declared }),
  };
}

/** All of an object's members. `undefined` if it has none, or a property that is no constant. */
export function readWholeObject(scanner: Scanner, object: ts.Symbol): ChoiceShape | undefined {
  const type = scanner.checker.getTypeOfSymbol(object);
  if (!object.valueDeclaration || !isPlainObject(scanner, type)) return undefined;
  if (type.getProperties().some((each) => valueOf(scanner, each) === undefined)) return undefined;
  const values = [...membersOf(scanner, object).keys()] as Value[];
  const named = nameLiterals(scanner, values, [{ object }]);
  if (!named) return undefined;
  const { members, oldValues } = named;
  const declared = declaredAround(scanner, object.valueDeclaration);
  return {
    shape: "choice",
    name: object.name,
    savedBy: "name",
    members,
    oldValues,
    ...definedOnly({ declared }),
  };
}

/** `Team.Red`, for the property `[Team.Red]: 1`. */
function computedKeyOf({ declarations }: ts.Symbol): ts.Node | undefined {
  const name = declarations?.[0] && ts.getNameOfDeclaration(declarations[0]);
  return name && ts.isComputedPropertyName(name) ? name.expression : undefined;
}

/** Those of an object type's properties whose keys are members of constant objects, as in `Record<Team, number>`. */
export function constantKeysOf(
  { scanner, hints }: Place,
  properties: ts.Symbol[],
): { names: Map<ts.Symbol, ChoiceMember>; oldValues: Value[] } | undefined {
  const mapped = properties.filter(
    (each) => keyTypeOf(each) && (!each.declarations?.length || computedKeyOf(each)),
  );
  const keys = valuesOf(mapped.map((each) => keyTypeOf(each)!));
  if (!keys?.length) return undefined;
  const written = mapped.flatMap((each) => computedKeyOf(each) ?? []);
  const named = nameLiterals(scanner, keys, [
    ...originsOf(scanner, hints, "keys"),
    ...written.flatMap((node) => originsOf(scanner, [hintAt(node)], "values")),
  ]);
  const others = properties.filter((each) => !mapped.includes(each)).map(({ name }) => name);
  if (!named || named.members.some(({ name }) => others.includes(name))) return undefined;
  // A plain key beside them, as in `Record<Team | 9, number>`, is text in data already.
  const pairs = named.members.map((member, at) => [mapped[at]!, member] as const);
  const isPlain = ({ name, value }: ChoiceMember): boolean =>
    typeof value === "number" && name === String(value);
  const plain = named.members.filter(isPlain).map(({ value }) => value);
  return {
    names: new Map(pairs.filter(([, member]) => !isPlain(member))),
    oldValues: named.oldValues.filter((value) => !plain.includes(value)),
  };
}

/**
 * A union's tag is one choice. Where its variants' names do not go together, as beside a variant with
 * a plain number, this makes the members of constant objects plain literals again.
 */
export function settleTags(tags: { shape: Shape }[]): void {
  const choices = tags.flatMap(({ shape }) => (shape.shape === "choice" ? shape : []));
  const texts = choices.flatMap(({ members }) =>
    members.flatMap(({ name, was = [] }) => unique([name, ...was])),
  );
  const hasNames = ({ savedBy, members }: ChoiceShape): boolean =>
    savedBy === "name" || members.every(({ value }) => typeof value === "string");
  if (unique(texts).length === texts.length && choices.every(hasNames)) return;
  for (const tag of tags) {
    if (tag.shape.shape !== "choice" || !tag.shape.oldValues) continue;
    const members = tag.shape.members.map(({ value }) => ({ name: String(value), value }));
    tag.shape = { shape: "choice", savedBy: "value", members };
  }
}
