import { describeValue, expected, refuse } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import { inRange, lengthFault, MOST_ITEMS, NUMBER_NAMES, type NumberType } from "./limits.js";
import type { ValueType } from "./model.js";
import { isBlank } from "./xml.js";

// Each function here gives markup that Limon reads as the value given, or refuses the value.

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
// oxlint-disable-next-line no-control-regex
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

function mistyped(wanted: string, value: unknown): never {
  return refuse("", expected(wanted, describeValue(value)));
}

export function writeText(text: unknown): string {
  if (typeof text !== "string") mistyped("text", text);
  const code = NOT_XML.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase();
  if (code) refuse("", limonFaults.unwritableCharacter(code));
  if (text && isBlank(text)) refuse("", limonFaults.blankText);
  return text.replace(/[&<>\r]/g, (character) => ESCAPES[character]!);
}

export function writeKeyword(key: unknown, keywords: Record<string, string>): string {
  if (typeof key === "string" && Object.hasOwn(keywords, key)) return keywords[key]!;
  return mistyped(`one of ${Object.keys(keywords).join(", ")}`, key);
}

export function writeBoolean(value: unknown): string {
  if (typeof value !== "boolean") mistyped("true or false", value);
  return value ? "True" : "False";
}

/** A decimal has Limon's six places where they are exact, and otherwise all that it needs. */
export function writeNumber(value: unknown, type: NumberType): string {
  if (typeof value !== "number" && typeof value !== "bigint") mistyped("a number", value);
  const whole = type === "int" || type === "long";
  if (typeof value === "number" && !(whole ? Number.isInteger : Number.isFinite)(value)) {
    mistyped(whole ? "a whole number" : "a finite number", value);
  }
  if (!inRange(value, type))
    refuse("", limonFaults.numberOutOfRange(String(value), NUMBER_NAMES[type]));
  if (whole || typeof value === "bigint") return BigInt(value).toString();
  const fixed = (Object.is(value, -0) ? "-" : "") + value.toFixed(6);
  return Number(fixed) === value ? fixed : String(value);
}

function writeString(value: unknown): string {
  const markup = writeText(value);
  const fault = lengthFault(value as string);
  return fault ? refuse("", fault) : markup;
}

function writeArray(items: unknown, type: NumberType): string {
  if (!Array.isArray(items)) mistyped("a list of numbers", items);
  if (items.length > MOST_ITEMS) {
    refuse("", limonFaults.arrayTooLong(items.length, MOST_ITEMS));
  }
  return [items.length + 1, ...items].map((item) => writeNumber(item, type)).join(",");
}

/** A vector gives the markup of each of its four parts. */
export const WRITERS: Record<ValueType, (value: unknown, isSet: boolean) => string | string[]> = {
  STRING: writeString,
  DOUBLE: (value) => writeNumber(value, "double"),
  LONG: (value) => writeNumber(value, "long"),
  LONG_ARRAY: (value) => writeArray(value, "long"),
  FLOAT_ARRAY: (value) => writeArray(value, "float"),
  BOOLEAN: writeBoolean,
  VEC4(value) {
    if (!Array.isArray(value) || value.length !== 4) mistyped("four numbers", value);
    return Array.from(value, (part) => writeNumber(part, "float"));
  },
  MAT4: (_, isSet) => (isSet ? refuse("", limonFaults.unwritableMatrix) : ""),
};
