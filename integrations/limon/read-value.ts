import type { XmlElement } from "@rgrove/parse-xml";
import { expected, quote, type Fault } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import { inRange, lengthFault, MOST_ITEMS, NUMBER_NAMES, type NumberType } from "./limits.js";
import { AXES, type Value, type ValueType } from "./model.js";
import { childOf, contentOf, isBlank, textOf } from "./xml.js";

/** Receives the problems of a value. Reading goes on, with zero for what could not be read. */
export interface Notes {
  /** An error: input that Limon rejects or crashes on. */
  fault(at: XmlElement, fault: Fault): void;
  /** A warning: input that Limon reads only in part. */
  warning(at: XmlElement, fault: Fault): void;
}

const WHOLE = /^[ \t\r\n]*([+-]?\d+)/;
const DECIMAL = /^[ \t\r\n]*((?![+-]?0x)[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)/i;

export function readText(element: XmlElement, notes: Notes): string {
  const text = textOf(element);
  if (contentOf(element).length > (text ? 1 : 0)) {
    notes.warning(element, limonFaults.markupInText(element.name, text));
  }
  return text;
}

export function readKeyword<Key extends string>(
  element: XmlElement,
  keywords: Record<Key, string>,
  notes: Notes,
): Key | undefined {
  const text = readText(element, notes);
  const keys = Object.keys(keywords) as Key[];
  const key = keys.find((each) => keywords[each] === text);
  if (key) return key;
  const near = keys.find((each) => keywords[each].toLowerCase() === text.trim().toLowerCase());
  const wanted = near
    ? `exactly ${quote(keywords[near])}`
    : `one of ${Object.values(keywords).join(", ")}`;
  notes.fault(element, expected(`${wanted} in <${element.name}>`, text ? quote(text) : "nothing"));
  return undefined;
}

export function readBoolean(element: XmlElement, notes: Notes): boolean {
  return readKeyword(element, { yes: "True", no: "False" }, notes) === "yes";
}

/** Reads as C++ does: white space is skipped, and the number ends where it can go on no further. */
export function readNumber(
  at: XmlElement,
  type: NumberType,
  notes: Notes,
  text: string = readText(at, notes),
): number | bigint {
  const whole = type === "int" || type === "long";
  const [read, digits] = (whole ? WHOLE : DECIMAL).exec(text) ?? [];
  if (read === undefined || digits === undefined) {
    const found = isBlank(text) ? "nothing" : quote(text);
    notes.fault(at, expected(`a number in <${at.name}>`, found));
    return 0;
  }
  const number = Number(digits);
  const large = whole && Number.isFinite(number) && !Number.isSafeInteger(number);
  // Adding 0 turns -0, which no integer is, into 0.
  const value = large ? BigInt(digits) : whole ? number + 0 : number;
  if (!inRange(value, type)) {
    notes.fault(at, limonFaults.numberOutOfRange(quote(digits), NUMBER_NAMES[type]));
    return 0;
  }
  const rest = text.slice(read.length);
  if (!isBlank(rest)) {
    const hint = !whole && /^,\d/.test(rest) ? ". Write a decimal point, not a comma" : "";
    notes.warning(at, limonFaults.partlyReadNumber(text, value, hint));
  }
  return value;
}

function readString(element: XmlElement, notes: Notes): string {
  const text = readText(element, notes);
  const fault = lengthFault(text);
  if (fault) notes.warning(element, fault);
  return text;
}

function readArray(element: XmlElement, type: NumberType, notes: Notes): Value {
  const slots = readText(element, notes).split(",");
  const count = Math.trunc(Number(readNumber(element, type, notes, slots[0])));
  if (count < 0 || count > MOST_ITEMS + 1) {
    const wanted = `a count from 1 to ${MOST_ITEMS + 1}, itself included, at the start of the array`;
    notes.fault(element, expected(wanted, String(count)));
    return [];
  }
  const given = slots.length - (isBlank(slots.at(-1)!) ? 1 : 0);
  if (given > Math.max(count, 1) || slots.length < count) {
    notes.warning(element, limonFaults.miscountedArray(count, given));
  }
  return Array.from({ length: Math.max(count - 1, 0) }, (_, index) =>
    readNumber(element, type, notes, slots[index + 1] ?? slots.at(-1)),
  );
}

function readVector(element: XmlElement, notes: Notes): Value {
  const parts = AXES.map((axis) => childOf(element, axis));
  if (!parts.some(Boolean)) notes.warning(element, limonFaults.emptyVector);
  const [x, ...others] = parts;
  if (textOf(x) && others.every((part) => part && !textOf(part))) {
    notes.fault(others[0]!, limonFaults.halfSavedVector);
    return [readNumber(x!, "float", notes), 0, 0, 0];
  }
  return parts.map((part) => (part ? readNumber(part, "float", notes) : 0));
}

const READERS: Record<ValueType, (element: XmlElement, notes: Notes) => Value> = {
  STRING: readString,
  DOUBLE: (element, notes) => readNumber(element, "double", notes),
  LONG: (element, notes) => readNumber(element, "long", notes),
  LONG_ARRAY: (element, notes) => readArray(element, "long", notes),
  FLOAT_ARRAY: (element, notes) => readArray(element, "float", notes),
  BOOLEAN: readBoolean,
  VEC4: readVector,
  MAT4(element, notes) {
    notes.fault(element, limonFaults.setMatrix);
    return zeroOf("MAT4");
  },
};

function zeroOf(type: ValueType): Value {
  if (type === "VEC4" || type === "MAT4") return Array<number>(type === "VEC4" ? 4 : 16).fill(0);
  if (type.endsWith("ARRAY")) return [];
  return type === "STRING" ? "" : type === "BOOLEAN" ? false : 0;
}

/** The value of a `Parameter` element. Problems are reported as if the parameter were set. */
export function readValue(parameter: XmlElement, type: ValueType, notes: Notes): Value {
  const element = childOf(parameter, "Value");
  if (element) return READERS[type](element, notes);
  if (type !== "STRING") notes.fault(parameter, limonFaults.missingValueElement);
  return zeroOf(type);
}
