import type fc from "fast-check";
import { addDependents } from "./dependents.js";
import { fieldsOf, FLAGS } from "./description.js";
import type { ClassSpec, EnumSpec, FieldSpec, Property, Schema, Type } from "./description.js";
import { rolled, type Dice } from "./dice.js";
import { LEAVES, type LeafName } from "./leaves.js";
import { rollOneOf } from "./unions.js";

/** Names that mean something to JavaScript, to the saved format or to generated code. */
const FIELD_KEYS = [
  ["hp", "name", "next", "a b", "é", 'q"\\', "0", "12", "default", "length", "then"],
  ["$ref", "$type", "$id", "$$x", "$", "$number", "$undefined", "$versions"],
  ["toString", "valueOf", "hasOwnProperty", "toJSON", "fields", "self", "field", "binding"],
].flat();
const PROPERTY_KEYS = [...FIELD_KEYS, "constructor"];
const TYPE_NAMES = [
  ["Binding", "Codec", "Registry", "Rows", "Widgets", "fields", "self", "field", "parameter"],
  ["describe", "literals", "from", "to", "v", "w", "Default", "Class", "Index", "Symbol"],
].flat();
const MEMBERS = ["Red", "Blue", "a b", "toString", "constructor", "$ref", "default", "red"];
const LITERALS = ["on", "off", "", "a b", "$ref", "__proto__", "toString", 0, 1, -2.5, true];
const KINDS = [
  ["component", "material", "postProcess", "trigger", "actor", "playerExtension"],
  ["cameraRig", "renderMethod", "definition"],
].flat();
const FORMS = [
  ["public", "public", "private", "protected", "readonly"],
  ["accessor", "required", "optional"],
].flat() as FieldSpec["form"][];
const LEAF_NAMES = Object.keys(LEAVES) as LeafName[];
const KEY_LEAVES: LeafName[] = ["string", "number", "Int", "bigint", "boolean", "Vec2"];

/** What a type may name. */
interface Names {
  enums: string[];
  interfaces: string[];
  structs: string[];
  kinds: string[];
}

/** `now` names only earlier types, so values end. `later` is for what may be left empty. */
function rollType(dice: Dice, depth: number, now: Names, later: Names): Type {
  const inner = (names = now) => rollType(dice, depth - 1, names, later);
  const properties = (except?: string) => rollProperties(dice, inner, except);
  const classes = (names: string[]) => dice.some(names, dice.oneIn(4) ? 2 : 1);
  const leaf = (): Type => ({ is: "leaf", name: dice.pick(LEAF_NAMES) });
  const scalar = (): Type => ({ is: "leaf", name: dice.pick(KEY_LEAVES) });
  const keys: (() => Type)[] = [
    scalar,
    () => ({ is: "enum", name: dice.pick(now.enums) }),
    () => ({ is: "literals", members: dice.some(LITERALS, 1 + dice.upTo(3)) }),
    () => ({ is: "reference", names: classes(now.kinds) }),
  ];
  const flat = [leaf, leaf, ...keys];
  if (now.structs.length > 0) flat.push(() => ({ is: "struct", names: classes(now.structs) }));
  if (now.interfaces.length > 0) {
    flat.push(() => ({ is: "interface", name: dice.pick(now.interfaces) }));
  }
  if (depth === 0 || dice.oneIn(3)) return dice.pick(flat)();

  return dice.pick<() => Type>([
    ...(["orNull", "orUndefined", "list", "set", "record"] as const).map((is) => () => ({
      is,
      of: inner(later),
    })),
    () => ({ is: "map", key: dice.pick(keys)(), of: inner(later) }),
    () => {
      const items = Array.from({ length: 1 + dice.upTo(2) }, () => inner());
      return { is: "tuple", items, required: items.length - Number(dice.oneIn(3)) };
    },
    () => {
      const items = Array.from({ length: 1 + dice.upTo(2) }, () => inner());
      return { is: "tuple", items, required: items.length - 1, rest: dice.upTo(items.length - 1) };
    },
    ...[0, 1, 2].map(
      () => () => rollOneOf(dice, { flat: flat.slice(3), item: () => inner(later), properties }),
    ),
    () => ({ is: "json" }),
    () => ({ is: "indexed", properties: properties(), of: inner(later) }),
    () => ({ is: "object", properties: properties() }),
    () => {
      const tag = dice.pick(["kind", "kind", "$type", "a b", "constructor"]);
      const tags = dice.some(LITERALS, 2 + dice.upTo(1));
      const variants = tags.map((value) => ({ tag: value, properties: properties(tag) }));
      return { is: "union", tag, variants };
    },
  ])();
}

