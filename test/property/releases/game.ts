import type { Dice } from "../dice.js";
import { fieldsOf, Instance, instancesIn, isA } from "./model.js";
import type { Choice, Field, Holder, Member, Type, Value } from "./model.js";

/** One game as it goes from release to release, with all that its players have saved. */
export class Game {
  /** In the order of their declarations: each names only earlier ones. */
  readonly holders: Holder[] = [];
  /** The ids of removed classes. */
  readonly retired: string[] = [];
  readonly cvars: Holder;
  /** The name of the game's module. */
  module: string;
  /** The objects of each save, as they should load today. */
  readonly saves: Instance[][] = [];
  /** The kinds of edit so far. */
  readonly made = new Set<string>();
  /** Whether the class gets another step in this release. No default stands in between the two. */
  stepFollows = false;
  #count = 0;

  constructor(
    readonly dice: Dice,
    readonly prefix: string,
  ) {
    const isShipped = dice.oneIn(3);
    this.declare("struct", { isShipped });
    this.declare("struct", { isShipped });
    const base = this.declare("component", { isAbstract: true, isShipped });
    this.declare("component", { base });
    this.declare("component");
    this.cvars = this.declare("cvars");
    this.holders.pop();
    this.module = this.name(prefix);
  }

  get classes(): Holder[] {
    return this.holders.filter(({ kind }) => kind !== "interface");
  }

  get onEntities(): Holder[] {
    return this.holders.filter(
      ({ kind, isAbstract }) => /component|actor/.test(kind) && !isAbstract,
    );
  }

  /** No name is given out twice. */
  name(start: string): string {
    return `${start}${this.#count++}`;
  }

  instancesOf(holder: Holder): Instance[] {
    return instancesIn(this.saves).filter((instance) => isA(instance.holder, holder));
  }

  /** A new class or interface with two fields, declared last or just before `next`. */
  declare(kind: Holder["kind"], rest: Partial<Holder> = {}, next?: Holder): Holder {
    const name = this.name(this.prefix);
    const holder: Holder = { kind, name, was: [], fields: [], retired: [], steps: [], ...rest };
    holder.isTyped = this.dice.oneIn(2);
    holder.isShipped ??= next?.isShipped;
    this.holders.splice(next ? this.holders.indexOf(next) : Infinity, 0, holder);
    if (!rest.fields) holder.fields.push(this.field(holder), this.field(holder));
    return holder;
  }

  member(): Member {
    const name = this.name("M");
    return { name, was: [], value: name.toLowerCase() };
  }

  field(owner: Holder, type = this.type(owner, owner.kind === "interface" ? 0 : 2)): Field {
    return {
      name: this.name(owner.kind === "cvars" ? this.prefix.toLowerCase() : "f"),
      was: [],
      type,
      initial: this.value(type, true),
    };
  }

  valueType(): Type {
    return { is: "value", name: this.name(this.prefix), id: this.name(this.prefix) };
  }

  type(owner: Holder, depth: number): Type {
    const earlier = this.holders.slice(0, this.holders.indexOf(owner));
    const structs = earlier.filter(({ kind, isAbstract }) => kind === "struct" && !isAbstract);
    const choice = (is: Choice["is"]): Choice => ({
      is,
      name: this.name(this.prefix),
      members: [this.member(), this.member(), this.member()],
    });
    const forms: (() => Type)[] = [
      () => ({ is: this.dice.pick(["Int", "number"] as const) }),
      () => ({ is: this.dice.pick(["Int", "string", "boolean"] as const) }),
      () => choice(this.dice.pick(["enum", "enum", "literals"] as const)),
    ];
    if (owner.kind === "cvars") return this.dice.pick(forms)();
    forms.push(...structs.map((holder) => (): Type => ({ is: "holder", holder })));
    if (this.dice.oneIn(2)) forms.push(() => this.valueType());
    const inner = () => this.type(owner, depth - 1);
    const containers: (() => Type)[] = [
      () => ({
        is: "list",
        form: this.dice.pick(["array", "array", "pair", "record"]),
        of: inner(),
      }),
      () => ({ is: "orNone", none: this.dice.pick([null, undefined]), of: this.type(owner, 0) }),
      () => ({ is: "map", key: choice("enum"), of: inner() }),
      () => ({ is: "holder", holder: this.declare("interface", {}, owner) }),
    ];
    return this.dice.pick(depth > 0 && this.dice.oneIn(2) ? containers : forms)();
  }

  /** A random value. That of an initializer has only empty maps, and structs as `new` makes them. */
  value(type: Type, isInitial = false): Value {
    const { dice } = this;
    if (type.is === "orNone") return dice.oneIn(3) ? null : this.value(type.of, isInitial);
    if (type.is === "list") {
      const length = type.form === "pair" ? 2 : dice.upTo(2);
      return Array.from({ length }, () => this.value(type.of, isInitial));
    }
    if (type.is === "map") {
      const keys = dice.some(type.key.members, isInitial ? 0 : dice.upTo(3));
      return new Map(keys.map((key) => [key, this.value(type.of)]));
    }
    if (type.is === "holder") {
      const instance = new Instance(type.holder);
      for (const field of isInitial && type.holder.kind === "struct" ? [] : fieldsOf(type.holder))
        instance.values.set(field, this.value(field.type, isInitial));
      return instance;
    }
    if ("members" in type) return dice.pick(type.members);
    if (type.is === "string") return "x".repeat(dice.upTo(9));
    return type.is === "boolean" ? dice.oneIn(2) : dice.upTo(99);
  }
}
