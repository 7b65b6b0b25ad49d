// Of the lock's records, the part that the runtime needs.
import type {
  Contents,
  HistorySpec,
  PastField,
  PastMember,
  PastType,
  StepSpec,
} from "../../runtime/internal.js";
import { tidy } from "../lock/from-model.js";
import {
  alternativesOf,
  is,
  isFlags,
  itemOf,
  membersOf,
  own,
  present,
  type Lock,
  type LockedField,
  type LockedFields,
  type LockedStep,
  type LockedType,
  type Snapshot,
} from "../lock/lock.js";
import { tagOf } from "../lock/saved-members.js";
import type { ClassModel } from "../model/model.js";
import { definedOnly, memo } from "../scan/collections.js";
import { escapeKey } from "../text.js";
import { pastShape } from "./past-shape.js";

const NEUTRAL: Record<Extract<LockedType, string>, unknown> = {
  boolean: false,
  string: "",
  number: 0,
  Int: 0,
  Float32: 0,
  bigint: { $bigint: "0" },
  Date: "1970-01-01T00:00:00.000Z",
  untyped: undefined,
};

/** What a load gives a property that an object lacks, and that its field's default lacks too. */
function neutralOf(type: LockedType, objects: Snapshot["objects"]): unknown {
  if (typeof type === "string") return NEUTRAL[type];
  if (is(type, "nullable")) return null;
  if (is(type, "asset")) return "";
  if (is(type, "list") || is(type, "set") || is(type, "map") || is(type, "typedArray")) return [];
  if (is(type, "record") || is(type, "object") || is(type, "indexed")) return {};
  if (is(type, "oneOf")) return type.oneOf[0] && neutralOf(type.oneOf[0], objects);
  if (is(type, "struct")) return { $type: type.struct[0] };
  if (is(type, "value")) return type.stored && neutralOf(type.stored, objects);
  if (is(type, "union")) {
    const tag = objects![type.union[0]!]![type.tag]!;
    return { [escapeKey(type.tag)]: neutralOf(tag.type, objects) };
  }
  if (!is(type, "tuple")) return membersOf(type)?.[0];
  const items = type.tuple
    .filter((_, at) => at !== type.rest)
    .slice(0, type.required)
    .map((item) => neutralOf(item, objects));
  return items.includes(undefined) ? undefined : items;
}

function mapTable<From, To>(
  table: Record<string, From>,
  map: (entry: From, key: string) => To,
  rename = (key: string): string => key,
): Record<string, To> {
  return Object.fromEntries(Object.entries(table).map(([key, of]) => [rename(key), map(of, key)]));
}

function isOptional({ type, required }: LockedField): true | undefined {
  return required ?? (is(type, "optional") || undefined);
}

/** Whether older saves may have a value of this type under other names or in another form. */
function mayChange(type: LockedType): boolean {
  return /"(was|object|union|members|struct)":|"(bigint|untyped)"/.test(JSON.stringify(type));
}

/** The object types and structs of one step, gathered as its fields name them. */
class Types {
  readonly objects = new Map<string, PastType>();
  readonly structs = new Map<string, PastType>();
  readonly unions = new Map<string, PastMember[]>();
  readonly #unionKeys = new Map<string, string>();

  /** `owner` keeps its object types apart from those of other classes. */
  ofClass(snapshot: Snapshot, owner: string): PastType {
    for (const [id, struct] of Object.entries(snapshot.structs ?? {})) {
      if (!struct.abstract)
        this.structs.set(id, { ...definedOnly({ was: struct.was }), ...this.ofClass(struct, id) });
    }
    const fields = this.#fields(snapshot.fields, snapshot, owner, ({ initial }) => initial);
    return tidy<PastType>({ retired: snapshot.retired?.map(escapeKey), fields });
  }

