import { describeChoice, type Choice, type Literal } from "../bindings/choice.js";
import { describeValue, quote } from "../data/describe.js";
import type { CvarDetails, CvarType, CvarValue } from "./declaration.js";
import { fold } from "./names.js";

/** What a cvar may hold. */
export interface Rule {
  type: CvarType;
  choice?: Choice | undefined;
  default: CvarValue;
  details: CvarDetails;
}

/** A value as a file or the console gives it. `isString` says that it had the `~` prefix. */
export class Written {
  constructor(
    readonly text: string,
    readonly isString = false,
  ) {}
}

export class Refusal {
  constructor(
    /** It continues a sentence that starts with the cvar's name. */
    readonly cause: string,
    /** What the cvar goes to. Without one, it keeps its value. */
    readonly neutral?: number,
  ) {}
}

const NUMBER = /^(?:[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+)$/i;
const WITH_COMMA = /^[+-]?[\d.]*,\d[\d.,]*$/;
const [YES, NO] = [/^(?:true|on|yes)$/i, /^(?:false|off|no)$/i];

function numberIn(text: string): number | undefined {
  const plain = text.trim().replace("\u2212", "-");
  return NUMBER.test(plain) ? Number(plain) : undefined;
}

/** Whether a word is a number or a boolean, after which no text belongs to the value. */
export function isWholeValue(word: string): boolean {
  return numberIn(word) !== undefined || YES.test(word) || NO.test(word);
}

function textOf(given: unknown): string | undefined {
  return given instanceof Written ? given.text : typeof given === "string" ? given : undefined;
}

function takes(wanted: string, given: unknown): string {
  const text = textOf(given);
  return `takes ${wanted}, not ${text === undefined ? describeValue(given) : quote(text)}`;
}

function toNumber(given: unknown, rule: Rule): number | Refusal {
  const { min = -Infinity, max = Infinity } = rule.details;
  const wanted = rule.type === "int" ? "a whole number" : "a number";
  const text = textOf(given);
  // An infinite default, as for "no limit", is the one value that need not be finite.
  const isDefault = text === String(rule.default);
  const value = text === undefined ? given : isDefault ? rule.default : numberIn(text);
  if (text !== undefined && value === undefined) {
    const cause = WITH_COMMA.test(text.trim())
      ? `cannot read the comma in ${quote(text)}: write a decimal point, and no separator of thousands`
      : takes(wanted, text);
    // Text with a digit was meant as some number, and 0 would be a wrong guess at it.
    if (/\p{N}/u.test(text)) return new Refusal(cause);
    return new Refusal(cause, min <= 0 && max >= 0 ? 0 : (rule.default as number));
  }
  if (typeof value !== "number") return new Refusal(takes(wanted, given));
  if (rule.type === "int" && !Number.isSafeInteger(value)) {
    const limit = Math.abs(value) > Number.MAX_SAFE_INTEGER ? " of at most 2^53 - 1" : "";
    return new Refusal(takes(wanted + limit, given));
  }
  if (!Number.isFinite(value) && value !== rule.default) {
    return new Refusal(takes("a finite number", given));
  }
  if (value < min) return new Refusal(`cannot be ${value}, which is below its minimum of ${min}`);
  if (value > max) return new Refusal(`cannot be ${value}, which is above its maximum of ${max}`);
  // No text would bring a negative zero back.
  return value === 0 ? 0 : value;
}

function toBoolean(given: unknown): boolean | Refusal {
  if (typeof given === "boolean") return given;
  const text = textOf(given)?.trim();
  const number = text === undefined ? given : numberIn(text);
  if (number === 1 || YES.test(text ?? "")) return true;
  if (number === 0 || NO.test(text ?? "")) return false;
  return new Refusal(takes("1 or 0 (or true, false, on, off)", given));
}

function toText(given: unknown): string | Refusal {
  const isScalar = typeof given === "number" || typeof given === "boolean";
  const text = isScalar ? String(given) : textOf(given);
  if (text === undefined) return new Refusal(takes("text", given));
  return /[\r\n]/.test(text) ? new Refusal("cannot hold a carriage return or a newline") : text;
}

/** Code gives a member's value and a player its name, so each is tried first for its own side. */
function toChoice(given: unknown, { choice }: Rule): Literal | Refusal {
  const { fromData, places, values } = choice!;
  if (places.has(given)) return given as Literal;
  const text = textOf(given);
  if (text !== undefined) {
    const names = [...fromData].map(([name, value]) => [String(name), value] as const);
    const named =
      names.find(([name]) => name === text) ??
      names.find(([name]) => fold(name) === fold(text.trim()));
    // A cvar that was a boolean is saved as 1 or 0.
    const readings = [text, numberIn(text), toBoolean(text)];
    const value = named?.[1] ?? values.find((each) => readings.includes(each));
    if (value !== undefined) return value;
  }
  return new Refusal(takes(describeChoice(choice!), given));
}

const CONVERTERS: Record<CvarType, (given: unknown, rule: Rule) => CvarValue | Refusal> = {
  string: toText,
  int: toNumber,
  float: toNumber,
  boolean: toBoolean,
  choice: toChoice,
};

/** The one check of every write, whether it comes from code, the console or a file. */
export function convert(rule: Rule, given: unknown): CvarValue | Refusal {
  return CONVERTERS[rule.type](given, rule);
}

/** A value as the console shows it, which `convert` reads back. */
export function format({ choice }: Rule, value: CvarValue): string {
  if (choice) return String(choice.toData.get(value));
  return String(typeof value === "boolean" ? Number(value) : value);
}

/** The rule of a cvar that no code has declared, which follows from how its value looks. */
export function inferRule(given: unknown): Rule {
  const bare = given instanceof Written && !given.isString ? given.text : "";
  if (typeof given === "number" || Number.isFinite(numberIn(bare))) {
    return { type: "float", default: 0, details: {} };
  }
  return typeof given === "boolean" || bare === "true" || bare === "false"
    ? { type: "boolean", default: false, details: {} }
    : { type: "string", default: "", details: {} };
}
