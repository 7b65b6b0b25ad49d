import type { ClassSpec, FieldSpec, Property, Schema, Type } from "../description.js";
import type { Dice } from "../dice.js";
import { LEAVES, type LeafName } from "../leaves.js";

const ALL_LEAVES = Object.keys(LEAVES) as LeafName[];
const SCALARS: LeafName[] = ["Int", "Int", "Float32", "number", "string", "boolean", "bigint"];
const FORMS: FieldSpec["form"][] = ["public", "public", "private", "optional", "required"];

/** A rename adds `_r`, so what a name stands for can be told without reading any `was`. */
export const stem = (name: string) => name.replace(/(_r)+$/, "");

/** A few types that name only each other, and random parts for them. No name is given out twice. */
export class Family {
  readonly schema: Schema = { enums: [], interfaces: [], classes: [], retired: [] };
  #count = 0;

  constructor(
    readonly dice: Dice,
    readonly prefix: string,
  ) {
    const { enums, interfaces, classes } = this.schema;
    enums.push({ name: this.typeName(), members: [this.member(), this.member(), this.member()] });
    for (const kind of ["struct", "struct", "component", "component"]) {
      const last = classes.at(-1);
      const base = last?.kind === kind && dice.oneIn(2) ? { base: last.name } : {};
      classes.push({ name: this.typeName(), kind, ...base, fields: [] });
    }
    // After the classes, since a property may refer to them.
    interfaces.push({ name: this.typeName(), properties: this.properties(1) });
    for (const spec of classes) spec.fields.push(this.field(spec), this.field(spec));
  }

  typeName(): string {
    return `${this.prefix}${this.#count++}`;
  }

  /** Some start with `$`, which the format escapes. */
  key(): string {
    return `${this.dice.oneIn(6) ? "$" : ""}k${this.#count++}`;
  }

  literal(): string | number {
    return this.dice.oneIn(4) ? this.#count++ : `l${this.#count++}`;
  }

  member(): { name: string; value: number } {
    return { name: `M${this.#count}`, value: this.#count++ };
  }

  leaf(): Type {
    return { is: "leaf", name: this.dice.pick(this.dice.oneIn(3) ? ALL_LEAVES : SCALARS) };
  }

  classNames(struct: boolean): string[] {
    const all = this.schema.classes.filter(({ kind }) => (kind === "struct") === struct);
    return all.map(({ name }) => name);
  }

  field(owner: ClassSpec): FieldSpec {
    // A struct holds only earlier structs, and those in a list, so that making one comes to an end.
    const isStruct = owner.kind === "struct";
    const [first] = this.classNames(true);
    const type: Type =
      isStruct && first !== owner.name && this.dice.oneIn(5)
        ? { is: "list", of: { is: "struct", names: [first!] } }
        : this.type(2, !isStruct);
    return { key: this.key(), type, form: this.dice.pick(FORMS), inline: false };
  }

  properties(depth: number, structs = false): Property[] {
    return Array.from({ length: 2 }, () => ({
      key: this.key(),
      type: this.type(depth, structs),
      optional: this.dice.oneIn(4),
    }));
  }

  type(depth: number, structs = false): Type {
    const { dice, schema } = this;
    const inner = () => this.type(depth - 1, structs);
    const classes = (struct: boolean) => dice.some(this.classNames(struct), 1 + dice.upTo(1));
    const choice = (): Type => ({ is: "enum", name: schema.enums[0]!.name });
    const keys: (() => Type)[] = [
      choice,
      () => ({ is: "leaf", name: dice.pick(SCALARS) }),
      () => ({ is: "literals", members: [this.literal(), this.literal()] }),
      () => ({ is: "reference", names: classes(false) }),
    ];
    const flat = [...keys, () => this.leaf()];
    if (structs)
      flat.push(...[1, 2].map(() => (): Type => ({ is: "struct", names: classes(true) })));
    for (const { name } of schema.interfaces) flat.push(() => ({ is: "interface", name }));
    if (depth === 0 || dice.oneIn(3)) return dice.pick(flat)();
    return dice.pick<() => Type>([
      ...(["orNull", "orUndefined", "list", "set", "record"] as const).map((is) => () => ({
        is,
        of: inner(),
      })),
      () => ({ is: "map", key: dice.pick([choice, ...keys])(), of: inner() }),
      () => ({ is: "tuple", items: [inner(), inner()], required: 1 + dice.upTo(1) }),
      () => ({ is: "object", properties: this.properties(depth - 1, structs) }),
      () => {
        const variant = () => ({ tag: this.literal(), properties: this.properties(0, structs) });
        return { is: "union", tag: "kind", variants: [variant(), variant()] };
      },
    ])();
  }
}
