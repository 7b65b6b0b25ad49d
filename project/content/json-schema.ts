// The JSON Schema of content files. The generated widgets describe every class, those of packages and
// hand-written ones too, so they are run against a builder whose widgets are schemas.
import { compareText } from "../../generator/internal.js";
import {
  accepts,
  DOCUMENT_FORMAT,
  escapeKey,
  isStruct,
  type ClassBinding,
  type ClassWidgets,
  type Rows,
  type ValueWidgets,
  type WidgetBuilder,
  type Widgets,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { INSTANCE } from "../../world/internal.js";

type Schema = Record<string, unknown>;
type Property = [name: string, Schema];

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

function list(items: Schema): Schema {
  return { type: "array", items };
}

function tuple(items: Schema[], minItems = items.length): Schema {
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
  const fieldsOf = (rows: Rows): Schema =>
    object(
      Object.fromEntries(
        (rows(builder) as (Property | undefined)[]).filter((row) => row !== undefined),
      ),
    );
  const plain = (rows: Rows): Schema => defined(rows, () => fieldsOf(rows));

  const builder: WidgetBuilder<unknown, Schema, Property | undefined> = {
    field(key, schema, { savedAs = key, tooltip, required } = {}) {
      const whole = required ? builder.optional(schema) : schema;
      // Beside `$ref`, other keywords are ignored.
      const described = "$ref" in whole ? { allOf: [whole] } : whole;
      return [escapeKey(savedAs), tooltip ? { description: tooltip, ...described } : whole];
    },
    button: () => undefined,
    boolean: () => ({ type: "boolean" }),
    string: () => TEXT,
    number: () => to("$number"),
    int: () => to("$int"),
    float32: () => to("$number"),
    bigint: () => to("$bigint"),
    date: () => TEXT,
    asset: () => TEXT,
    choice: (...options) => ({ enum: options }),
    optional: (of) => ({ anyOf: [of, to("$undefined")] }),
    nullable: (of) => ({ anyOf: [of, { type: "null" }] }),
    list,
    set: list,
    typedArray: (_, of) => list(of),
    tuple: (items, options) => tuple(items, options?.required),
    map: (key, of) => list(tuple([key, of])),
    record: (_, of) => record(of),
    object: plain,
    union: (tag, ...variants) => ({ required: [escapeKey(tag)], anyOf: variants.map(plain) }),
    struct: (...types) =>
      byKey(
        "$type",
        casesOf((each) => isStruct(each) && accepts(types, each)),
      ),
    reference: () => to("$reference"),
    inline: () => to("$reference"),
    value: (id) =>
      defined(id, () => (widgets.get(id) as ValueWidgets).stored(builder) as Schema, id),
  };
  for (const { id, rows } of classes) {
    const own = widgets.get(id) as ClassWidgets | undefined;
    definitions[id] = {
      ...(own?.tooltip && { description: own.tooltip }),
      ...fieldsOf(own?.rows ?? rows!),
    };
  }

  const rows = casesOf((each) => !isStruct(each));
  const override = {
    allOf: [
      object({ ...VERSIONS, added: record(list(to("$reference"))), removed: { type: "boolean" } }, [
        "type",
        "version",
      ]),
      byKey(
        "type",
        rows.map(([id, fields]) => [id, object({ fields })]),
      ),
    ],
  };
  definitions[INSTANCE] = object({ of: to("$reference"), overrides: record(override) }, ["of"]);
  const root = { anyOf: [to("$reference"), builder.struct()] };
  const header = {
    reflectory: { const: DOCUMENT_FORMAT },
    document: { description: "The name by which other documents refer to this one.", ...TEXT },
    profile: { enum: ["authoring", "build", "save"] },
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
