import type { FieldSpec, Type } from "../description.js";
import type { LeafName } from "../leaves.js";
import {
  anyType,
  become,
  classes,
  fields,
  members,
  ofOne,
  propertyLists,
  remove,
  renames,
  types,
  type Edit,
} from "./edit.js";
import { stem } from "./family.js";

const WIDER: Partial<Record<LeafName, LeafName[]>> = {
  Int: ["number", "bigint"],
  Float32: ["number"],
  Int8Array: ["Int16Array", "Float32Array"],
  Uint8Array: ["Uint32Array"],
  Uint16Array: ["Int32Array"],
  Int32Array: ["Float64Array"],
  Float32Array: ["Float64Array"],
};

const namesOf = ({ key, was = [] }: FieldSpec) => [key, ...was];
const access = (key: string) => `fields[${JSON.stringify(key.replace(/^\$/, "$$$$"))}]`;

/** Edits that the check must let through, alone or together. */
export const SAFE_EDITS: Record<string, Edit> = {
  ...renames(true),
  "add a field": ofOne(classes, (spec, family) => spec.fields.unshift(family.field(spec))),
  "add a member": ofOne(members, (list, family) => list.unshift(family.member())),
  "add a literal": ofOne(types("literals"), (type, family) =>
    type.members.unshift(family.literal()),
  ),
  "add a property": ofOne(propertyLists, (list, family, { added }) => {
    list.unshift({ key: family.key(), type: family.leaf(), optional: family.dice.oneIn(2) });
    added.push(list[0]!.key);
  }),
  "add a variant": ofOne(types("union"), ({ variants }, family) => {
    const properties = [{ key: family.key(), type: family.leaf(), optional: false }];
    variants.unshift({ tag: family.literal(), properties });
  }),
  "add a subclass": ofOne(classes, ({ name, kind }, family) =>
    family.schema.classes.push({ name: family.typeName(), kind, base: name, fields: [] }),
  ),
  "add an optional item": ofOne(types("tuple"), ({ items }, family) => items.push(family.leaf())),
  reorder(family) {
    const variants = types("union")(family).map((union) => union.variants);
    const own = classes(family).map((spec) => spec.fields);
    for (const list of [...own, ...members(family), ...propertyLists(family), ...variants])
      list.reverse();
  },
  "widen a number": ofOne(
    (family) => types("leaf")(family).filter(({ name }) => name in WIDER),
    (type, { dice }) => (type.name = dice.pick(WIDER[type.name]!)),
  ),
  "allow null or undefined": ofOne(
    (family) =>
      anyType(family).filter((type) => !types("map")(family).some(({ key }) => key === type)),
    (type, { dice }) =>
      become(type, { is: dice.pick(["orNull", "orUndefined"] as const), of: { ...type } }),
  ),
  "make a field optional": ofOne(fields, ({ field }) => (field.form = "optional")),
  "make a set a list": ofOne(types("set"), (type) => Object.assign(type as Type, { is: "list" })),
  "take one more class": ofOne(types("reference"), (type, family) => {
    type.names = [...new Set([...type.names, family.dice.pick(family.classNames(false))])];
  }),
  "change the kind": (family) => {
    for (const spec of classes(family)) if (spec.kind !== "struct") spec.kind = "actor";
  },
  "retire a field": ofOne(fields, ({ owner, field }, _, { dropped }) => {
    owner.retired = [...(owner.retired ?? []), ...namesOf(remove(owner.fields, field))];
    dropped.push(stem(field.key));
  }),
};

/**
 * A new version answers for all of its class's fields, and nothing can check that its step does.
 * So these are made only beside safe edits.
 */
export const MIGRATIONS: Record<string, Edit> = {
  "retype a field by migration": ofOne(fields, ({ owner, field }, _, { wrapped }) => {
    const value = access(field.key);
    owner.steps = [...(owner.steps ?? []), `if (${value} !== undefined) ${value} = [${value}];`];
    Object.assign(field, { type: { is: "list", of: field.type }, form: "optional" });
    wrapped.push(stem(field.key));
  }),
  "remove a field by migration": ofOne(fields, ({ owner, field }, _, { dropped }) => {
    const deletions = namesOf(remove(owner.fields, field)).map((key) => `delete ${access(key)};`);
    owner.steps = [...(owner.steps ?? []), deletions.join(" ")];
    dropped.push(stem(field.key));
  }),
};
