import type { ClassBinding, Codec, Union, ValueBinding } from "../bindings/binding.js";
import type { Choice } from "../bindings/choice.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Fields } from "../data/data.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";
import type { Reader, Reads } from "../load/reader.js";

/**
 * How a value is encoded: a word, a list that starts with a word, or a number, which is a place in
 * the class's table. `docs/format.md` lists them.
 */
export type Layout = string | number | readonly [string, ...unknown[]];

/**
 * A layout has names as they are saved. For a walk over live values, those of an object and of a
 * union also carry what they were made from, in a property that JSON omits.
 */
export type FieldsLayout = readonly ["fields", ...[string, Layout][]] & { fields: Field[] };
export type UnionLayout = readonly ["union", ...Layout[]] & { union: Union };

/** `valueTypes` has the value types by their places. Their layouts are those of what they store. */
export type LayoutTable = Layout[] & { valueTypes: ValueBinding[] };

type Describe = () => Layout;

const tables = /* @__PURE__ */ new WeakMap<ClassBinding, LayoutTable>();

/**
 * The table of a class's layouts, its own first. Its generated `fromData` names every shape in order,
 * so running that against a reader which only takes notes gives a layout that cannot disagree with it.
 */
export function layoutOf(registry: Registry, binding: ClassBinding): LayoutTable {
  const known = tables.get(binding);
  if (known) return known;
  const table: LayoutTable = Object.assign([], { valueTypes: [] });
  const places = new Map<object, number>();
  const entry = (key: object, describe: Describe): number => {
    if (!places.has(key)) {
      places.set(key, places.size);
      table[places.get(key)!] = describe();
    }
    return places.get(key)!;
  };
  const object = (codec: Codec): number =>
    entry(codec, () => {
      const fields: Field[] = [];
      const notes: Fields = {};
      codec.fromData(notes, {
        ...reader,
        has: (field: Field) => fields.push(field),
      } as unknown as Reader);
      const entries = fields.map(({ name, key }) => [name, notes[key]]);
      return Object.assign(["fields", ...entries] as const, { fields });
    });
  const reader: Record<Exclude<Reads, "has">, (...parts: never[]) => Layout> = {
    boolean: () => "boolean",
    string: () => "string",
    number: () => "number",
    int: () => "int",
    float32: () => "float32",
    bigint: () => "bigint",
    date: () => "date",
    struct: () => "struct",
    reference: () => "reference",
    choice: ({ saved }: Choice) => ["choice", ...saved],
    optional: (of: Describe) => ["optional", of()],
    nullable: (of: Describe) => ["nullable", of()],
    list: (of: Describe) => ["list", of()],
    set: (of: Describe) => ["list", of()],
    typedArray: ({ name }: TypedArrayClass) => ["typedArray", name],
    numbers: (length: number) => (length > 0 ? ["numbers", length] : ["tuple"]),
    tuple: (items: Describe[]) => ["tuple", ...items.map((item) => item())],
    map: (key: Describe, of: Describe) => ["map", key(), of()],
    record: (of: Describe) => ["record", of()],
    object,
    union: (union: Union): UnionLayout =>
      Object.assign(["union", ...union.codecs.map(object)] as const, { union }),
    value(id: string) {
      const type = registry.value(id);
      const place = entry(type, () => type.fromData(reader as unknown as Reader) as Layout);
      table.valueTypes[place] = type;
      return place;
    },
  };
  object(binding);
  tables.set(binding, table);
  return table;
}
