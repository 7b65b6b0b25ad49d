export const LOCK_FORMAT = 2;

export type Literal = string | number | boolean;

export const SCALARS = [
  "boolean",
  "string",
  "number",
  "Int",
  "Float32",
  "bigint",
  "Date",
  "untyped",
] as const;

/** The forms of a type, each by the key that marks it. */
export interface Forms {
  asset: { asset: string };
  /** `was` maps each former name to today's. Those in `oldValues` are a constant object's values, which the lock keeps. */
  enum: { enum: string[]; was?: Record<string, string>; oldValues?: (string | number)[] };
  literals: { literals: Literal[] };
  optional: { optional: LockedType };
  nullable: { nullable: LockedType };
  list: { list: LockedType };
  /** With `flags` it is a mask, which is saved as a set of its enum's members is. */
  set: { set: LockedType; flags?: true };
  typedArray: { typedArray: string };
  tuple: { tuple: LockedType[]; required?: number; rest?: number };
  map: { map: [LockedType, LockedType] };
  record: { record: [LockedType, LockedType] };
  /** A key of the class's `objects`. */
  object: { object: string };
  union: { union: string[]; tag: string };
  /** Any other union, in source order. It has a `name` if a `recursion` within it stands for it. */
  oneOf: { oneOf: LockedType[]; name?: string };
  recursion: { recursion: string };
  /** A record's key and value, beside the `members` of an object type. */
  indexed: { indexed: [LockedType, LockedType]; members: string };
  struct: { struct: string[] };
  reference: { reference: string[] };
  /** `stored` is there for all value types but Reflectory's, where the value type first occurs. */
  value: { value: string; stored?: LockedType };
}

/** Of a shape, all that decides whether saved data loads. It is apart from the model, which may change. */
export type LockedType = (typeof SCALARS)[number] | Forms[keyof Forms];

/** A field of a class, or a property of an object type. */
export interface LockedField {
  type: LockedType;
  required?: true;
  min?: number;
  max?: number;
  /** The initializer's text. */
  default?: string;
  /** The default as saved data, where the scanner can tell it. */
  initial?: unknown;
  /** Older saves lack it, and it has no `initial`. */
  added?: true;
  /** In a step's record: the name that it got in the release of the step. */
  becomes?: string;
  editorOnly?: true;
  constant?: true;
  was?: string[];
  /** Those of a property's former names that are a constant object's values, which the lock keeps. */
  oldValues?: (string | number)[];
}

export type LockedFields = Record<string, LockedField>;

/** One side of a render stage's ports, by name. */
export type LockedPorts = Record<string, { kind: string; was?: string[] }>;

export interface LockedClass {
  kind: string;
  version: number;
  abstract?: true;
  bases?: string[];
  was?: string[];
  retired?: string[];
  fields: LockedFields;
  objects?: Record<string, LockedFields>;
  /** Of a render stage that states them. */
  inputs?: LockedPorts;
  outputs?: LockedPorts;
  /** By base, its version when this class, already locked, came to extend it. */
  joined?: Record<string, number>;
  /** By version. A step that is older than the first lock of format 2 has no record. */
  steps?: Record<string, LockedStep>;
}

/** A class's fields on some day. */
export interface Snapshot extends Omit<
  LockedClass,
  "kind" | "version" | "joined" | "steps" | "inputs" | "outputs"
> {
  /** The struct classes that the fields can hold at any depth, by their ids of that day. */
  structs?: Record<string, Snapshot>;
}

/** What a migration step was written for. `lock` writes it once, and never changes it. */
export interface LockedStep {
  /** The versions above 1 that its bases and the structs within it have reached when it runs. */
  versions?: Record<string, number>;
  /** What it is given. Of several steps in one release, only the first has this. */
  from?: Snapshot;
  /** By subclass, the fields that the step may meet there in another form than `from` has. */
  subclasses?: Record<string, Snapshot>;
  /** The new and the retyped fields. Of several steps in one release, only the last has this. */
  makes?: Snapshot;
  /** The fields of `from` that no longer exist after the step that has `makes`. */
  gone?: string[];
}

