// Small pieces of TypeScript. Users' text enters generated code through these alone.
import { isIdentifier } from "../text.js";

const INDEX = /^(?:0|[1-9]\d{0,8})$/;

export type Constant = string | number | boolean | readonly Constant[];

/** Property values that are already code. One that is `undefined` is left out. */
export type Properties = Record<string, string | undefined>;

export function literal(value: Constant): string {
  if (typeof value === "object") return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "string") return Object.is(value, -0) ? "-0" : String(value);
  // Invisible and direction-changing characters would let the text misread in a review.
  return JSON.stringify(value).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function propertyName(key: string): string {
  if (key === "__proto__") return `[${literal(key)}]`;
  return isIdentifier(key) || INDEX.test(key) ? key : literal(key);
}

/** Brackets reach a private or protected member, and the compiler still checks them. */
export function member(object: string, key: string, brackets = false): string {
  if (isIdentifier(key) && !brackets) return `${object}.${key}`;
  return `${object}[${INDEX.test(key) ? key : literal(key)}]`;
}

/** Trailing arguments that are `undefined` are left out. */
export function call(callee: string, ...parts: (string | undefined)[]): string {
  while (parts.length > 0 && parts.at(-1) === undefined) parts.pop();
  return `${callee}(${parts.map((part) => part ?? "undefined").join(", ")})`;
}

export function entries(pairs: readonly (readonly [string, string])[]): string {
  return `{ ${pairs.map(([key, code]) => `${propertyName(key)}: ${code}`).join(", ")} }`;
}

export function present(properties: Properties): [string, string][] {
  return Object.entries(properties).filter((pair): pair is [string, string] => Boolean(pair[1]));
}

/** An object literal, or `undefined` if it would be empty. */
export function options(properties: Properties): string | undefined {
  const pairs = present(properties);
  return pairs.length > 0 ? entries(pairs) : undefined;
}

/** Each value as code, without those that say nothing: `undefined`, `false` and empty lists. */
export function constants(values: Record<string, Constant | undefined>): Properties {
  const code: Properties = {};
  for (const [key, value] of Object.entries(values)) {
    const empty = Array.isArray(value) && value.length === 0;
    if (value !== undefined && value !== false && !empty) code[key] = literal(value);
  }
  return code;
}
