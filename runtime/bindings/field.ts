import { escapeKey } from "../data/data.js";
import type {
  Parameter,
  ParameterHints,
  ParameterValueType,
  RequestType,
} from "../parameters/parameter.js";
import type { Codec } from "./binding.js";
import type { Choice } from "./choice.js";
import type { readRows } from "./rows.js";
import { dispatch, type FieldShape } from "./shape.js";

/** What generated code says about a field or a property. Without a `valueType`, the types and their hints follow from the shape. */
export interface FieldSpec extends Omit<ParameterHints, "options"> {
  shape?: FieldShape;
  requestType?: RequestType;
  valueType?: ParameterValueType;
  label?: string;
  was?: string[];
  /** Present if the field is a choice, or an optional one. */
  choice?: Choice;
  /** A getter and setter pair. */
  accessor?: boolean;
  /** The name to save it under, where that is not its key. */
  savedAs?: string;
  /** A property marked with `?`, which an object may lack. */
  absent?: boolean;
  /** Whether its initializer names an object that others may hold too, which a load must not fill. */
  shared?: boolean;
  /** Its position in source. Stated only in a table whose keys JavaScript reorders, as it does `0`. */
  place?: number;
  /** @internal A field of contract 1 states no shape, and brings the function that finds those of its class. */
  deriveShapes?: ((codec: Codec) => void) & { readRows: typeof readRows };
}

export interface Limits {
  min: number;
  max: number;
}

/** A field of a class, or a property of an object type. */
export interface Field {
  /** On the object. */
  key: string;
  /** In data. */
  name: string;
  /** Former names in data. */
  was: string[];
  limits: Limits | undefined;
  /** Whether it may be `undefined`, by its type or because it is required. */
  optional: boolean;
  accessor: boolean;
  choice: Choice | undefined;
  descriptor: Omit<Parameter, "value" | "isSet">;
  /** @internal What generated code stated, which subclasses and widgets take their hints from. */
  spec: FieldSpec;
  /** @internal The declared type: `!` adds nothing to it. */
  shape: FieldShape;
  /** @internal See `FieldSpec`. */
  absent: boolean;
  /** @internal See `FieldSpec`. */
  shared: boolean;
  /** @internal See `FieldSpec`. */
  place: number;
}

/** `turnRate` as "Turn rate", and `max_HP` as "Max HP". */
export function inWords(key: string): string {
  const words = key.match(
    /\p{Lu}{2,}(?:s(?!\p{Ll})|(?!\p{Ll}))|\p{Lu}?[^\p{Lu}\d\s_$-]+|\p{Lu}|\d+/gu,
  );
  const text = words?.map((word) => (/^.\p{Ll}+$/u.test(word) ? word.toLowerCase() : word));
  return text?.join(" ").replace(/^./u, (first) => first.toUpperCase()) ?? key;
}

function entry(requestType: RequestType, valueType = requestType, hints?: FieldSpec): FieldSpec {
  return { requestType, valueType, ...hints };
}

const ARRAYS: Partial<Record<string, ParameterValueType>> = {
  int: "LONG_ARRAY",
  number: "FLOAT_ARRAY",
  float32: "FLOAT_ARRAY",
};

/** What a shape says of its parameter. `declared` is the request type that its classes declare. */
const impliedBy: (shape: FieldShape, declared: string | undefined) => FieldSpec =
  /* @__PURE__ */ dispatch<FieldShape, FieldSpec, [declared: string | undefined]>({
    boolean: () => entry("SWITCH", "BOOLEAN"),
    string: () => entry("FREE_TEXT", "STRING"),
    number: () => entry("FREE_NUMBER", "DOUBLE"),
    int: () => entry("FREE_NUMBER", "LONG"),
    float32: () => entry("FREE_NUMBER", "DOUBLE"),
    bigint: () => entry("FREE_NUMBER", "LONG", { bigint: true }),
    date: () => entry("DATE"),
    asset: ([assetType]) => entry("ASSET", "STRING", { assetType }),
    choice: ([choice]) => entry("MULTI_SELECT", "STRING", { choice }),
    flags: () => entry("FREE_NUMBER", "LONG"),
    optional: ([of], declared) => ({ ...impliedBy(of, declared), optional: true }),
    nullable: ([of], declared) => ({ ...impliedBy(of, declared), nullable: true }),
    list: ([of]) => entry("LIST", typeof of === "string" ? ARRAYS[of] : "LIST"),
    set: () => entry("LIST"),
    typedArray: () => entry("LIST"),
    tuple: () => entry("TUPLE"),
    map: () => entry("MAP"),
    record: () => entry("MAP"),
    object: () => entry("STRUCT"),
    union: () => entry("STRUCT"),
    oneOf: () => entry("VALUE"),
    indexed: () => entry("STRUCT"),
    struct: (types, declared) => entry("STRUCT", declared && "REFERENCE", { types }),
    reference: (types) => entry("REFERENCE", "REFERENCE", { types }),
    untyped: () => entry("VALUE"),
    value: ([type, requestType = "VALUE", valueType = "VALUE"]) =>
      entry(requestType, valueType, { types: [type] }),
  });

/** Completes a table of fields or properties with their keys. */
export function describe<Key extends string | number>(
  specs: Record<Key, FieldSpec>,
): Record<Key, Field> {
  const fields = Object.entries<FieldSpec>(specs).map(([key, spec]): [string, Field] => {
    const { shape, absent = false, shared = false, place = 0, deriveShapes: _, ...stated } = spec;
    const implied = shape && !spec.valueType && impliedBy(shape, spec.requestType);
    const { requestType = "", valueType = "", label, ...rest } = { ...implied, ...stated };
    const { was = [], choice, accessor = false, savedAs = key, ...hints } = rest;
    const options = choice && { options: [...choice.options.keys()] };
    const { min = -Infinity, max = Infinity } = hints;
    const description = label ?? inWords(key);
    return [
      key,
      {
        key,
        name: escapeKey(savedAs),
        was: was.map(escapeKey),
        limits: (hints.min ?? hints.max) === undefined ? undefined : { min, max },
        optional: hints.optional ?? hints.required ?? false,
        accessor,
        choice,
        descriptor: { key, description, requestType, valueType, ...options, ...hints },
        spec,
        shape: shape!,
        absent,
        shared,
        place,
      },
    ];
  });
  return Object.fromEntries(fields) as Record<Key, Field>;
}

/** The field that is saved under this name, today or formerly. */
export function fieldNamed(
  owner: { fields: readonly Field[] } | undefined,
  name: string,
): Field | undefined {
  const fields = owner?.fields ?? [];
  return (
    fields.find((field) => field.name === name) ?? fields.find(({ was }) => was.includes(name))
  );
}

export function inSourceOrder(fields: readonly Field[]): Field[] {
  return [...fields].sort((a, b) => a.place - b.place);
}

/** The shape of what a field can hold: a required one is `undefined` until it is given. */
export function heldShape(field: Field): FieldShape {
  const { shape, optional, spec } = field;
  // An untyped `object | null` has its `optional` within its `nullable`.
  const isWithin = shape[0] === "nullable" && shape[1][0] === "optional" && !spec.required;
  return optional && shape[0] !== "optional" && !isWithin ? ["optional", shape] : shape;
}
