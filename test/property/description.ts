import type { LeafName } from "./leaves.js";

/** A game's types as plain data, which a test may copy with `structuredClone` and edit. */
export interface Schema {
  enums: EnumSpec[];
  interfaces: InterfaceSpec[];
  /** Bases come before their subclasses. */
  classes: ClassSpec[];
  /** For the configuration: the ids of removed classes. */
  retired?: string[];
}

export type Literal = string | number | boolean;

export type Type =
  | { is: "leaf"; name: LeafName }
  | { is: "enum" | "interface"; name: string }
  | { is: "literals"; members: Literal[] }
  | { is: "orNull" | "orUndefined" | "list" | "set" | "record"; of: Type }
  | { is: "map"; key: Type; of: Type }
  | { is: "tuple"; items: Type[]; required: number; rest?: number }
  /** No value is of two of its members. */
  | { is: "oneOf"; members: Type[] }
  | { is: "json" }
  | { is: "indexed"; properties: Property[]; of: Type }
  | { is: "object"; properties: Property[] }
  | { is: "union"; tag: string; variants: { tag: Literal; properties: Property[] }[] }
  /** Where a value is compulsory, making one of the first class must come to an end. */
  | { is: "struct" | "reference"; names: string[] };

export interface Property {
  key: string;
  type: Type;
  optional: boolean;
  /** It tells its object from the other members of a union. */
  isDistinct?: true;
  was?: string[];
}

export interface EnumSpec {
  name: string;
  /** It is written as a constant object. */
  isObject?: boolean;
  members: { name: string; value: string | number; was?: string[] }[];
}

export interface InterfaceSpec {
  name: string;
  properties: Property[];
}

export interface FieldSpec {
  key: string;
  type: Type;
  /** A field whose type has no default, such as a reference, is written as a required one. */
  form: "public" | "private" | "protected" | "readonly" | "accessor" | "required" | "optional";
  inline: boolean;
  /** Its `Int`s are masks of these members. */
  flags?: keyof typeof FLAGS;
  was?: string[];
  dependent?: Dependent;
}

/** A whole number in a chain, in which none exceeds the one above it. */
export interface Dependent {
  /** A field's value is at most that of any with a higher rank. */
  rank: number;
  /** What its setter does to a value beyond that of the field `above`. */
  beyond: "clamps" | "throws";
  above: string | undefined;
  /** The field that its setter resets. */
  resets: string | undefined;
  /** Whether the setter reaches those in a way that the generator cannot follow. */
  isHidden: boolean;
}

/** Objects of bits, in source: with a gap and members of several bits, and with either form of the sign bit. */
export const FLAGS = {
  LowBits: "{ None: 0, A: 1, B: 1 << 1, toString: 8, Both: 3, Wide: 0xf0 }",
  SignedBits: "{ A: 1, Top: 1 << 31, All: ~0 }",
  HighBits: "{ Top: 0x80000000, Far: 2 ** 40 }",
};

export interface ClassSpec {
  name: string;
  /** `struct`, or the marker of a kind. */
  kind: string;
  base?: string;
  fields: FieldSpec[];
  was?: string[];
  retired?: string[];
  /** The bodies of the migrations, from that to version 2 on. */
  steps?: string[];
}

export function named<Spec extends { name: string }>(specs: Spec[], name: string): Spec {
  return specs.find((spec) => spec.name === name)!;
}

/** A class and its bases, base first. */
export function lineage(schema: Schema, name: string): ClassSpec[] {
  const spec = named(schema.classes, name);
  return [...(spec.base ? lineage(schema, spec.base) : []), spec];
}

export function fieldsOf(schema: Schema, name: string): FieldSpec[] {
  return lineage(schema, name).flatMap((spec) => spec.fields);
}

/** The classes whose objects a field of these classes takes. */
export function accepted(schema: Schema, names: string[]): string[] {
  return schema.classes
    .map(({ name }) => name)
    .filter((name) => lineage(schema, name).some((spec) => names.includes(spec.name)));
}

/** Every type that the schema spells out, nested ones too. */
export function allTypes(schema: Schema): Type[] {
  const members = [
    ...schema.interfaces.flatMap((spec) => spec.properties),
    ...schema.classes.flatMap((spec) => spec.fields),
  ];
  const types = members.map(({ type }) => type);
  for (const type of types) {
    if ("of" in type) types.push(type.of);
    if (type.is === "map") types.push(type.key);
    if (type.is === "tuple") types.push(...type.items);
    if (type.is === "oneOf") types.push(...type.members);
    const holders = type.is === "union" ? type.variants : "properties" in type ? [type] : [];
    for (const { properties } of holders) types.push(...properties.map((each) => each.type));
  }
  return types;
}