/** The schema that saved data may have been written with. `docs/evolution.md` describes the file. */
export interface Lock {
  reflectoryLock: 1 | typeof LOCK_FORMAT;
  /** Ids of removed classes. */
  retired?: string[];
  /** The breaks that were let through with `--accept`, in words, oldest first. */
  accepted?: string[];
  classes: Record<string, LockedClass>;
  /** Names of removed cvars. Case does not count in a cvar's name, so the lock has lower case. */
  retiredCvars?: string[];
  cvars?: LockedFields;
}

export type Json = Record<string, unknown>;

export function isRecord(data: unknown): data is Json {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}

/** Whether data is the saved form that has this key, such as `$ref`. */
export function isMarked(data: unknown, marker: string): boolean {
  return isRecord(data) && marker in data;
}

/** A record's own entry. Users' names include `constructor`. */
export function own<Value>(
  record: Record<string, Value> | undefined,
  key: string,
): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function is<Name extends keyof Forms>(type: LockedType, name: Name): type is Forms[Name] {
  return typeof type === "object" && name in type;
}

/** Whether a type has a key of its class's `objects` anywhere within it. */
export function namesObjects(type: LockedType): boolean {
  return /"(object|union|indexed)":/.test(JSON.stringify(type));
}

/** A type without its `null` and `undefined`. */
export function present(type: LockedType): LockedType {
  if (is(type, "optional")) return present(type.optional);
  return is(type, "nullable") ? present(type.nullable) : type;
}

export function isFlags(type: LockedType): type is Forms["set"] & { flags: true } {
  return is(type, "set") && type.flags === true;
}

export function itemOf(type: Forms["list" | "set"]): LockedType {
  return is(type, "list") ? type.list : type.set;
}

/** A union's members, with the union itself in place of each `recursion` to it. Any other type is its only member. */
export function alternativesOf(whole: LockedType): LockedType[] {
  if (!is(whole, "oneOf")) return [whole];
  const unfold = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(unfold);
    if (!isRecord(part) || "enum" in part || ("oneOf" in part && part.name === whole.name))
      return part;
    if (part.recursion === whole.name) return whole;
    return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, unfold(each)]));
  };
  return whole.name === undefined ? whole.oneOf : (unfold(whole.oneOf) as LockedType[]);
}

/** A choice's members as they are saved. */
export function membersOf(type: LockedType): Literal[] | undefined {
  return is(type, "enum") ? type.enum : is(type, "literals") ? type.literals : undefined;
}

/** A type as it would be written in source, as near as the lock knows. */
export function describeType(type: LockedType): string {
  if (typeof type === "string") return type;
  const all = (types: LockedType[]): string => types.map(describeType).join(", ");
  if (is(type, "asset")) return type.asset === "*" ? "Asset" : `Asset<"${type.asset}">`;
  if (is(type, "enum")) return `enum { ${type.enum.join(", ")} }`;
  if (is(type, "literals")) return type.literals.map((each) => JSON.stringify(each)).join(" | ");
  if (present(type) === "untyped") return "untyped";
  if (is(type, "optional")) return `${describeType(type.optional)} | undefined`;
  if (is(type, "nullable")) return `${describeType(type.nullable)} | null`;
  if (is(type, "list")) return describeType(type.list).replace(/^.* \| .*$/, "($&)") + "[]";
  if (isFlags(type)) return `flags of ${describeType(type.set)}`;
  if (is(type, "set")) return `Set<${describeType(type.set)}>`;
  if (is(type, "typedArray")) return type.typedArray;
  if (is(type, "tuple")) {
    const items = type.tuple.map((item, at) =>
      at === type.rest ? `...${describeType({ list: item })}` : describeType(item),
    );
    return `[${items.join(", ")}]`;
  }
  if (is(type, "oneOf")) return type.oneOf.map(describeType).join(" | ") || "never";
  if (is(type, "recursion")) return type.recursion;
  if (is(type, "indexed")) return `${type.members} & Record<${all(type.indexed)}>`;
  if (is(type, "map")) return `Map<${all(type.map)}>`;
  if (is(type, "record")) return `Record<${all(type.record)}>`;
  if (is(type, "object")) return type.object;
  if (is(type, "union")) return type.union.join(" | ");
  const ids = is(type, "value") ? [type.value] : is(type, "struct") ? type.struct : type.reference;
  return ids.map((id) => id.replace(/^reflectory:/, "")).join(" | ");
}
