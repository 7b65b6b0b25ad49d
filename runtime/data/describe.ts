import { isList, isPlain, isUndefined, Link, markedNumber, type Data } from "./data.js";

export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 59)}…` : text);
}

/** A live value, for the end of "Expected a number, but found …". */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (isList(value)) return `a list of ${value.length}`;
  if (isPlain(value)) return "a plain object";
  return `an instance of ${value.constructor?.name || "an unnamed class"}`;
}

/** Like `describeValue`, for saved data. */
export function describeData(data: Data | undefined): string {
  if (data === undefined) return "nothing";
  if (data instanceof Link) return "a reference";
  if (!isPlain(data)) return describeValue(data);
  if (isUndefined(data)) return "undefined";
  if ("$ref" in data) {
    return typeof data.$ref === "number" ? `the id ${data.$ref} without quotes` : "a reference";
  }
  if (typeof data.$type === "string") return `an object of class ${quote(data.$type)}`;
  const number = markedNumber(data);
  return number === undefined ? "an object" : describeValue(number);
}

export function anyOf(names: readonly string[]): string {
  return names.map(quote).join(" or ");
}
