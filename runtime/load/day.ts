import type { ClassBinding } from "../bindings/binding.js";
import { asList } from "../bindings/flags.js";
import { tupleItem } from "../bindings/shape.js";
import { isMarker, isPlain, memo, put, sameData, type Data, type Fields } from "../data/data.js";
import { DROPPED } from "./cursor.js";
import type { Contents, FindMember, PastField, PastType, StepSpec } from "./history.js";
import { mark, namesOf, underAnyName, unmark, type Run } from "./run-steps.js";
import { entryFor } from "./steps.js";

type Table = Record<string, PastField>;

/** Users' names include `constructor`. */
function own<Value>(table: Record<string, Value> | undefined, key: unknown): Value | undefined {
  return table && Object.hasOwn(table, key as string) ? table[key as string] : undefined;
}

/** For each field of a day, all its names: the latest of that day first, and those that it got later too. */
export function allNames(table: Table, today: ClassBinding | undefined): string[][] {
  const lists = Object.entries(table).map(([name, { was = [], becomes }]) =>
    becomes === undefined ? [name, ...was] : [becomes, name, ...was],
  );
  // A name that the day had for one field may since have been given to another.
  const taken = new Set(lists.flat());
  const others: string[][] = [];
  for (const names of namesOf(today)) {
    const list = lists.find((each) => names.some((name) => each.includes(name)));
    if (list) list.push(...names.filter((name) => !taken.has(name)));
    else others.push(names);
  }
  return [...lists, ...others];
}

/** A class or an object type on a step's day, with all the names of each field. */
interface NamedType {
  retired: string[];
  names: string[][];
  fields: [name: string, field: PastField, names: string[]][];
}

function withNames({ retired = [], fields = {} }: PastType, names: string[][]): NamedType {
  const entries = Object.entries(fields).map(([name, field]): NamedType["fields"][number] => [
    name,
    field,
    names.find(([first]) => first === (field.becomes ?? name))!,
  ]);
  return { retired, names, fields: entries };
}

/** Where an object lies within the one that is migrated, and its class. Only `Run.standIn` needs this. */
interface Place {
  way: string[][];
  id: string;
}

/** What is alike for all the objects of one class that go through one run of steps. */
export class DayPlan {
  readonly top: NamedType;
  /** The fields before the step, and then those that it adds. */
  readonly table: Table;
  readonly given: string[][];
  readonly added: string[];
  readonly gone: string[];
  readonly types = new Map<PastType, NamedType>();
  readonly structs: [id: string, PastType][];

  constructor(
    readonly spec: StepSpec,
    binding: ClassBinding,
    readonly findMember: FindMember | undefined,
  ) {
    const subclass = entryFor(spec.subclasses, binding)?.fields;
    const given = { ...spec.fields, ...subclass };
    const known = new Set(Object.entries(given).map(([name, { becomes }]) => becomes ?? name));
    const added = Object.entries(spec.makes ?? {}).filter(([name]) => !known.has(name));
    this.table = { ...given, ...Object.fromEntries(added) };
    this.top = withNames({ ...spec, fields: given }, allNames(this.table, binding));
    this.given = this.top.names.filter((list) => known.has(list[0]!));
    this.added = added.map(([name]) => name);
    this.gone = (spec.gone ?? []).filter((name) => own(subclass, name)?.becomes === undefined);
    this.structs = Object.entries(spec.structs ?? {});
  }

  named(type: PastType, today: ClassBinding | undefined): NamedType {
    return memo(this.types, type, () => withNames(type, allNames(type.fields ?? {}, today)));
  }
}

/** One object's fields as a step's day had them, at every depth. It edits the fields that it is given. */
export class Day {
  /** What the step is given. */
  readonly fields: Fields;
  /** The fields that do not outlast the step. */
  readonly gone: string[];
  readonly #top: Fields;
  readonly #takeBack: (() => void)[] = [];

  constructor(
    private readonly plan: DayPlan,
    fields: Fields,
    private readonly run: Run,
  ) {
    this.#top = fields;
    this.gone = plan.gone;
    this.fields = underAnyName(fields, plan.top.names);
    // A person may write a new field in place of the old ones, and leave the version in the header alone.
    const has = (name: string): boolean => Object.hasOwn(this.fields, name);
    if (this.gone.length > 0 && !this.gone.some(has)) {
      const values = plan.added.filter(has).map((name) => [name, this.fields[name]] as const);
      this.#takeBack.push(() => Object.assign(this.fields, Object.fromEntries(values)));
    }
    this.#bring(fields, plan.top, undefined, run.standIn && { way: [], id: run.binding.id });
  }

