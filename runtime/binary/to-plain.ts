import type { Entries } from "../bindings/shape.js";
import {
  MAX_DEPTH,
  numberToData,
  put,
  shortestFloat32,
  UNDEFINED,
  type Data,
  type DataObject,
} from "../data/data.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";
import { refuse } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Input } from "./bytes.js";
import { FIRST_MENTION, FOREIGN } from "./encoder.js";
import { fieldsIn, type FieldLayout, type Layout, type NamedLayout } from "./layout.js";

/** A class that a file uses: its id, and its table of layouts. */
export type SavedClass = [id: string, table: Layout[]];

/** Decodes a body by the layouts that came with it, whatever today's classes are. */
export function toPlain(
  input: Input,
  classes: SavedClass[],
  ids: string[] | undefined,
): DataObject {
  const members: SavedClass[] = [];
  const idAt = (place: number): string => ids?.[place] ?? String(place + 1);
  let table: Layout[] = [];
  let depth = 0;

  const list = (item: (index: number) => Data, length = input.length()): Data[] =>
    Array.from({ length }, (_, index) => item(index));
  const fields = (data: DataObject, entries: FieldLayout[], absent: Data[]): DataObject => {
    for (const [name, layout] of entries) {
      if (!absent.includes(name)) put(data, name, read(layout));
    }
    return data;
  };
  const instance = (data: DataObject, [id, layouts]: SavedClass): DataObject => {
    const outer = table;
    table = layouts;
    data.$type = id;
    fields(data, fieldsIn(layouts[0]!), []);
    table = outer;
    return data;
  };

  const readers: Entries<NamedLayout, Data, []> = {
    boolean: () => input.flag(),
    string: () => input.text(),
    number: () => numberToData(input.double()),
    int: () => numberToData(input.signed()),
    float32: () => numberToData(shortestFloat32(input.single())),
    bigint: () => ({ $bigint: input.text() }),
    date: () => new Date(input.double()).toJSON() ?? "Invalid Date",
    choice: (options) => input.pick(options),
    optional: ([of]) => (input.flag() ? read(of) : UNDEFINED),
    nullable: ([of]) => (input.flag() ? read(of) : null),
    list: ([of]) => list(() => read(of)),
    numbers: ([length]) =>
      list(() => read("number"), Math.max(1, Math.min(length, input.bytes.length))),
    tuple: (items) => list((index) => read(items[index]!)),
    map: ([key, of]) => list(() => [read(key), read(of)]),
    record: ([of]) => Object.fromEntries(list(() => [input.text(), read(of)]) as [string, Data][]),
    fields: (entries) =>
      fields(
        {},
        entries,
        list(() => input.text()),
      ),
    union: (variants) => read(input.pick(variants)),
    struct: () => instance({}, input.pick(classes)),
    typedArray([name]) {
      const type = (globalThis as unknown as Record<string, TypedArrayClass>)[name];
      if (!type?.BYTES_PER_ELEMENT) input.damaged("a layout is unknown");
      return Array.from(new type!(input.raw(input.count(), type!.BYTES_PER_ELEMENT)), (item) => {
        if (typeof item === "bigint") return { $bigint: String(item) };
        return numberToData(name === "Float32Array" ? shortestFloat32(item) : item);
      });
    },
    reference() {
      const head = input.count();
      if (head === FOREIGN) return { $document: input.text(), $ref: input.text() };
      const place = head === FIRST_MENTION ? members.push(input.pick(classes)) - 1 : head - 2;
      return place < members.length
        ? { $ref: idAt(place) }
        : input.damaged("an index is out of range");
    },
  };

  function read(layout: Layout): Data {
    // Loading applies the exact limit. A level of values takes a few of layouts.
    if (depth++ > MAX_DEPTH * 6) refuse(`byte ${input.at}`, coreFaults.tooDeep(MAX_DEPTH));
    const [name, ...parts] = typeof layout === "object" ? layout : [layout];
    let data: Data;
    if (typeof name === "number") data = read(table[name]!);
    else if (Object.hasOwn(readers, name)) data = readers[name](parts as never);
    else data = input.damaged("a layout is unknown");
    depth--;
    return data;
  }

  const item = (): Data => read(input.flag() ? "struct" : "reference");
  const root = input.flag() ? list(item) : item();
  const objects: Data[] = [];
  for (const [place, saved] of members.entries())
    objects.push(instance({ $id: idAt(place) }, saved));
  if (input.at < input.bytes.length) input.damaged("bytes are left over");
  return { root, objects };
}
