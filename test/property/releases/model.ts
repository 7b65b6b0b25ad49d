// A game's types and saved values as their author thinks of them. A field or a member is known by its
// identity, so a rename changes no value here, and nothing depends on the lock or on the runtime.

export interface Named {
  name: string;
  was: string[];
}

export interface Member extends Named {
  value: string;
}

export interface Field extends Named {
  type: Type;
  initial: Value;
  max?: number;
  /** Whether another class has had a field of this name. */
  isCopied?: boolean;
}

/** What a migration step does: the code of each value that it makes, by where it goes, and what it removes. */
export interface Step {
  makes: [name: string, code: string][];
  removes: string[];
}

/** A class, an interface, or the class that has the cvars. */
export interface Holder extends Named {
  kind: "struct" | "component" | "actor" | "trigger" | "interface" | "cvars";
  fields: Field[];
  retired: string[];
  steps: Step[];
  base?: Holder | undefined;
  isAbstract?: boolean;
  /** Whether its steps return what they make. */
  isTyped?: boolean;
  /** Whether it is in the package that the game uses. */
  isShipped?: boolean | undefined;
}

export interface Choice {
  is: "enum" | "literals";
  name: string;
  members: Member[];
}

/** A class around a number, which is saved as that number. */
export interface ValueType {
  is: "value";
  name: string;
  id: string;
}

export type Type =
  | { is: "Int" | "number" | "string" | "boolean" }
  | Choice
  | ValueType
  | { is: "list"; form: "array" | "pair" | "record"; of: Type }
  | { is: "orNone"; none: null | undefined; of: Type }
  | { is: "map"; key: Choice; of: Type }
  | { is: "holder"; holder: Holder };

export class Instance {
  /** A field that is not here was not saved. */
  readonly values = new Map<Field, Value>();

  constructor(readonly holder: Holder) {}
}

export type Value =
  number | string | boolean | null | Member | Instance | Value[] | Map<Member, Value>;

export function fieldsOf(holder: Holder): Field[] {
  return [...(holder.base ? fieldsOf(holder.base) : []), ...holder.fields];
}

/** A class's id in saved data. */
export function idOf({ name, isShipped }: Holder): string {
  return isShipped ? `kit:${name}` : name;
}

export function isA(holder: Holder | undefined, other: Holder): boolean {
  return holder !== undefined && (holder === other || isA(holder.base, other));
}

export function copy<Kind extends Value>(value: Kind): Kind {
  if (Array.isArray(value)) return value.map(copy) as Kind;
  if (value instanceof Map)
    return new Map([...value].map(([key, each]) => [key, copy(each)])) as Kind;
  if (!(value instanceof Instance)) return value;
  const other = new Instance(value.holder);
  for (const [field, each] of value.values) other.values.set(field, copy(each));
  return other as Kind;
}

/** Every instance within a value, the inner ones first. */
export function instancesIn(value: Value): Instance[] {
  if (value instanceof Instance) return [...[...value.values.values()].flatMap(instancesIn), value];
  return Array.isArray(value) || value instanceof Map
    ? [...value.values()].flatMap(instancesIn)
    : [];
}

/** A type and those within it, without looking into classes and interfaces. */
export function typesIn(type: Type): Type[] {
  return [type, ...("key" in type ? [type.key] : []), ...("of" in type ? typesIn(type.of) : [])];
}
