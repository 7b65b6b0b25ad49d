// A mask is saved as a list of its members' names. Bits that no member has follow as one text, such as "0x40".
import type { Choice } from "./choice.js";

const OTHER_BITS = /^(-?)(0x[\da-f]+)$/;
const MINUS_ZERO = "-0x0";
const LOW_BITS = 0xffffffffn;

/** `1 << 31` and `~0` are negative, and stand for the same bits as their unsigned forms. */
function bitsOf(value: number): bigint {
  return value < 0 ? BigInt(value) & LOW_BITS : BigInt(value);
}

export function hasFlag(mask: number, value: number): boolean {
  return (BigInt(mask) & bitsOf(value)) === bitsOf(value);
}

/** A mask with a member's bits set or cleared. */
export function withFlag(mask: number, value: number, isSet: boolean): number {
  const bits = isSet ? BigInt(mask) | BigInt(value) : BigInt(mask) & ~bitsOf(value);
  // As with the operators, a mask without its sign bit is not negative.
  return Number(bits < 0n && !(bits & (1n << 31n)) ? bits & LOW_BITS : bits);
}

/**
 * The list that a mask is saved as. A member of several bits, such as `All`, is named only where it has
 * a bit that no other names, since it would otherwise grow with each new member.
 */
export function namesOfMask(mask: number, members: Iterable<[string, unknown]>): string[] {
  if (Object.is(mask, -0)) return [MINUS_ZERO];
  const held = ([...members] as [string, number][]).filter(([, value]) => hasFlag(mask, value));
  const isSingle = (bits: bigint): boolean => (bits & (bits - 1n)) === 0n;
  const union = (test: (bits: bigint) => boolean): bigint =>
    held.reduce((all, [, value]) => (test(bitsOf(value)) ? all | bitsOf(value) : all), 0n);
  const singles = union(isSingle);
  const groups = union((bits) => (bits & ~singles) !== 0n);
  const isNeeded = (bits: bigint): boolean => (bits & ~(isSingle(bits) ? groups : singles)) !== 0n;
  const named = held.filter(([, value]) => isNeeded(bitsOf(value)));
  const names = named.map(([name]) => name);
  const rest = named.reduce((all, [, value]) => all | BigInt(value), 0n) ^ BigInt(mask);
  return rest ? [...names, rest.toString(16).replace(/^-?/, "$&0x")] : names;
}

export interface Flags {
  mask: number;
  /** The names that no member has. */
  unknown: string[];
}

/**
 * As a list, the number or the one name that a field held before it had flags. The numbers among `names`,
 * the former ones too, are the values that the members had then.
 */
export function asList(data: unknown, names: Iterable<unknown>): unknown {
  if (!Number.isSafeInteger(data)) return typeof data === "string" ? [data] : data;
  const old = [...names].filter((name) => typeof name === "string" && /^-?\d+$/.test(name));
  return namesOfMask(
    data as number,
    old.map((name) => [name as string, Number(name)]),
  );
}

/** `undefined` if the data is no mask. */
export function readMask(data: unknown, { fromData }: Choice): Flags | undefined {
  const items = asList(data, fromData.keys());
  if (!Array.isArray(items)) return undefined;
  if (items.length === 1 && items[0] === MINUS_ZERO) return { mask: -0, unknown: [] };
  let [named, rest] = [0n, 0n];
  const unknown: string[] = [];
  for (const item of items) {
    const value = fromData.get(item);
    if (value !== undefined) named |= BigInt(value);
    else if (typeof item !== "string") return undefined;
    else {
      const [, sign, digits] = OTHER_BITS.exec(item) ?? [];
      if (digits) rest |= sign ? -BigInt(digits) : BigInt(digits);
      else unknown.push(item);
    }
  }
  // Above the low bits of a negative member, the other bits say whether the mask has its sign too.
  const mask = Number(named < 0n ? (named ^ rest) | (named & LOW_BITS) : named | rest);
  return Number.isSafeInteger(mask) ? { mask, unknown } : undefined;
}
