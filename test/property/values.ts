import type fc from "fast-check";
import { fillDependents } from "./dependents.js";
import { accepted, fieldsOf, named, type Property, type Schema, type Type } from "./description.js";
import { rolled, type Dice } from "./dice.js";
import { LEAVES, text, type Classes } from "./leaves.js";

export interface Graph {
  /** Every object with identity, and the object that holds it inline, if one does. */
  owners: Map<object, object | undefined>;
  /** The objects with identity that nothing owns, and then a struct. */
  roots: object[];
}

/** Past this depth, or this many objects, whatever may be empty is. */
const DEPTH = 5;
const OBJECTS = 6;

class GraphMaker {
  readonly owners = new Map<object, object | undefined>();
  readonly #classOf = new Map<object, string>();
  #owner: object | undefined;

  constructor(
    private readonly schema: Schema,
    private readonly classes: Classes,
    private readonly dice: Dice,
  ) {}

  run(): Graph {
    const { schema, dice } = this;
    const names = (struct: boolean) =>
      schema.classes.filter(({ kind }) => (kind === "struct") === struct).map(({ name }) => name);
    this.#create(names(false));
    const struct = this.#value({ is: "struct", names: names(true) }, 0) as object;
    // The map grows while it is walked.
    for (const [self, name] of this.#classOf) {
      this.#owner = self;
      this.#fill(self, name, dice.upTo(2));
    }
    const free = [...this.owners].filter(([, owner]) => !owner).map(([self]) => self);
    return { owners: this.owners, roots: [...free, struct] };
  }

  #create(names: string[], owner?: object): object {
    const name = this.dice.pick(accepted(this.schema, names));
    const self = new this.classes[name]!();
    this.#classOf.set(self, name);
    this.owners.set(self, owner);
    return self;
  }

  #fill(self: object, name: string, depth: number): object {
    const fields = fieldsOf(this.schema, name);
    fillDependents(this.dice, self, fields);
    for (const { key, type, form, inline } of fields.filter(({ dependent }) => !dependent)) {
      if ((form === "optional" || form === "required") && this.dice.oneIn(4)) continue;
      // The struct among the roots is filled first, when there is no owner yet.
      const full = inline && (!this.#owner || this.owners.size >= OBJECTS);
      Reflect.set(self, key, this.#value(type, full ? DEPTH : depth, inline));
    }
    return self;
  }

  #object(properties: Property[], depth: number, ...first: [string, unknown][]): object {
    const present = properties.filter(({ optional }) => !optional || this.dice.oneIn(2));
    const entries = present.map(({ key, type }) => [key, this.#value(type, depth + 1)]);
    return Object.fromEntries([...first, ...entries]);
  }

  #value(type: Type, depth: number, inline = false): unknown {
    const { schema, dice } = this;
    const inner = (of: Type) => this.#value(of, depth + 1, inline);
    const deep = depth >= DEPTH;
    const several = <Item>(make: () => Item) =>
      Array.from({ length: deep ? 0 : dice.upTo(3) }, make);
    // Keys first: a value that a repeated key replaced would leave its inline objects unowned.
    const entries = <Key>(key: () => Key, of: Type) =>
      [...new Set(several(key))].map((each) => [each, inner(of)] as const);
    switch (type.is) {
      case "leaf":
        return LEAVES[type.name].make(dice, this.classes);
      case "enum":
        return dice.pick(named(schema.enums, type.name).members).value;
      case "interface":
        return this.#object(named(schema.interfaces, type.name).properties, depth);
      case "literals":
        return dice.pick(type.members);
      case "orNull":
        return deep || dice.upTo(3) === 0 ? null : inner(type.of);
      case "orUndefined":
        return deep || dice.upTo(3) === 0 ? undefined : inner(type.of);
      case "list":
        return several(() => inner(type.of));
      case "set":
        return new Set(several(() => inner(type.of)));
      case "record":
        return Object.fromEntries(entries(() => text(dice), type.of));
      case "map":
        return new Map(entries(() => inner(type.key), type.of));
      case "oneOf":
        return inner(deep ? type.members[0]! : dice.pick(type.members));
      case "json": {
        const leaves = (["boolean", "number", "string"] as const).map((name): Type => ({
          is: "leaf",
          name,
        }));
        const members: Type[] = [...leaves, { is: "list", of: type }, { is: "record", of: type }];
        return this.#value({ is: "orNull", of: { is: "oneOf", members } }, depth - 2);
      }
      case "indexed": {
        const isOther = ([key]) => type.properties.every((each) => each.key !== key);
        const others = entries(() => text(dice), type.of).filter(isOther);
        return { ...this.#object(type.properties, depth), ...Object.fromEntries(others) };
      }
      case "tuple":
        if (type.rest !== undefined) {
          return type.items.flatMap((of, at) =>
            at === type.rest ? several(() => inner(of)) : [inner(of)],
          );
        }
        return type.items.slice(0, dice.oneIn(2) ? undefined : type.required).map(inner);
      case "object":
        return this.#object(type.properties, depth);
      case "union": {
        const { tag, properties } = dice.pick(type.variants);
        return this.#object(properties, depth, [type.tag, tag]);
      }
      case "struct": {
        const name = deep ? type.names[0]! : dice.pick(accepted(schema, type.names));
        return this.#fill(new this.classes[name]!(), name, depth + 1);
      }
      case "reference": {
        if (inline) return this.#create(type.names, this.#owner);
        const names = accepted(schema, type.names);
        const known = [...this.#classOf].filter(([, name]) => names.includes(name));
        const fresh = known.length === 0 || (this.owners.size < OBJECTS && dice.oneIn(3));
        return fresh ? this.#create(type.names) : dice.pick(known)[0];
      }
    }
  }
}

/** Object graphs with sharing and cycles. No value is held twice; a `Float32` is exact. */
export function graphs(schema: Schema, classes: Classes): fc.Arbitrary<Graph> {
  return rolled((dice) => new GraphMaker(schema, classes, dice).run());
}