  /** Takes back each default that the step left alone, so that the field gets today's. `false` if there was none. */
  close(): boolean {
    for (const takeBack of this.#takeBack) takeBack();
    return this.#takeBack.length > 0;
  }

  /** Whether the step's day had this field before the step. */
  has(name: string): boolean {
    return this.plan.given.some((names) => names.includes(name));
  }

  /** Whether this field, as the step leaves it, is known not to take `undefined`. */
  needs(name: string): boolean {
    const field = !this.gone.includes(name) && this.#after(name);
    // The step's release may have widened the field, which its record does not show.
    const names = this.plan.top.names.find((all) => all.includes(name));
    const today = this.run.binding.fields.find((each) => names?.includes(each.name));
    return Boolean(field && !field.optional && !today?.descriptor.optional);
  }

  /** Whether NaN is this field's default, and so may be meant. */
  takesNaN(name: string): boolean {
    return JSON.stringify(this.#after(name)?.initial ?? null).includes(`"NaN"`);
  }

  #after(name: string): PastField | undefined {
    const fields = Object.entries(this.plan.table);
    const [key, field] = fields.find(([old, { becomes }]) => [old, becomes].includes(name)) ?? [];
    return own(this.plan.spec.makes, field?.becomes ?? key) ?? field;
  }

  /** `defaults` overrule those of the fields. */
  #bring(data: Fields, type: NamedType, defaults?: Fields, place?: Place): void {
    for (const name of type.retired) delete data[name];
    for (const [name, field, all] of type.fields) {
      const saved = all.find((each) => Object.hasOwn(data, each));
      const initial = defaults && Object.hasOwn(defaults, name) ? defaults[name] : field.initial;
      const before = saved === undefined ? undefined : data[saved];
      const isGiven = saved !== undefined && (before !== undefined || field.optional);
      const way = place && [...place.way, all];
      const value = isGiven ? this.#value(before, field, initial, way) : DROPPED;
      if (saved === name && value === before) continue;
      if (saved !== undefined && (saved !== name || value === DROPPED)) delete data[saved];
      if (value !== DROPPED) put(data, name, value);
      // A retired object gives way to `null` for good: a load would warn of a property that is missing.
      else if (isGiven && initial === null) put<unknown>(data, name, null);
      else if (this.#takesDefault(data, name, field)) {
        const lent = way ? this.run.standIn!(way, place.id, initial as Data) : (initial as Data);
        if (lent !== undefined) this.#lend(data, name, this.#value(unmark(lent), field), lent);
      }
    }
  }

  #takesDefault(data: Fields, name: string, { constant = false }: PastField): boolean {
    return data !== this.#top || (this.run.takesDefault?.(name, constant) ?? true);
  }

  /** An accessor tells a value that the step assigned from an equal one that it did not. */
  #lend(data: Fields, name: string, value: unknown, initial: Data): void {
    const get = (): unknown => value;
    const set = (assigned: unknown): void => {
      delete data[name];
      put(data, name, assigned);
    };
    Object.defineProperty(data, name, { get, set, enumerable: true, configurable: true });
    this.#takeBack.push(() => {
      const isUnassigned = Object.getOwnPropertyDescriptor(data, name)?.get === get;
      if (isUnassigned && sameData(mark(value), initial)) delete data[name];
    });
  }

  /** As in a load, an object of a class that was retired by then is `DROPPED`, and its container leaves it out. */
  #value(value: unknown, contents: Contents, initial?: unknown, way?: string[][]): unknown {
    if (contents.oneOf !== undefined) return this.#member(value, contents.oneOf, way);
    const { members, untyped, each = untyped ? contents : undefined, items } = contents;
    if (members && typeof value !== "object") return own(members, value) ?? value;
    if (contents.flags) value = asList(value, Object.keys(each!.members ?? {}));
    if (contents.bigint && Number.isSafeInteger(value)) return BigInt(value as number);
    if (Array.isArray(value)) {
      if (!each && !items) return value;
      const all = value.map((item, at) =>
        this.#value(item, each ?? tupleItem(items!, contents.rest, at, value.length) ?? {}),
      );
      // Empty slots stay, so that each item keeps its index.
      if (!all.includes(DROPPED)) return all;
      return each ? all.filter((item) => item !== DROPPED) : DROPPED;
    }
    if (!isPlain(value) || isMarker(value)) return value;
    if (contents.struct !== undefined) return this.#struct(value, contents.struct, way);
    if (untyped && "$type" in value) return this.#struct(value, "");
    this.#object(value, contents, isPlain(initial) ? initial : undefined);
    if (!each) return value;
    const properties = own(this.plan.spec.objects, contents.object)?.fields;
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      own(properties, key) ? item : this.#value(item, each),
    ]);
    return Object.fromEntries(entries.filter(([, item]) => item !== DROPPED));
  }

  #member(value: unknown, union: string, way?: string[][]): unknown {
    const members = this.plan.spec.unions![union]!;
    const member = this.plan.findMember!(this.run.registry, members, mark(value));
    if (!member) return value;
    if (!isPlain(value) || !("$as" in value)) return this.#value(value, member, undefined, way);
    const inner = this.#value(value.value, member);
    return inner === DROPPED ? inner : { ...value, value: inner };
  }

  #struct(data: Fields, guess: string, way?: string[][]): unknown {
    const saved = (data.$type ?? guess) as string;
    const [id, type] =
      this.plan.structs.find(([key, { was }]) => key === saved || was?.includes(saved)) ?? [];
    if (!type) return this.run.registry.isRetired(saved) ? DROPPED : data;
    const named = this.plan.named(type, this.run.registry.find(id!));
    this.#bring(data, named, undefined, way && { way, id: id! });
    if (data.$type !== undefined) data.$type = id;
    return underAnyName(data, named.names);
  }

  /** As in a load, a property that is missing is taken from the default of the field around it. */
  #object(data: Fields, { object, tag, variants }: Contents, initial?: Fields): Fields {
    const typeOf = (fields: Fields | undefined): string | undefined => {
      const name = tag?.find((each) => own(fields, each) !== undefined);
      return object ?? own(variants, own(fields, name));
    };
    const type = own(this.plan.spec.objects, typeOf(data));
    const defaults = typeOf(initial) === typeOf(data) ? initial : undefined;
    if (type) this.#bring(data, this.plan.named(type, undefined), defaults);
    return data;
  }
}
