import { aliasesOf, type MergeHints } from "../../../project/merge/index.js";
import type { Registry } from "../../../runtime/index.js";
import {
  fieldNamed,
  dispatch,
  variantsOf,
  type Codec,
  type Field,
  type FieldShape,
} from "../../../runtime/internal.js";

type Compound = Exclude<FieldShape, string>;

/** The object types that a shape itself stands for. */
function codecsOf(shape: Compound): Codec[] {
  if (shape[0] === "union") return variantsOf(shape[1]());
  return shape[0] === "object" || shape[0] === "indexed" ? [shape[1]()] : [];
}

const none = (): FieldShape[] => [];

/** The shapes of a value's items or members. A struct is a class, and has hints of its own. */
const itemsOf = dispatch<FieldShape, FieldShape[]>({
  scalar: none,
  asset: none,
  choice: none,
  flags: none,
  optional: (parts) => parts,
  nullable: (parts) => parts,
  list: (parts) => parts,
  set: (parts) => parts,
  typedArray: none,
  tuple: ([items]) => items,
  map: (parts) => parts,
  record: (parts) => parts,
  object: none,
  union: none,
  oneOf: ([oneOf]) => oneOf().members.map(({ shape }) => shape),
  indexed: ([, , of]) => [of],
  struct: none,
  reference: none,
  untyped: none,
  value: none,
});

/** The shapes of these fields, and all the shapes within them. */
function shapesIn(fields: readonly Field[]): Compound[] {
  const shapes = new Set(fields.map(({ shape }) => shape));
  for (const shape of shapes) {
    if (typeof shape === "string") continue;
    for (const item of itemsOf(shape)) shapes.add(item);
    for (const codec of codecsOf(shape)) for (const field of codec.fields) shapes.add(field.shape);
  }
  return [...shapes].filter((shape) => typeof shape !== "string");
}

function isKeyed(shape: FieldShape): boolean {
  if (typeof shape === "string") return false;
  if (shape[0] === "optional" || shape[0] === "nullable") return isKeyed(shape[1]);
  return (
    shape[0] === "map" ||
    ((shape[0] === "list" || shape[0] === "set") && shape[1][0] === "reference")
  );
}

/** What today's classes tell a merge. The merge driver learns the same from locks. */
export function mergeHintsOf(registry: Registry): MergeHints {
  const fieldsOf = (type: string): readonly Field[] => registry.find(type)?.fields ?? [];
  const shapesOf = (type: string, name: string): Compound[] =>
    shapesIn([fieldNamed(registry.find(type), name) ?? []].flat());
  return {
    aliases(type, of) {
      const fields =
        of === "fields"
          ? fieldsOf(type)
          : shapesIn(fieldsOf(type))
              .flatMap(codecsOf)
              .flatMap((codec) => codec.fields);
      return aliasesOf(fields.map(({ name, was }) => [name, ...was]));
    },
    tags: (type) =>
      shapesIn(fieldsOf(type)).flatMap((shape) =>
        shape[0] === "union" ? shape[1]().tag.name : [],
      ),
    listKind(type, name, isDeeper) {
      const field = fieldNamed(registry.find(type), name);
      if (!isDeeper && field && isKeyed(field.shape)) return "keyed";
      return shapesOf(type, name).some(([kind]) => kind === "tuple") ? "tuple" : undefined;
    },
    hasUntaggedObjects: (type, name) =>
      shapesOf(type, name).some(
        (shape) =>
          shape[0] === "oneOf" &&
          itemsOf(shape).filter((each) => /^(object|union|indexed|record)$/.test(String(each[0])))
            .length > 1,
      ),
  };
}
