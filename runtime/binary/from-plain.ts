import type { Literal } from "../bindings/choice.js";
import type { Registry } from "../bindings/registry.js";
import { isTagged, untagged } from "../bindings/members.js";
import { dispatch, tupleItem } from "../bindings/shape.js";
import { isPlain, isUndefined, markedNumber, type Data, type DataObject } from "../data/data.js";
import type { DocumentData, Row } from "../data/document.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";
import { ReflectError, abortFastPath } from "../error.js";
import { untypedKindOf, untypedVariantOf } from "../features/untyped.js";
import { printDocument } from "../json/print.js";
import { Output, writeRaw, writeSingle } from "./bytes.js";
import { FIRST_MENTION, FOREIGN } from "./encoder.js";
import { seal } from "./envelope.js";
import { fieldsIn, layoutOf, type Layout, type NamedLayout } from "./layout.js";
import type { SavedClass } from "./to-plain.js";

function numeric(data: Data): number {
  return (markedNumber(data) ?? (typeof data === "number" ? data : abortFastPath())) as number;
}

/** The reverse of `toPlain`. It aborts the fast path on data that today's layouts cannot hold. */
function encode(registry: Registry, { root, objects, ...header }: DocumentData): Uint8Array {
  const output = new Output(1 << 12);
  const rows = new Map(objects.map((row) => [row.$id, row]));
  const members: [Row, SavedClass][] = [];
  const places = new Map<string, number>();
  const classes: SavedClass[] = [];
  const forms = new Map<string, number>();
  let table: Layout[] = [];

  /** A class has an entry for each set of fields that its objects are written with. */
  const classOf = (data: DataObject): SavedClass => {
    const names = Object.keys(data).filter((name) => name !== "$id" && name !== "$type");
    const form = JSON.stringify([data.$type, names]);
    if (!forms.has(form)) {
      const [own, ...rest] = layoutOf(
        registry,
        registry.find(data.$type as string) ?? abortFastPath(),
      );
      const entries = fieldsIn(own!).filter(([name]) => names.includes(name));
      if (entries.length < names.length) abortFastPath();
      forms.set(form, classes.push([data.$type as string, [["fields", ...entries], ...rest]]) - 1);
    }
    output.count(forms.get(form)!);
    return classes[forms.get(form)!]!;
  };
  const instance = (data: DataObject, [, layouts]: SavedClass): void => {
    const outer = table;
    table = layouts;
    for (const [name, layout] of fieldsIn(layouts[0]!)) write(layout, data[name]!);
    table = outer;
  };
  const list = <Item>(items: Item[], each: (item: Item, index: number) => void): void => {
    output.count(Array.isArray(items) ? items.length : abortFastPath());
    items.forEach(each);
  };
  const flag = (value: boolean): boolean => {
    output.byte(Number(value));
    return value;
  };
  const isVariant = (variant: number, data: DataObject): boolean =>
    fieldsIn(table[variant]!).every(
      ([name, layout]) =>
        typeof layout !== "object" ||
        layout[0] !== "choice" ||
        layout.includes(data[name] as Literal, 1),
    );

  // The data comes from a `Writer`, so only what a load kept can have another shape.
  const writeNamed = dispatch<NamedLayout, unknown, [data: never]>({
    boolean: (_, data) => flag(data),
    string: (_, data) => output.text(data),
    number: (_, data) => output.double(numeric(data)),
    int: (_, data) => output.signed(numeric(data)),
    float32: (_, data) => writeSingle(output, numeric(data)),
    bigint: (_, data) => output.text(String(numeric(data))),
    date: (_, data) => output.double(Date.parse(data)),
    choice: (options, data) =>
      output.count(options.includes(data) ? options.indexOf(data) : abortFastPath()),
    optional: ([of], data) => flag(!isUndefined(data)) && write(of, data),
    nullable: ([of], data) => flag(data !== null) && write(of, data),
    list: ([of], data: Data[]) => list(data, (item) => write(of, item)),
    numbers: (_, data: Data[]) => data.forEach((item) => write("number", item)),
    tuple: (items, data: Data[]) => list(data, (item, index) => write(items[index]!, item)),
    map: (parts, data: [Data, Data][]) =>
      list(data, (pair) => pair.forEach((item, index) => write(parts[index]!, item))),
    record: ([of], data: DataObject) =>
      list(Object.keys(data), (name) => {
        output.text(name);
        write(of, data[name]!);
      }),
    fields(entries, data: DataObject) {
      const absent = entries.filter(([name]) => !Object.hasOwn(data, name));
      if (entries.length - absent.length !== Object.keys(data).length) abortFastPath();
      // In the order of a table of properties, which has a name such as "0" first.
      list(Object.keys(Object.fromEntries(absent)), (name) => output.text(name));
      for (const [name, layout] of entries)
        if (Object.hasOwn(data, name)) write(layout, data[name]!);
    },
    union(variants, data) {
      // Object types are places in the table. Any other union is that of data without a schema.
      const variant =
        typeof variants[0] === "number"
          ? (variants.find((each) => isVariant(each as number, data)) ?? abortFastPath())
          : variants[untypedVariantOf(untypedKindOf(data))]!;
      output.count(variants.indexOf(variant));
      write(variant, data);
    },
    restTuple: ([rest, ...items], data: Data[]) =>
      list(data, (item, index) => write(tupleItem(items, rest, index, data.length)!, item)),
    oneOf(members, data) {
      const oneOf = members[0]?.oneOf ?? abortFastPath();
      const place = oneOf.members.indexOf(oneOf.memberOfData(registry, data) ?? abortFastPath());
      output.count(place * 2 + Number(isTagged(data)));
      write(members[place]![1], untagged(data));
    },
    indexed([object, record], data: DataObject) {
      const names = fieldsIn(table[object as number]!).map(([name]) => name);
      const part = (isOwn: boolean): DataObject =>
        Object.fromEntries(Object.entries(data).filter(([name]) => names.includes(name) === isOwn));
      write(object, part(true));
      write(record, part(false));
    },
    struct: (_, data) => instance(data, classOf(data)),
    typedArray([name], data: Data[]) {
      const type = (globalThis as unknown as Record<string, TypedArrayClass>)[name]!;
      const array = new type(data.length);
      data.forEach((item, index) => (array[index] = numeric(item)));
      output.count(data.length);
      writeRaw(output, new Uint8Array((array as unknown as Uint8Array).buffer));
    },
    reference(_, { $ref: id, $document }: { $ref: string; $document?: string }) {
      if (typeof id !== "string") abortFastPath();
      if ($document !== undefined) {
        output.byte(FOREIGN);
        output.text($document);
        output.text(id);
      } else if (places.has(id)) output.count(places.get(id)! + 2);
      else {
        const row = rows.get(id) ?? abortFastPath();
        output.byte(FIRST_MENTION);
        places.set(id, members.push([row, classOf(row)]) - 1);
      }
    },
  });

  function write(layout: Layout, data: Data): void {
    if (typeof layout === "number") write(table[layout]!, data);
    else writeNamed(layout, data as never);
  }

  const item = (data: Data): void =>
    write(flag(isPlain(data) && !("$ref" in data)) ? "struct" : "reference", data);
  if (flag(Array.isArray(root))) list(root as Data[], item);
  else item(root);
  for (const [row, saved] of members) instance(row, saved);
  if (members.length < objects.length) abortFastPath();
  const all = [...places.keys()];
  const ids = all.every((id, place) => id === String(place + 1)) ? undefined : all;
  return seal(JSON.stringify({ ...header, classes, ids }), output.written());
}

/** The binary form of a document that today's classes wrote, and from which fields may be left out. */
export function encodeDocument(registry: Registry, document: DocumentData): Uint8Array {
  try {
    return encode(registry, document);
  } catch (error) {
    if (error instanceof ReflectError) throw error;
    return seal(printDocument(document, true));
  }
}
