import { escapeKey } from "../data/data.js";
import type {
  Parameter,
  ParameterHints,
  ParameterValueType,
  RequestType,
} from "../parameters/parameter.js";
import type { Choice } from "./choice.js";

/** What generated code says about a field or a property, besides its shape. */
export interface FieldSpec extends Omit<ParameterHints, "options"> {
  requestType?: RequestType;
  valueType?: ParameterValueType;
  label?: string;
  was?: string[];
  /** Present if the field is a choice, or an optional one. Of properties, only a tag has it. */
  choice?: Choice;
  /** A getter and setter pair. */
  accessor?: boolean;
  /** The name to save it under, where that is not its key. */
  savedAs?: string;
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
}

/** `turnRate` as "Turn rate", and `max_HP` as "Max HP". */
export function inWords(key: string): string {
  const words = key.match(
    /\p{Lu}{2,}(?:s(?!\p{Ll})|(?!\p{Ll}))|\p{Lu}?[^\p{Lu}\d\s_$-]+|\p{Lu}|\d+/gu,
  );
  const text = words?.map((word) => (/^.\p{Ll}+$/u.test(word) ? word.toLowerCase() : word));
  return text?.join(" ").replace(/^./u, (first) => first.toUpperCase()) ?? key;
}

/** A field of a class. */
export function field(
  requestType: RequestType,
  valueType: ParameterValueType,
  spec?: FieldSpec,
): FieldSpec {
  return { requestType, valueType, ...spec };
}

/** Completes a table of fields or properties with their keys. */
export function describe<Key extends string | number>(
  specs: Record<Key, FieldSpec>,
): Record<Key, Field> {
  const fields = Object.entries<FieldSpec>(specs).map(([key, spec]): [string, Field] => {
    const { requestType = "", valueType = "", label, ...rest } = spec;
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
      },
    ];
  });
  return Object.fromEntries(fields) as Record<Key, Field>;
}
