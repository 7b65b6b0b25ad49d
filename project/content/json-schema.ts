// The JSON Schema of content files, from the shapes in the registry.
import { compareText } from "../../generator/internal.js";
import {
  accepts,
  DOCUMENT_FORMAT,
  dispatch,
  fullFields,
  fullStoredShape,
  inSourceOrder,
  isStruct,
  mayNeedTag,
  variantsOf,
  type ClassBinding,
  type ClassWidgets,
  type Codec,
  type Field,
  type FieldShape,
  type Widgets,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { INSTANCE } from "../../world/internal.js";

type Schema = Record<string, unknown>;

function to(name: string): Schema {
  return {
    $ref: `#/definitions/${encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"))}`,
  };
}

function object(properties: Schema, required: string[] = []): Schema {
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

function record(of: Schema): Schema {
  return { type: "object", additionalProperties: of };
}

function optional(of: Schema): Schema {
  return { anyOf: [of, to("$undefined")] };
}

function list(items: Schema): Schema {
  return { type: "array", items };
}

/** JSON Schema cannot count from a list's end, so any item from `rest` on may be of any of those types. */
function tuple(items: Schema[], minItems = items.length, rest?: number): Schema {
  if (rest !== undefined) {
    const others = rest === items.length - 1 ? items[rest]! : { anyOf: items.slice(rest) };
    const first = { items: items.slice(0, rest), additionalItems: others };
    return { ...list(others), ...(rest > 0 && first), minItems };
  }
  return { type: "array", ...(items.length > 0 && { items }), minItems, maxItems: items.length };
}

/** Applies each schema where a key has its value. Any other value is that of an unknown class, which loads. */
function byKey(key: string, cases: [string, Schema][]): Schema {
  const allOf = cases.map(([value, then]) => ({
    if: object({ [key]: { const: value } }, [key]),
    // oxlint-disable-next-line no-thenable -- the keyword of JSON Schema
    then,
  }));
  const names = { anyOf: [...cases.map(([value]) => ({ const: value })), { type: "string" }] };
  return { ...object({ [key]: names }), ...(allOf.length > 0 && { allOf }) };
}

const TEXT = { type: "string" };
const VERSIONS = {
  version: { type: "integer", minimum: 1 },
  bases: record({ type: "integer", minimum: 1 }),
};

// A class's id never starts with "$", so these names are free.
const COMMON: Record<string, Schema> = {
  $number: {
    anyOf: [
      { type: "number" },
      object({ $number: { enum: ["NaN", "Infinity", "-Infinity", "-0"] } }, ["$number"]),
    ],
  },
  $int: { anyOf: [{ type: "integer" }, object({ $number: { const: "-0" } }, ["$number"])] },
  $bigint: {
    anyOf: [
      { type: "integer" },
      object({ $bigint: { type: "string", pattern: "^-?\\d+$" } }, ["$bigint"]),
    ],
  },
  $undefined: object({ $undefined: { const: true } }, ["$undefined"]),
  $reference: object({ $ref: { anyOf: [TEXT, { ...list(TEXT), minItems: 2 }] }, $document: TEXT }, [
    "$ref",
  ]),
};

export function contentSchema(registry: Registry, widgets: Widgets): Schema {
  const definitions = { ...COMMON };
  const names = new Map<unknown, string>();
  const classes = [...registry.classes()]
    .filter(({ create }) => create)
    .sort((a, b) => compareText(a.id, b.id));
  const casesOf = (wanted: (binding: ClassBinding) => boolean): [string, Schema][] =>
    classes.filter(wanted).map(({ id }) => [id, to(id)]);
  /** A type may contain itself, so each is defined once, under a name. */
  const defined = (key: unknown, make: () => Schema, name = `$object${names.size}`): Schema => {
    if (!names.has(key)) {
      names.set(key, name);
      definitions[name] = make();
    }
    return to(names.get(key)!);
  };
  const property = ({ name, shape, descriptor }: Field): [string, Schema] => {
    const { tooltip, required } = descriptor;
    const whole = required ? optional(schemaOf(shape)) : schemaOf(shape);
    // Beside `$ref`, other keywords are ignored.
    const described = "$ref" in whole ? { allOf: [whole] } : whole;
    return [name, tooltip ? { description: tooltip, ...described } : whole];
  };
  const withFields = (fields: Field[]): Schema => object(Object.fromEntries(fields.map(property)));
  const plain = (codec: Codec): Schema =>
    defined(codec, () => withFields(inSourceOrder(codec.fields)));

  /** A union tells its members apart by what is otherwise not demanded of a file. */
  const memberSchema = (shape: FieldShape): Schema => {
    if (shape[0] === "struct") return { ...schemaOf(shape), required: ["$type"] };
    if (shape[0] !== "object") return schemaOf(shape);
    const needed = (shape[1] as () => Codec)().fields.filter((field) => !field.optional);
    return { allOf: [schemaOf(shape)], required: needed.map(({ name }) => name) };
  };

  const schemaOf: (shape: FieldShape) => Schema = dispatch<FieldShape, Schema>({
    boolean: () => ({ type: "boolean" }),
    string: () => TEXT,
    number: () => to("$number"),
    int: () => to("$int"),
    float32: () => to("$number"),
    bigint: () => to("$bigint"),
    date: () => TEXT,
    asset: () => TEXT,
    choice: ([{ saved }]) => ({ enum: [...new Set(saved)] }),
    flags: ([{ saved }]) =>
      list({ anyOf: [{ enum: saved }, { ...TEXT, pattern: "^-?0x[0-9a-f]+$" }] }),
    optional: ([of]) => optional(schemaOf(of)),
    nullable: ([of]) => ({ anyOf: [schemaOf(of), { type: "null" }] }),
    list: ([of]) => list(schemaOf(of)),
    set: ([of]) => list(schemaOf(of)),
    typedArray: ([, of]) => list(schemaOf(of)),
    tuple: ([items, { required, rest } = {}]) => tuple(items.map(schemaOf), required, rest),
    map: ([key, of]) => list(tuple([schemaOf(key), schemaOf(of)])),
    record: ([, of]) => record(schemaOf(of)),
    object: ([codec]) => plain(codec()),
    union: ([union]) => ({ required: [union().tag.name], anyOf: variantsOf(union()).map(plain) }),
    oneOf: ([oneOf]) =>
      defined(oneOf(), () => {
        const anyOf = oneOf().members.flatMap((member) => {
          const value = memberSchema(member.shape);
          const tagged = object({ $as: { const: member.tag }, value }, ["$as", "value"]);
          return mayNeedTag(registry, oneOf(), member) ? [value, tagged] : [value];
        });
        return anyOf.length > 0 ? { anyOf } : { not: {} };
      }),
    indexed: ([codec, , of]) => ({
      ...record(schemaOf(of)),
      properties: Object.fromEntries(
        codec().fields.flatMap(({ name, was }) => [name, ...was].map((each) => [each, {}])),
      ),
      allOf: [plain(codec())],
    }),
    struct(types) {
      const cases = casesOf((each) => isStruct(each) && accepts(types, each));
      return byKey("$type", cases);
    },
    reference: () => to("$reference"),
    untyped() {
      const make = (): Schema => {
        const self = to("$untyped");
        const markers = ["$ref", "$number", "$bigint", "$undefined", "$type"];
        const plainObject = { ...record(self), propertyNames: { not: { enum: markers } } };
        const struct = { ...schemaOf(["struct"]), required: ["$type"] };
        const marked = ["$number", "$bigint", "$undefined", "$reference"].map(to);
        const simple = [{ type: "null" }, { type: "boolean" }, TEXT];
        return { anyOf: [...simple, ...marked, list(self), struct, plainObject] };
      };
      return defined("$untyped", make, "$untyped");
    },
    value: ([id]) => defined(id, () => schemaOf(fullStoredShape(registry.value(id), widgets)), id),
  });
  for (const binding of classes) {
    const tooltip = (widgets.get(binding.id) as ClassWidgets | undefined)?.tooltip;
    definitions[binding.id] = {
      ...(tooltip && { description: tooltip }),
      ...withFields(fullFields(binding, widgets)),
    };
  }

  const rows = casesOf((each) => !isStruct(each));
  const fieldsByType = rows.map(([id, fields]): [string, Schema] => [id, object({ fields })]);
  const head = { ...VERSIONS, added: record(list(to("$reference"))), removed: { type: "boolean" } };
  const override = { allOf: [object(head, ["type", "version"]), byKey("type", fieldsByType)] };
  definitions[INSTANCE] = object({ of: to("$reference"), overrides: record(override) }, ["of"]);
  const root = { anyOf: [to("$reference"), schemaOf(["struct"])] };
  const header = {
    reflectory: { const: DOCUMENT_FORMAT },
    document: { description: "The name by which other documents refer to this one.", ...TEXT },
    profile: { enum: ["authoring", "build", "save"] },
    highestId: { type: "integer", minimum: 1 },
    types: record(object(VERSIONS, ["version"])),
    root: { anyOf: [root, list(root)] },
    objects: list({
      allOf: [
        object({ $id: TEXT }, ["$id", "$type"]),
        byKey("$type", [...rows, [INSTANCE, to(INSTANCE)]]),
      ],
    }),
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A Reflectory document",
    ...object(header, ["reflectory", "profile", "types", "root", "objects"]),
    definitions,
  };
}
