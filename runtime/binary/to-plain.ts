import { tupleItem, type Entries } from "../bindings/shape.js";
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

type Read = () => Data;
type Fill = (data: DataObject, absent?: Data[]) => DataObject;

/**
 * Decodes a body by the layouts that came with it, whatever today's classes are. Each layout becomes
 * a function once, and not for each value.
 */
export function toPlain(
  input: Input,
  classes: SavedClass[],
  ids: string[] | undefined,
): DataObject {
  const members: Fill[] = [];
  const idAt = (place: number): string => ids?.[place] ?? String(place + 1);
  let depth = 0;

  const list = (read: (index: number) => Data, length = input.length()): Data[] => {
    const items: Data[] = [];
    while (items.length < length) items.push(read(items.length));
    return items;
  };
  /** Reads what may contain itself. Loading applies the exact limit of depth. */
  const nested = (read: Read): Data => {
    if (depth++ > MAX_DEPTH * 3) refuse(`byte ${input.at}`, coreFaults.tooDeep(MAX_DEPTH));
    const data = read();
    depth--;
    return data;
  };
  const text = (): string => input.text();
  const number = (): Data => numberToData(input.double());
  const struct = (): Data => nested(() => input.pick(instances)({}));
  const reference = (): Data => {
    const head = input.count();
    if (head === FOREIGN) return { $document: text(), $ref: text() };
    const place = head === FIRST_MENTION ? members.push(input.pick(instances)) - 1 : head - 2;
    return place < members.length
      ? { $ref: idAt(place) }
      : input.damaged("an index is out of range");
  };

  const instances = classes.map(([id, table]): Fill => {
    const entries: Read[] = [];
    const compile = (layout: Layout): Read => {
      const [name, ...parts] = typeof layout === "object" ? layout : [layout];
      if (typeof name === "number") return () => nested((entries[name] ??= compile(table[name]!)));
      if (!Object.hasOwn(compilers, name)) input.damaged("a layout is unknown");
      return compilers[name](parts as never);
    };
    const fields = (layouts: FieldLayout[]): Fill => {
      const reads = layouts.map(([name, layout]) => ({ name, read: compile(layout) }));
      return (data, absent) => {
        for (const { name, read } of reads) if (!absent?.includes(name)) put(data, name, read());
        return data;
      };
    };
    /** The function of a layout that holds others, from theirs. */
    const around =
      (read: (...parts: Read[]) => Data) =>
      (parts: Layout[]): Read =>
        read.bind(undefined, ...parts.map(compile));
    const compilers: Entries<NamedLayout, Read, []> = {
      boolean: () => () => input.flag(),
      string: () => text,
      number: () => number,
      int: () => () => numberToData(input.signed()),
      float32: () => () => numberToData(shortestFloat32(input.single())),
      bigint: () => () => ({ $bigint: text() }),
      date: () => () => new Date(input.double()).toJSON() ?? "Invalid Date",
      struct: () => struct,
      reference: () => reference,
      choice: (options) => () => input.pick(options),
      numbers:
        ([length]) =>
        () =>
          list(number, Math.max(1, Math.min(length, input.bytes.length))),
      optional: around((of) => (input.flag() ? of() : UNDEFINED)),
      nullable: around((of) => (input.flag() ? of() : null)),
      list: around((of) => list(of)),
      tuple: around((...items) => list((index) => items[index]!())),
      map: around((key, of) => list(() => [key(), of()])),
      record: around((of) => Object.fromEntries(list(() => [text(), of()]) as [string, Data][])),
      union: around((...variants) => input.pick(variants)()),
      restTuple([rest, ...layouts]) {
        const items = layouts.map(compile);
        return () => {
          const length = input.length();
          return list((index) => tupleItem(items, rest, index, length)!(), length);
        };
      },
      oneOf(members) {
        const reads = members.flatMap(([$as, layout]): Read[] => {
          const read = compile(layout);
          return [read, () => ({ $as, value: read() })];
        });
        return () => input.pick(reads)();
      },
      indexed: around((own, others) => ({ ...(own() as object), ...(others() as object) })),
      fields(layouts) {
        const fill = fields(layouts);
        return () => fill({}, list(text));
      },
      typedArray:
        ([name]) =>
        () => {
          const type = (globalThis as unknown as Record<string, TypedArrayClass>)[name];
          if (!type?.BYTES_PER_ELEMENT) input.damaged("a layout is unknown");
          return Array.from(
            new type!(input.raw(input.count(), type!.BYTES_PER_ELEMENT)),
            (item) => {
              if (typeof item === "bigint") return { $bigint: String(item) };
              return numberToData(name === "Float32Array" ? shortestFloat32(item) : item);
            },
          );
        },
    };
    const fill = fields(fieldsIn(table[0]!));
    return (data) => {
      data.$type = id;
      return fill(data);
    };
  });

  const item = (): Data => (input.flag() ? struct() : reference());
  const root = input.flag() ? list(item) : item();
  const objects: Data[] = [];
  for (const fill of members) objects.push(fill({ $id: idAt(objects.length) }));
  if (input.at < input.bytes.length) input.damaged("bytes are left over");
  return { root, objects };
}
