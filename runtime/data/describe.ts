import type { Problem } from "../error.js";
import { Invalid, isPlain, isUndefined, Link, markedNumber, type Data } from "./data.js";

export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 59)}…` : text);
}

/** A live value, for the end of "Expected a number, but found …". */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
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

export function expected(wanted: string, found: string): string {
  return `Expected ${wanted}, but found ${found}`;
}

export type Need = (
  holds: boolean,
  path: string,
  wanted: string,
  found: Data | undefined,
) => boolean;

/** For data that no generated code reads: each check that does not hold adds to `problems`. */
export function checker(problems: Problem[]): Need {
  return (holds, path, wanted, found) => {
    if (!holds) problems.push({ path, message: expected(wanted, describeData(found)) });
    return holds;
  };
}

export function anyOf(names: readonly string[]): string {
  return names.map(quote).join(" or ");
}

export function joinPath(path: string, key: string | number): string {
  if (typeof key === "number") return `${path}[${key}]`;
  if (!/^[\p{L}_$][\p{L}\d_$]*$/u.test(key)) return `${path}[${quote(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** Adds a problem for each `Invalid` within `data`. */
export function collectInvalid(data: Data | undefined, path: string, problems: Problem[]): void {
  if (data instanceof Invalid) problems.push({ path, message: data.message });
  else if (Array.isArray(data)) {
    data.forEach((item, index) => collectInvalid(item, joinPath(path, index), problems));
  } else if (isPlain(data)) {
    for (const name of Object.keys(data))
      collectInvalid(data[name], joinPath(path, name), problems);
  }
}

export function describeLength(least: number, most: number): string {
  return least === most ? `a list of ${most}` : `a list of ${least} to ${most}`;
}
