import { allTypes, type Property, type Type } from "../description.js";
import type { Family } from "./family.js";

/** What the author of some edits meant to happen to saved values. All names are stems. */
export interface Intent {
  /** Fields and classes whose values are to go. */
  dropped: string[];
  /** Fields whose value a migration puts into a list, once for each time that they are named. */
  wrapped: string[];
  /** Properties that old values lack. */
  added: string[];
  /** Classes, and values of enum members, that become another. */
  merged: [from: string | number, into: string | number][];
}

/** Changes a family in place, or gives `false` if it has nothing to change in that way. */
export type Edit = (family: Family, intent: Intent) => unknown;

/** An edit of one of the candidates. */
export function ofOne<Item>(
  candidates: (family: Family) => Item[],
  change: (item: Item, family: Family, intent: Intent) => unknown,
): Edit {
  return (family, intent) => {
    const items = candidates(family);
    return items.length > 0 && change(family.dice.pick(items), family, intent);
  };
}

/** The types of these forms, at any depth. */
export function types<Form extends Type["is"]>(...forms: Form[]) {
  return ({ schema }: Family) =>
    allTypes(schema).filter(({ is }) => forms.includes(is as Form)) as (Type & { is: Form })[];
}

export const anyType = ({ schema }: Family) => allTypes(schema);
export const classes = ({ schema }: Family) => schema.classes;
export const members = ({ schema }: Family) => schema.enums.map((spec) => spec.members);

export const fields = ({ schema }: Family) =>
  schema.classes.flatMap((owner) => owner.fields.map((field) => ({ owner, field })));

export function propertyLists(family: Family): Property[][] {
  const variants = types("union")(family).flatMap((union) => union.variants);
  const holders = [...family.schema.interfaces, ...types("object")(family), ...variants];
  return holders.map(({ properties }) => properties);
}

export function become(type: Type, other: Type): void {
  for (const key of Object.keys(type)) Reflect.deleteProperty(type, key);
  Object.assign(type, other);
}

export function remove<Item>(items: Item[], item: Item): Item {
  return items.splice(items.indexOf(item), 1)[0]!;
}

export function rename(item: { was?: string[] }, label: "key" | "name", declared: boolean): string {
  const old = Reflect.get(item, label) as string;
  if (declared) item.was = [...(item.was ?? []), old];
  Reflect.set(item, label, `${old}_r`);
  return old;
}

/** Makes all that names the class `old` name `heir`. */
export function redirect(family: Family, old: string, heir: string): void {
  for (const spec of family.schema.classes) if (spec.base === old) spec.base = heir;
  for (const type of types("struct", "reference")(family))
    type.names = [...new Set(type.names.map((name) => (name === old ? heir : name)))];
}

/** The renames, with their `was` or without. */
export function renames(declared: boolean): Record<string, Edit> {
  const how = declared ? "with was" : "without was";
  return {
    [`rename a field ${how}`]: ofOne(fields, ({ field }) => rename(field, "key", declared)),
    [`rename a property ${how}`]: ofOne(
      (family) => propertyLists(family).flat(),
      (property) => rename(property, "key", declared),
    ),
    [`rename a member ${how}`]: ofOne(
      (family) => members(family).flat(),
      (member) => rename(member, "name", declared),
    ),
    [`rename a class ${how}`]: ofOne(classes, (spec, family) =>
      redirect(family, rename(spec, "name", declared), spec.name),
    ),
  };
}
