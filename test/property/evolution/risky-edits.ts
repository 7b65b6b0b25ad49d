import { lineage, type ClassSpec, type Type } from "../description.js";
import {
  anyType,
  become,
  classes,
  fields,
  members,
  ofOne,
  propertyLists,
  redirect,
  remove,
  renames,
  types,
  type Edit,
} from "./edit.js";
import { stem, type Family } from "./family.js";

const several = <Item>(lists: Item[][]) => lists.filter((list) => list.length > 1);
const takeOne = <Item>(list: Item[], { dice }: Family) => remove(list, dice.pick(list));
const peers = (spec: ClassSpec, family: Family) =>
  classes(family).filter(
    (other) => other !== spec && (other.kind === "struct") === (spec.kind === "struct"),
  );

/** Classes that can go: nothing extends them, and another can stand where they were named. */
const spare = (family: Family) =>
  classes(family).filter(
    (spec) =>
      peers(spec, family).length > 0 && classes(family).every(({ base }) => base !== spec.name),
  );

function removeClass(spec: ClassSpec, family: Family): ClassSpec {
  const heir = family.dice.pick(peers(spec, family));
  redirect(family, remove(classes(family), spec).name, heir.name);
  return heir;
}

function absorb(heir: { was?: string[] }, name: string, { was = [] }: { was?: string[] }): void {
  heir.was = [...(heir.was ?? []), name, ...was];
}

/** Edits that may or may not lose data. The check has to tell. */
export const RISKY_EDITS: Record<string, Edit> = {
  ...renames(false),
  "remove a field": ofOne(fields, ({ owner, field }) => remove(owner.fields, field)),
  "remove a property": ofOne((family) => several(propertyLists(family)), takeOne),
  "remove a member": ofOne((family) => several(members(family)), takeOne),
  "remove a literal": ofOne(
    (family) => several(types("literals")(family).map((type) => type.members)),
    takeOne,
  ),
  "remove a variant": ofOne(
    (family) => several(types("union")(family).map((type) => type.variants)),
    takeOne,
  ),
  "remove a class": ofOne(spare, removeClass),
  "rename a literal": ofOne(
    types("literals"),
    (type, family) => (type.members[0] = family.literal()),
  ),
  "rename a variant": ofOne(
    types("union"),
    (type, family) => (type.variants[0]!.tag = family.literal()),
  ),
  "retire only a field's last name": ofOne(
    (family) => fields(family).filter(({ field }) => field.was),
    ({ owner, field }, _, { dropped }) => {
      owner.retired = [...(owner.retired ?? []), remove(owner.fields, field).key];
      dropped.push(stem(field.key));
    },
  ),
  "retire a class": ofOne(spare, (spec, family, { dropped }) => {
    removeClass(spec, family);
    family.schema.retired!.push(spec.name, ...(family.dice.oneIn(2) ? (spec.was ?? []) : []));
    dropped.push(stem(spec.name));
  }),
  "merge two classes": ofOne(spare, (spec, family, { merged }) => {
    const heir = removeClass(spec, family);
    absorb(heir, spec.name, spec);
    if (heir.name === spec.base) heir.fields.push(...spec.fields);
    redirect(family, spec.name, heir.name);
    merged.push([stem(spec.name), stem(heir.name)]);
  }),
  "merge two members": ofOne(
    (family) => several(members(family)),
    (list, family, { merged }) => {
      const gone = takeOne(list, family);
      absorb(list[0]!, gone.name, gone);
      merged.push([gone.value, list[0]!.value]);
    },
  ),
  "merge two fields or properties": ofOne(
    (family) =>
      several<{ key: string; type: Type; was?: string[] }>([
        ...classes(family).map((spec) => spec.fields),
        ...propertyLists(family),
      ]),
    (list, family) => {
      const gone = takeOne(list, family);
      absorb(list[0]!, gone.key, gone);
    },
  ),
  "forget a was": ofOne(
    (family) =>
      [
        ...classes(family),
        ...fields(family).map(({ field }) => field),
        ...members(family).flat(),
        ...propertyLists(family).flat(),
      ].filter(({ was }) => was),
    (item) => delete item.was,
  ),
  "forget what was retired": ofOne(
    (family) => [family.schema, ...classes(family)].filter(({ retired }) => retired?.length),
    (holder) => holder.retired!.pop(),
  ),
  "retype a leaf": ofOne(types("leaf", "literals"), (type, family) => become(type, family.leaf())),
  retype: ofOne(anyType, (type, family) => {
    const { interfaces } = family.schema;
    const other = family.type(1);
    // An interface that had to contain itself would have no values.
    if (interfaces.some(({ name }) => JSON.stringify(other).includes(`"${name}"`))) return false;
    return become(type, other);
  }),
  unwrap: ofOne(types("orNull", "orUndefined"), (type) => become(type, type.of)),
  "change a container": ofOne(types("list", "set", "record", "map"), (type, { dice }) => {
    const is = dice.pick(["list", "set", "record", "map"] as const);
    become(
      type,
      is === "map" ? { is, key: { is: "leaf", name: "string" }, of: type.of } : { is, of: type.of },
    );
  }),
  "make a tuple a list": ofOne(types("tuple"), (type) =>
    become(type, { is: "list", of: type.items.at(-1)! }),
  ),
  "resize a tuple": ofOne(types("tuple"), (type, { dice }) => {
    type.items.length = 1 + dice.upTo(type.items.length - 1);
    type.required = dice.upTo(type.items.length);
  }),
  "toggle a property's ?": ofOne(
    (family) => propertyLists(family).flat(),
    (property) => (property.optional = !property.optional) || "changed",
  ),
  "require a field": ofOne(
    fields,
    ({ field }, { dice }) => (field.form = dice.pick(["public", "required"] as const)),
  ),
  "name other classes": ofOne(types("struct", "reference"), (type, family) => {
    type.names = [family.dice.pick(family.classNames(type.is === "struct"))];
  }),
  "leave the base": ofOne(
    (family) => classes(family).filter(({ base }) => base),
    (spec) => delete spec.base,
  ),
  "take a base": ofOne(classes, (spec, family) => {
    const all = classes(family);
    const base = peers(spec, family).find((other) => all.indexOf(other) < all.indexOf(spec));
    return base !== undefined && (spec.base = base.name);
  }),
  "extract a base": ofOne(classes, (spec, family) => {
    const base = {
      name: family.typeName(),
      kind: spec.kind,
      base: spec.base,
      fields: spec.fields.splice(0, 1),
    };
    classes(family).splice(classes(family).indexOf(spec), 0, base);
    spec.base = base.name;
  }),
  "move a field up or down": ofOne(
    (family) => classes(family).filter(({ base }) => base),
    (spec, family) => {
      const [from, to] = family.dice.some([spec, lineage(family.schema, spec.name).at(-2)!], 2);
      return from!.fields.length > 0 && to!.fields.push(from!.fields.pop()!);
    },
  ),
  "make the structs objects with identity": (family) => {
    for (const type of types("struct")(family)) Object.assign(type as Type, { is: "reference" });
    for (const spec of classes(family)) if (spec.kind === "struct") spec.kind = "definition";
    classes(family).push({ name: family.typeName(), kind: "struct", fields: [] });
  },
};
