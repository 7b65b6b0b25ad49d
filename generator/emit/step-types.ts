// The types of a class's migration steps, from the lock's records of their days.
import { is, isFlags, membersOf, type LockedFields, type LockedStep } from "../lock/lock.js";
import type { LockedType, Snapshot } from "../lock/lock.js";
import { savedMembers } from "../lock/saved-members.js";
import { STORED_FORMS } from "../lock/stored-forms.js";
import { memo, unique } from "../scan/collections.js";
import { escapeKey } from "../text.js";
import { localId } from "./names.js";
import { CODEGEN, type Scope } from "./scope.js";
import { literal, propertyName } from "./syntax.js";

const SCALARS = { Int: "number", Float32: "number", Date: "string", untyped: "unknown" } as Record<
  string,
  string
>;

/** The types that a snapshot's fields can name, and the version that those get in their names. */
interface Day extends Pick<Snapshot, "objects" | "structs"> {
  suffix: string;
}

class StepTypes {
  /** By name, the object types and structs that the steps meet. */
  readonly aliases = new Map<string, string>();
  readonly #names = new Map<string, string>();

  constructor(private readonly scope: Scope) {}

  /** Fields as a step sees them. A property of an object type is left out where it is `undefined`. */
  fields(fields: LockedFields, day: Day, first: string[] = [], isPlain = false): string {
    const members = Object.entries(fields).map(([key, { type, added, required }]) => {
      const mayLack = added || (isPlain && is(type, "optional"));
      const unset = required && !is(type, "optional") ? " | undefined" : "";
      const name = propertyName(escapeKey(key));
      return `${name}${mayLack ? "?" : ""}: ${this.#type(type, day)}${unset}`;
    });
    return `{ ${[...first, ...members].join("; ")} }`;
  }

  /** Days on which a type and all that it can hold are the same share one name for it. */
  #alias(name: string, day: Day, make: () => string, type?: LockedType): string {
    const key = JSON.stringify([name, day.objects, day.structs, type]);
    return memo(this.#names, key, () => {
      const alias = this.scope.declare(name + day.suffix);
      this.#names.set(key, alias);
      this.aliases.set(alias, make());
      return alias;
    });
  }

  #structs(ids: string[], { structs = {}, suffix }: Day): string[] {
    return Object.entries(structs).flatMap(
      ([id, { abstract, was = [], bases = [], ...struct }]) => {
        if (abstract || ![id, ...was, ...bases].some((each) => ids.includes(each))) return [];
        const day = { objects: struct.objects ?? {}, structs, suffix };
        const make = (): string => this.fields(struct.fields, day, [`$type: ${literal(id)}`]);
        return this.#alias(localId(id), day, make);
      },
    );
  }

  #type(type: LockedType, day: Day): string {
    const of = (inner: LockedType): string => this.#type(inner, day);
    const listOf = (item: string): string => (item.includes(" | ") ? `(${item})[]` : `${item}[]`);
    const plain = (name: string): string =>
      this.#alias(localId(name), day, () => this.fields(day.objects![name]!, day, [], true));

    if (typeof type === "string") return SCALARS[type] ?? type;
    if (is(type, "asset")) return "string";
    if (is(type, "optional")) return `${of(type.optional)} | undefined`;
    if (is(type, "nullable")) return `${of(type.nullable)} | null`;
    if (isFlags(type)) return listOf(`${of(type.set)} | \`\${"" | "-"}0x\${string}\``);
    if (is(type, "list") || is(type, "set"))
      return listOf(of(is(type, "set") ? type.set : type.list));
    if (is(type, "typedArray")) return type.typedArray.startsWith("Big") ? "bigint[]" : "number[]";
    if (is(type, "tuple")) {
      const { tuple, required = tuple.length, rest = Infinity } = type;
      const itemAt = (item: string, at: number): string =>
        at === rest ? `...${listOf(item)}` : at < required || at > rest ? item : `(${item})?`;
      return `[${tuple.map((item, at) => itemAt(of(item), at)).join(", ")}]`;
    }
    if (is(type, "oneOf")) {
      const spell = (): string =>
        unique(
          savedMembers(type, day.objects).flatMap(({ type: member, tag }) => [
            of(member),
            ...(tag === undefined ? [] : [`{ $as: ${literal(tag)}; value: ${of(member)} }`]),
          ]),
        ).join(" | ") || "never";
      return type.name === undefined ? spell() : this.#alias(type.name, day, spell, type);
    }
    if (is(type, "indexed")) return `(${plain(type.members)} & ${of({ record: type.indexed })})`;
    if (is(type, "map")) return `[${type.map.map(of).join(", ")}][]`;
    if (is(type, "record")) return `{ [key: string]: ${of(type.record[1])} }`;
    if (is(type, "object")) return plain(type.object);
    if (is(type, "union")) return type.union.map(plain).join(" | ");
    if (is(type, "struct")) return this.#structs(type.struct, day).join(" | ") || "unknown";
    if (is(type, "reference")) return "{ $ref: string | string[] }";
    if (!is(type, "value")) return membersOf(type)!.map(literal).join(" | ");
    if (type.stored) return of(type.stored);
    const form = STORED_FORMS.get(type.value);
    return form ? this.#type(form.type, { objects: form.objects, suffix: "" }) : "unknown";
  }
}

/** What the types of a class's steps are made from. */
export interface Stepped {
  name: string;
  version: number;
  records: Record<string, LockedStep>;
}

/** The view of `DoorMigrations` for the class `Door`, and of the types that it names. */
export function stepTypesView({ name, version, records }: Stepped, scope: Scope): object {
  const isJavaScript = scope.language === "js";
  const imported = scope.codegen("MigrationStep");
  const step = isJavaScript ? `import("${CODEGEN}").${imported}` : imported;
  const exported = scope.declare(`${name}Migrations`);
  const types = new StepTypes(scope);
  const typeOf = (day: Snapshot, at: number): string =>
    types.fields(day.fields, { ...day, suffix: `V${at}` });
  const steps = Array.from({ length: version - 1 }, (_, index) => {
    const to = index + 2;
    const { from, makes, gone = [] } = records[to] ?? {};
    // Of several steps in one release, nothing is known of what lies between them.
    if (!from || !makes) return `${to}: ${step}`;
    const made = Object.keys(makes.fields).length > 0 ? typeOf(makes, to) : "object";
    const names = gone.map((key) => literal(escapeKey(key))).join(" | ");
    const alias = scope.declare(`Step${to}`);
    const parts = [typeOf(from, to - 1), made, names].filter(Boolean);
    types.aliases.set(alias, `${step}<${parts.join(", ")}>`);
    return `${to}: ${alias}`;
  });
  // In JavaScript a type stands between braces in a comment, which users' text must not end.
  const written = (type: string): string =>
    isJavaScript ? `{${type.replaceAll("*/", "*\\/")}}` : type;
  const aliases = [...types.aliases].map(([alias, type]) => ({ alias, type: written(type) }));
  return { aliases, exported, steps: written(`{ ${steps.join("; ")} }`) };
}
