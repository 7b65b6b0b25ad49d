// Makes up saved data for the fields that a migration step was written for.
import {
  is,
  membersOf,
  own,
  present,
  savedMembers,
  STORED_FORMS,
  type LockedField,
  type LockedFields,
  type LockedType,
  type Snapshot,
} from "../../generator/internal.js";
import {
  escapeKey,
  isPlain,
  isUndefined,
  mapChildren,
  memo,
  UNDEFINED,
  type Data,
  type DataObject,
} from "../../runtime/internal.js";

/** The id in each reference of a sample. No sample has such an object. */
export const OTHER_OBJECT = "other";

/** Rows that between them have each item of each column. There are none if a column is empty. */
function zip(columns: Data[][]): Data[][] {
  const lengths = columns.map(({ length }) => length);
  const length = lengths.includes(0) ? 0 : Math.max(1, ...lengths);
  return Array.from({ length }, (_, at) => columns.map((column) => column[at % column.length]!));
}

/** A number that is not zero, and within the limits if they leave room for that. */
function numberFor({ min = -Infinity, max = Infinity }: Partial<LockedField>): number {
  return Math.min(Math.max(1, min), max) || (min < 0 ? Math.max(-1, min) : 0);
}

/** Whether a default shows what values look like, where the type alone would give unlikely ones. */
function isTelling(type: LockedType, initial: unknown): boolean {
  if (typeof type === "string") return type !== "boolean" && Boolean(initial) && !isPlain(initial);
  if (is(type, "value")) return !type.value.startsWith("reflectory:") && initial !== undefined;
  // Such a list is often a vector, and such a record a table with fixed keys.
  const isFixed = is(type, "record") || is(type, "typedArray");
  const isNumbers = Array.isArray(initial) && typeof initial[0] === "number";
  return (isFixed || (is(type, "list") && isNumbers)) && Object.keys(Object(initial)).length > 0;
}

export class Sampler {
  /** The fields that the samples lack because no value could be made up, though real saves have one. */
  readonly unknown: Set<string> = new Set();
  readonly #known = new Map<unknown, Data[]>();

  /** `structs` are the classes that samples may hold. */
  constructor(private readonly structs: Record<string, Snapshot>) {}

  /**
   * A few objects of a class that between them have every member and variant, lists that are full and
   * empty, and `null`. The last lacks each field that a save may lack.
   */
  objectsOf({ fields, objects }: Snapshot): DataObject[] {
    const columns = Object.entries(fields).flatMap(([key, field]) => {
      const values = this.#valuesOf(field.type, objects ?? {}, field);
      if (values.length === 0 && !field.added) this.unknown.add(escapeKey(key));
      const all = field.required ? [...values, UNDEFINED] : values;
      const mayLack = field.added || field.initial !== undefined;
      return values.length > 0 ? [{ name: escapeKey(key), all, mayLack }] : [];
    });
    const whole = zip(columns.map(({ all }) => all)).map((row) =>
      Object.fromEntries(row.map((value, at) => [columns[at]!.name, value])),
    );
    const kept = columns.filter(({ mayLack }) => !mayLack);
    return [...whole, Object.fromEntries(kept.map(({ name, all }) => [name, all[0]!]))];
  }

  /** Makes each only once. A type has no values within itself, so that recursion ends. */
  #once(key: unknown, make: () => Data[]): Data[] {
    return memo(this.#known, key, () => {
      this.#known.set(key, []);
      return make();
    });
  }

  #valuesOf(
    type: LockedType,
    objects: Record<string, LockedFields>,
    field: Partial<LockedField> = {},
  ): Data[] {
    const { initial, ...limits } = field;
    const of = (inner: LockedType): Data[] => this.#valuesOf(inner, objects, limits);
    const plain = (name: string): Data[] =>
      this.#once(objects[name], () => {
        const properties = Object.entries(objects[name]!);
        const columns = properties.map(([key, each]) =>
          this.#valuesOf(each.type, objects, { initial: own(Object(initial), escapeKey(key)) }),
        );
        return zip(columns).map((row) => {
          const entries = row.map((value, at) => [escapeKey(properties[at]![0]), value] as const);
          return Object.fromEntries(entries.filter(([, value]) => !isUndefined(value)));
        });
      });

    // Nothing says what such data looks like, and a guess would fail a sound step.
    if (present(type) === "untyped") return [];
    if (isTelling(type, initial)) {
      const values = is(type, "record") ? of(type.record[1]) : [];
      const filled = (value: Data): Data => mapChildren(initial as Data, () => value);
      return [initial as Data, ...(values.length > 1 ? values.map(filled) : [])];
    }
    if (type === "boolean") return [true, false];
    // Text that also reads as a number, and as JSON.
    if (type === "string") return ["1"];
    if (type === "Date") return ["2020-02-03T04:05:06.000Z"];
    if (type === "bigint") return [{ $bigint: BigInt(Math.ceil(numberFor(field))).toString() }];
    if (typeof type === "string")
      return [type === "Int" ? Math.ceil(numberFor(field)) : numberFor(field)];
    if (is(type, "optional")) return [...this.#valuesOf(type.optional, objects, field), UNDEFINED];
    if (is(type, "nullable")) return [...this.#valuesOf(type.nullable, objects, field), null];
    if (is(type, "asset")) return ["asset"];
    if (is(type, "reference")) return [{ $ref: OTHER_OBJECT }];
    if (is(type, "list")) return [...of(type.list).map((item) => [item, item, item]), []];
    if (is(type, "set")) return [...of(type.set).map((item) => [item]), []];
    if (is(type, "typedArray"))
      return [
        ...of(type.typedArray.startsWith("Big") ? "bigint" : "Int").map((n) => [n, n, n]),
        [],
      ];
    if (is(type, "tuple")) {
      const rows = zip(type.tuple.map(of));
      const [first] = rows;
      if (type.required === undefined || !first) return rows;
      return [...rows, first.filter((_, at) => at !== type.rest).slice(0, type.required)];
    }
    if (is(type, "oneOf")) {
      return this.#once(type, () =>
        savedMembers(type, objects).flatMap(({ type: member, tag }) =>
          of(member).map((value) => (tag === undefined ? value : { $as: tag, value })),
        ),
      );
    }
    if (is(type, "indexed")) {
      const parts = zip([plain(type.members), of({ record: type.indexed })]) as DataObject[][];
      return parts.map(([properties, others]) => ({ ...others, ...properties }));
    }
    if (is(type, "map")) return [...zip(type.map.map(of)).map((pair) => [pair]), []];
    if (is(type, "record")) {
      const pairs = zip(type.record.map(of));
      return [...pairs.map(([key, value]) => ({ [escapeKey(String(key))]: value! })), {}];
    }
    if (is(type, "object")) return plain(type.object);
    if (is(type, "union")) return type.union.flatMap(plain);
    if (is(type, "struct")) return this.#once(type.struct.join(), () => this.#structs(type.struct));
    if (!is(type, "value")) return membersOf(type)!;
    if (type.stored) return of(type.stored);
    const form = STORED_FORMS.get(type.value);
    return form ? this.#valuesOf(form.type, form.objects) : [];
  }

  #structs(ids: string[]): Data[] {
    return Object.entries(this.structs).flatMap(([$type, struct]) => {
      const names = [$type, ...(struct.was ?? []), ...(struct.bases ?? [])];
      if (struct.abstract || !names.some((id) => ids.includes(id))) return [];
      return this.objectsOf(struct).map((fields) => ({ $type, ...fields }));
    });
  }
}
