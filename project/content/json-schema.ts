// The JSON Schema of content files, from the shapes in the registry.
import { compareText } from "../../generator/internal.js";
import {
  accepts,
  allowsEmptySlots,
  DOCUMENT_FORMAT,
  dispatch,
  fullFields,
  fullStoredShape,
  hasMigrations,
  inSourceOrder,
  isStruct,
  mayNeedTag,
  plainVersionOf,
  SCHEMA_KEY,
  variantsOf,
  type ClassBinding,
  type ClassWidgets,
  type Codec,
  type Field,
  type FieldShape,
  type PlainForm,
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

/** A list with empty slots. */
function sparse(items: Schema): Schema {
  return {
    ...object({ $length: { type: "integer", minimum: 0 } }, ["$length"]),
    patternProperties: { "^(0|[1-9]\\d*)$": items },
    additionalProperties: false,
  };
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

/** What `describeClasses` has defined. */
interface Described {
  schemaOf(shape: FieldShape): Schema;
  casesOf(wanted: (binding: ClassBinding) => boolean): [id: string, schema: Schema][];
  /** An object of one of these classes, in plain data. */
  nested(types: string[]): Schema;
}

/** Adds each class to `definitions`, as documents have it or else as plain data has. */
function describeClasses(
  registry: Registry,
  widgets: Widgets,
  definitions: Record<string, Schema>,
  inPlainData: boolean,
): Described {
  const prefix = inPlainData ? "$plain:" : "";
  const names = new Map<unknown, string>();
  const classes = [...registry.classes()]
    .filter(({ create }) => create)
    .sort((a, b) => compareText(a.id, b.id));
  const casesOf = (wanted: (binding: ClassBinding) => boolean): [string, Schema][] =>
    classes.filter(wanted).map(({ id }) => [id, to(prefix + id)]);
  /** A type may contain itself, so each is defined once, under a name. */
  const defined = (key: unknown, make: () => Schema, name = `$object${names.size}`): Schema => {
    if (!names.has(key)) {
      names.set(key, prefix + name);
      definitions[prefix + name] = make();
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
  /** In plain data an unknown key is an error. Former names load, and yet are not offered. */
  const closed = ({ fields, retired }: Codec, others: string[] = []): Schema => {
    const known = [...fields.flatMap(({ name, was }) => [name, ...was]), ...retired, ...others];
    return inPlainData ? { propertyNames: known.length > 0 && { enum: known } } : {};
  };
  const plain = (codec: Codec): Schema =>
    defined(codec, () => withFields(inSourceOrder(codec.fields)));
  const exact = (codec: Codec): Schema =>
    inPlainData ? { allOf: [plain(codec)], ...closed(codec) } : plain(codec);
  const nested = (types: string[]): Schema => {
    const cases = casesOf((each) => accepts(types, each));
    const named = types.length === 1 && cases.find(([id]) => id === types[0])?.[1];
    const ids = cases.length > 0 && { enum: cases.map(([id]) => id) };
    const typed = { ...byKey("$type", cases), ...object({ $type: ids }) };
    return { ...typed, if: { required: ["$type"] }, else: named || false };
  };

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
    list: ([of]) =>
      allowsEmptySlots(of)
        ? { anyOf: [list(schemaOf(of)), sparse(schemaOf(["untyped"]))] }
        : list(schemaOf(of)),
    set: ([of]) => list(schemaOf(of)),
    typedArray: ([, of]) => list(schemaOf(of)),
    tuple: ([items, { required, rest } = {}]) => tuple(items.map(schemaOf), required, rest),
    map: ([key, of]) => list(tuple([schemaOf(key), schemaOf(of)])),
    record: ([, of]) => record(schemaOf(of)),
    object: ([codec]) => exact(codec()),
    union: ([union]) => ({ required: [union().tag.name], anyOf: variantsOf(union()).map(exact) }),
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
      if (inPlainData) return nested(types);
      const cases = casesOf((each) => isStruct(each) && accepts(types, each));
      return byKey("$type", cases);
    },
    reference: (types) => (inPlainData ? nested(types) : to("$reference")),
    untyped() {
      const make = (): Schema => {
        const self = to(`${prefix}$untyped`);
        const markers = ["$ref", "$number", "$bigint", "$undefined", "$type", "$class", "$length"];
        const plainObject = { ...record(self), propertyNames: { not: { enum: markers } } };
        const struct = { ...schemaOf(["struct"]), required: ["$type"] };
        const marked = ["$number", "$bigint", "$undefined", "$reference"].map(to);
        const simple = [{ type: "null" }, { type: "boolean" }, TEXT];
        const type = object({ $class: TEXT }, ["$class"]);
        return {
          anyOf: [...simple, ...marked, type, list(self), sparse(self), struct, plainObject],
        };
      };
      return defined("$untyped", make, "$untyped");
    },
    value: ([id]) => defined(id, () => schemaOf(fullStoredShape(registry.value(id), widgets)), id),
  });
  for (const binding of classes) {
    const tooltip = (widgets.get(binding.id) as ClassWidgets | undefined)?.tooltip;
    const fields = withFields(fullFields(binding, widgets));
    const version =
      inPlainData && hasMigrations(registry, binding) && plainVersionOf(registry, binding);
    if (version) {
      fields.properties = { $version: { default: version }, ...(fields.properties as Schema) };
      fields.required = ["$version"];
    }
    definitions[prefix + binding.id] = {
      ...(tooltip && { description: tooltip }),
      ...fields,
      ...closed(binding, ["$type", "$version", SCHEMA_KEY]),
    };
  }
  return { schemaOf, casesOf, nested };
}

const DRAFT = "http://json-schema.org/draft-07/schema#";

function formSchema({ nested }: Described, { holds, binding }: PlainForm): Schema {
  const one = nested([binding.id]);
  if (holds === "one") return one;
  return holds === "list" ? list(one) : { ...record(one), properties: { [SCHEMA_KEY]: TEXT } };
}

/** The schema of the data files that have this form. */
export function dataSchema(registry: Registry, widgets: Widgets, form: PlainForm): Schema {
  const definitions = { ...COMMON };
  const schema = formSchema(describeClasses(registry, widgets, definitions, true), form);
  return { $schema: DRAFT, title: `Plain data of ${form.binding.id}`, ...schema, definitions };
}

/** The schema of documents, and of the data files that have one of these forms. */
export function contentSchema(
  registry: Registry,
  widgets: Widgets,
  forms: readonly PlainForm[] = [],
): Schema {
  const definitions = { ...COMMON };
  const { schemaOf, casesOf } = describeClasses(registry, widgets, definitions, false);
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
  const document = object(header, ["reflectory", "profile", "types", "root", "objects"]);
  if (forms.length === 0)
    return { $schema: DRAFT, title: "A Reflectory document", ...document, definitions };
  const described = describeClasses(registry, widgets, definitions, true);
  return {
    $schema: DRAFT,
    title: "A Reflectory document or data file",
    if: object({ reflectory: { type: "number" } }, ["reflectory"]),
    // oxlint-disable-next-line no-thenable -- the keyword of JSON Schema
    then: document,
    else: { anyOf: forms.map((form) => formSchema(described, form)) },
    definitions,
  };
}
