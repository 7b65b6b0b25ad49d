import {
  markedNumber,
  numberToData,
  quote,
  type Data,
  type FieldHints,
} from "../../../runtime/internal.js";
import type { NumberType } from "./nodes.js";

export type Numeric = number | bigint;

export function isWhole(type: NumberType): boolean {
  return type === "int" || type === "bigint";
}

export function numberOf(data: Data | undefined): Numeric | undefined {
  return typeof data === "number" ? data : markedNumber(data);
}

export function numberData(value: Numeric, type: NumberType): Data {
  return type === "bigint" ? { $bigint: String(BigInt(value)) } : numberToData(Number(value));
}

export function clamp(value: Numeric, hints: FieldHints, type: NumberType): Numeric {
  const { min = -Infinity, max = Infinity } = hints;
  if (value < min) return isWhole(type) ? Math.ceil(min) : min;
  if (value > max) return isWhole(type) ? Math.floor(max) : max;
  return value;
}

/**
 * A number that may have been typed is shown whole, and so is any if `exact`, as in a focused box.
 * Others get seven digits, or as many more as keep a fraction from looking whole, but for the noise
 * of arithmetic. From 1e21 on, a number is written with an exponent and does not look whole.
 */
export function formatNumber(value: Numeric, exact = false): string {
  let shown = value;
  if (typeof value === "number" && !exact && Number(value.toPrecision(12)) !== value) {
    for (let digits = 7; digits < 18; digits++) {
      shown = Number(value.toPrecision(digits));
      if (shown % 1 || Math.abs(value) >= 1e21 || Math.abs(shown - value) < 1e-12) break;
    }
  }
  return String(shown).replace("Infinity", "∞");
}

/** Parses a number as people type it. Throws an error that says why the text is not one. */
export function parseNumber(typed: string, type: NumberType, unit = ""): Numeric {
  let text = typed.trim().replaceAll("−", "-");
  if (unit && text.endsWith(unit)) text = text.slice(0, -unit.length).trimEnd();
  if (/^[+-]?∞$/.test(text) && !isWhole(type)) return Number(text.replace("∞", "Infinity"));
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [whole, fraction] = [text.replace(",", ""), text.replace(",", ".")];
    throw new Error(`${quote(text)} could be ${whole} or ${fraction}. Type one of those`);
  }
  text = text.replace(",", ".");
  if (type === "bigint" && /^[+-]?\d+$/.test(text)) return BigInt(text);
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) {
    throw new Error(text ? `${quote(typed.trim())} is not a number` : "Type a number");
  }
  const value = Number(text) + 0;
  if (isWhole(type) && !Number.isInteger(value)) {
    throw new Error(`${quote(typed.trim())} is not a whole number`);
  }
  if (!Number.isFinite(value) || (isWhole(type) && !Number.isSafeInteger(value))) {
    throw new Error(`${quote(typed.trim())} is too large`);
  }
  return value;
}

function decimals(value: number): number {
  const [digits = "", exponent] = value.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
}

/** `value + count * step` in decimal arithmetic, so that three steps of 0.1 make 0.3. */
export function addSteps(value: Numeric, count: number, step: number): Numeric {
  if (typeof value === "bigint") return value + BigInt(count) * BigInt(Math.ceil(step));
  if (!Number.isFinite(value)) return 0;
  const places = Math.min(100, Math.max(decimals(value), decimals(step)));
  const sum = Number((value + count * step).toFixed(places));
  return (places > 0 ? Number(sum.toPrecision(15)) : sum) + 0;
}

/** The ends of a slider, if the field has both. */
export function sliderRange(hints: FieldHints): [number, number] | undefined {
  const [from, to] = [hints.softMin ?? hints.min, hints.softMax ?? hints.max];
  return from !== undefined && to !== undefined && from < to ? [from, to] : undefined;
}

/** The field's own step, or a power of ten that gives its slider some hundreds of stops. */
export function stepOf(hints: FieldHints, type: NumberType): number {
  const range = sliderRange(hints);
  const guess = range ? Number(`1e${Math.floor(Math.log10(range[1] - range[0])) - 2}`) : 0.1;
  const step = hints.step ?? (isWhole(type) ? 1 : guess);
  return isWhole(type) ? Math.ceil(step) : step;
}