  #fields(
    table: LockedFields,
    snapshot: Snapshot,
    owner: string,
    initialOf: (field: LockedField) => unknown,
  ): Record<string, PastField> {
    const convert = (field: LockedField): PastField => ({
      ...definedOnly({
        was: field.was?.map(escapeKey),
        becomes: field.becomes && escapeKey(field.becomes),
        initial: initialOf(field),
        optional: isOptional(field),
        constant: field.constant,
      }),
      ...this.#contents(field.type, snapshot, owner),
    });
    return mapTable(table, convert, escapeKey);
  }

  #union(type: LockedType, snapshot: Snapshot, owner: string): string {
    const text = JSON.stringify([owner, type]);
    return memo(this.#unionKeys, text, () => {
      const key = String(this.#unionKeys.size + 1);
      // It is entered first, as it may contain itself.
      this.#unionKeys.set(text, key);
      const members = alternativesOf(type).map((member, at, all) => ({
        as: tagOf(all, at),
        is: pastShape(member, snapshot.objects),
        ...this.#contents(member, snapshot, owner),
      }));
      this.unions.set(key, members);
      return key;
    });
  }

  #contents(whole: LockedType, snapshot: Snapshot, owner: string): Contents {
    const type = present(whole);
    const inner = (part: LockedType): Contents => this.#contents(part, snapshot, owner);
    const tuple = (parts: LockedType[], rest?: number): Contents => {
      const items = parts.map(inner);
      const isNeeded = items.some((item) => Object.keys(item).length > 0);
      return isNeeded ? { items, ...definedOnly({ rest }) } : {};
    };
    const object = (name: string): string => {
      const key = `${owner}.${name}`;
      if (this.objects.has(key)) return key;
      // It is entered first, as it may contain itself.
      this.objects.set(key, {});
      const table = snapshot.objects![name]!;
      const fields = this.#fields(table, snapshot, owner, (field) =>
        neutralOf(field.type, snapshot.objects),
      );
      this.objects.set(key, { fields });
      return key;
    };
    if (type === "untyped") return { untyped: true };
    if (type === "bigint") return { bigint: true };
    if (is(type, "enum")) return tidy<Contents>({ members: type.was });
    if (isFlags(type)) return { flags: true, each: inner(type.set) };
    if (is(type, "list") || is(type, "set")) return tidy<Contents>({ each: inner(itemOf(type)) });
    if (is(type, "record")) return tidy<Contents>({ each: inner(type.record[1]) });
    if (is(type, "map")) return tidy<Contents>({ each: tuple(type.map) });
    if (is(type, "tuple")) return tuple(type.tuple, type.rest);
    if (is(type, "oneOf"))
      return mayChange(type) ? { oneOf: this.#union(type, snapshot, owner) } : {};
    if (is(type, "indexed"))
      return { ...inner({ record: type.indexed }), object: object(type.members) };
    if (is(type, "value")) return type.stored ? inner(type.stored) : {};
    if (is(type, "struct")) return { struct: type.struct[0] ?? "" };
    if (is(type, "object")) return { object: object(type.object) };
    if (!is(type, "union")) return {};
    const tags = type.union.map((name) => [name, snapshot.objects![name]![type.tag]!] as const);
    const variants = tags.flatMap(([name, { type: tag }]) => {
      const former = is(tag, "enum") ? Object.keys(tag.was ?? {}) : [];
      return [...(membersOf(tag) ?? []), ...former].map((value) => [value, object(name)]);
    });
    const names = new Set([type.tag, ...tags.flatMap(([, { was = [] }]) => was)]);
    return { tag: [...names].map(escapeKey), variants: Object.fromEntries(variants) };
  }
}

function madeField(field: LockedField): PastField {
  const hasNaN = JSON.stringify(field.initial ?? null).includes(`"NaN"`);
  return definedOnly({ optional: isOptional(field), initial: hasNaN ? field.initial : undefined });
}

function stepSpec({ versions, from, subclasses = {}, makes, gone }: LockedStep): StepSpec {
  const types = new Types();
  const given = {
    versions,
    ...(from && types.ofClass(from, "")),
    subclasses: mapTable(subclasses, (subclass, id) => types.ofClass(subclass, id)),
    structs: Object.fromEntries(types.structs),
    objects: Object.fromEntries(types.objects),
    unions: Object.fromEntries(types.unions),
    gone: gone?.map(escapeKey),
  };
  const made = makes && { makes: mapTable(makes.fields, madeField, escapeKey) };
  return { ...tidy<StepSpec>(given), ...made };
}

/** By id, the history of each of these classes that has one. */
export function historyOf(classes: ClassModel[], lock: Lock): [string, HistorySpec][] {
  return classes.flatMap(({ id }) => {
    const { joined = {}, steps = {} } = lock.classes[id]!;
    // Until a base has a step, it does not matter when the class joined it.
    const versioned = Object.entries(joined).filter(
      ([base]) => (own(lock.classes, base)?.version ?? 1) > 1,
    );
    const history = tidy<HistorySpec>({
      joined: Object.fromEntries(versioned),
      steps: mapTable(steps, stepSpec),
    });
    return Object.keys(history).length > 0 ? [[id, history]] : [];
  });
}

export function hasUnions(history: [string, HistorySpec][]): boolean {
  return history.some(([, { steps = {} }]) => Object.values(steps).some(({ unions }) => unions));
}