function rollProperties(dice: Dice, type: () => Type, except?: string): Property[] {
  const free = PROPERTY_KEYS.filter((key) => key !== except);
  const keys = dice.some(free, 1 + dice.upTo(2));
  return keys.map((key) => ({ key, type: type(), optional: dice.oneIn(3) }));
}

function rollEnum(dice: Dice, name: string): EnumSpec {
  const textual = dice.oneIn(2);
  const names = dice.some(MEMBERS, 2 + dice.upTo(2));
  return {
    name,
    members: names.map((member, at) => ({ name: member, value: textual ? `v${at}` : at * 2 })),
  };
}

function rollField(dice: Dice, key: string, now: Names, later: Names): FieldSpec {
  const form = dice.pick(FORMS);
  if (!dice.oneIn(10)) return { key, form, inline: false, type: rollType(dice, 3, now, later) };
  const of: Type = { is: "reference", names: [dice.pick(later.kinds)] };
  return { key, form, inline: true, type: { is: dice.pick(["orNull", "list"] as const), of } };
}

/** An `Int`, in any of the containers that pass the option `flags` on. */
function rollMasks(dice: Dice): Type {
  if (dice.oneIn(2)) return { is: "leaf", name: "Int" };
  return { is: dice.pick(["orNull", "list", "set", "record"] as const), of: rollMasks(dice) };
}

/** Schemas of `size` classes, of which the first is a struct and the second has a kind. */
export function schemas(size: number): fc.Arbitrary<Schema> {
  return rolled((dice) => {
    const awkward = dice.some(TYPE_NAMES, TYPE_NAMES.length);
    const names = (prefix: string, length: number) =>
      Array.from({ length }, (_, at) => (dice.oneIn(2) && awkward.pop()) || `${prefix}${at}`);
    const classes = names("Thing", size).map((name, at): ClassSpec => {
      const struct = at === 0 || (at > 1 && dice.oneIn(2));
      return { name, kind: struct ? "struct" : dice.pick(KINDS), fields: [] };
    });
    const later: Names = {
      enums: names("Mode", 3),
      interfaces: names("Shape", 4),
      structs: classes.filter(({ kind }) => kind === "struct").map(({ name }) => name),
      kinds: classes.filter(({ kind }) => kind !== "struct").map(({ name }) => name),
    };
    const now: Names = { ...later, interfaces: [], structs: [] };
    const enums = later.enums.map((name) => rollEnum(dice, name));
    const schema: Schema = { enums, interfaces: [], classes };

    for (const [at, spec] of classes.entries()) {
      const name = later.interfaces[at - 1];
      if (name) {
        const properties = rollProperties(dice, () => rollType(dice, 2, now, later));
        schema.interfaces.push({ name, properties });
        now.interfaces.push(name);
      }
      if (at > 1 && dice.oneIn(2)) {
        const base = dice.pick(classes.slice(0, at));
        const isStruct = spec.kind === "struct";
        if (isStruct === (base.kind === "struct")) {
          Object.assign(spec, { base: base.name, kind: base.kind });
        }
      }
      const taken = fieldsOf(schema, spec.name).map(({ key }) => key);
      const free = FIELD_KEYS.filter((key) => !taken.includes(key));
      const count = spec.base && dice.oneIn(3) ? 0 : 1 + dice.upTo(4);
      spec.fields = dice.some(free, count).map((key) => rollField(dice, key, now, later));
      if (spec.kind === "struct") now.structs.push(spec.name);
    }
    for (const spec of classes) if (dice.oneIn(3)) addDependents(dice, schema, spec);
    for (const spec of enums.slice(1)) spec.isObject = true;
    for (const [at, flags] of (Object.keys(FLAGS) as (keyof typeof FLAGS)[]).entries()) {
      const field = { key: `mask${at}`, form: dice.pick(FORMS), inline: false, flags };
      dice.pick(classes).fields.push({ ...field, type: rollMasks(dice) });
    }
    return schema;
  });
}
