import type { ClassBinding, Codec } from "../bindings/binding.js";
import type { Literal } from "../bindings/choice.js";
import { heldShape, inSourceOrder } from "../bindings/field.js";
import type { OneOf } from "../bindings/one-of.js";
import type { Registry } from "../bindings/registry.js";
import { dispatch, type FieldShape } from "../bindings/shape.js";

/** How a value is encoded, as a file's header states it. A number is a place in the class's table. */
export type Layout = NamedLayout | number;

export type FieldLayout = [name: string, layout: Layout];
/** `oneOf` is in no file. A build is written from data, by today's layouts alone, and has to tell the member. */
export type MemberLayout = [tag: string, layout: Layout] & { oneOf?: OneOf };

/** `docs/format.md` has the bytes of each. */
export type NamedLayout =
  | Extract<FieldShape, string>
  | "struct"
  | "reference"
  | ["choice", ...saved: Literal[]]
  | ["optional", of: Layout]
  | ["nullable", of: Layout]
  | ["list", of: Layout]
  | ["typedArray", className: string]
  | ["numbers", length: number]
  | ["tuple", ...Layout[]]
  | ["map", key: Layout, of: Layout]
  | ["record", of: Layout]
  | ["fields", ...FieldLayout[]]
  | ["union", ...Layout[]]
  | ["restTuple", rest: number, ...Layout[]]
  | ["oneOf", ...MemberLayout[]]
  | ["indexed", object: Layout, record: Layout];

/** The entries of a `fields` layout. */
export function fieldsIn(layout: Layout): FieldLayout[] {
  return (layout as unknown[]).slice(1) as FieldLayout[];
}

/** The table of a class's layouts: its own, then one for each object type and value type within. */
export function layoutOf(registry: Registry, binding: ClassBinding): Layout[] {
  if (binding.layouts) return binding.layouts;
  const table: Layout[] = [];
  const places = new Map<unknown, number>();
  const entry = (key: unknown, make: () => Layout): number => {
    if (!places.has(key)) {
      places.set(key, places.size);
      table[places.get(key)!] = make();
    }
    return places.get(key)!;
  };
  const object = (codec: Codec): number =>
    entry(codec, () => [
      "fields",
      ...inSourceOrder(codec.fields).map((each): FieldLayout => [
        each.name,
        layout(heldShape(each)),
      ]),
    ]);
  const layout: (shape: FieldShape) => Layout = dispatch<FieldShape, Layout>({
    scalar: ([name]) => name,
    asset: () => "string",
    choice: ([{ saved }]) => ["choice", ...saved],
    flags: () => ["list", "string"],
    optional([of]) {
      // A third flag is always 1. It is stated as `nullable`, unlike in the files of `correct-layouts.ts`.
      const hasThree = of[0] === "nullable" && of[1][0] === "optional";
      return [
        "optional",
        layout(hasThree ? ["nullable", ["nullable", of[1]![1] as FieldShape]] : of),
      ];
    },
    nullable: ([of]) => ["nullable", layout(of)],
    list: ([of]) => ["list", layout(of)],
    set: ([of]) => ["list", layout(of)],
    typedArray: ([className]) => ["typedArray", className],
    tuple([items, { rest } = {}]) {
      const parts = items.map((item) => layout(item));
      if (rest !== undefined) return ["restTuple", rest, ...parts];
      const isNumbers = items.length > 0 && items.every((item) => item === "number");
      return isNumbers ? ["numbers", items.length] : ["tuple", ...parts];
    },
    map: ([key, of]) => ["map", layout(key), layout(of)],
    record: ([, of]) => ["record", layout(of)],
    object: ([codec]) => object(codec()),
    union: ([union]) => ["union", ...union().codecs.map(object)],
    oneOf: ([oneOf]) => entry(oneOf(), () => oneOf().layout(layout)),
    indexed: ([codec, , of]) => ["indexed", object(codec()), ["record", layout(of)]],
    struct: () => "struct",
    reference: () => "reference",
    untyped: () => registry.untypedLayout!(entry),
    value: ([type]) => entry(type, () => layout(registry.value(type).shape)),
  });
  object(binding);
  return (binding.layouts = table);
}
