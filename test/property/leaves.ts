import fc from "fast-check";
import type { Dice } from "./dice.js";

/** The classes that a build exports, by name. */
export type Classes = Record<string, new (...parts: unknown[]) => Record<string, unknown>>;

interface Leaf {
  /** In source, where the package is imported as `R`. */
  type: string;
  initial: string;
  make(dice: Dice, classes: Classes): unknown;
}

const TEXTS = [
  ["", "__proto__", "constructor", "toString", "$ref", "$$ref", "$type", "$", "$undefined"],
  ["0", "7", "-1", "NaN", "a b", "\ud800", "x\udc00", '"\\\n\0\u2028', "//", "Invalid Date"],
].flat();
const NUMBERS = [0, -0, 1, 0.1, NaN, Infinity, -Infinity, 1e21, 5e-324, 2 ** 53];
const anyText = () => fc.string({ unit: "binary", maxLength: 4 });
const anyInt = () => fc.oneof(fc.constantFrom(0, -0, 1), fc.maxSafeInteger());
const anyBigint = () => fc.bigInt(-(2n ** 80n), 2n ** 80n);

export const text = (dice: Dice): string => (dice.oneIn(3) ? dice.draw(anyText) : dice.pick(TEXTS));
const number = (dice: Dice): number => (dice.oneIn(2) ? dice.draw(fc.double) : dice.pick(NUMBERS));
const single = (dice: Dice): number =>
  dice.oneIn(2) ? dice.draw(fc.float) : Math.fround(dice.pick(NUMBERS));
const int = (dice: Dice): number => dice.draw(anyInt);
const bigint = (dice: Dice): bigint => dice.draw(anyBigint);

function builtIn(name: string, parts: (dice: Dice, classes: Classes) => unknown[]): Leaf {
  const make: Leaf["make"] = (dice, classes) => new classes[name]!(...parts(dice, classes));
  return { type: `R.${name}`, initial: `new R.${name}()`, make };
}

function vector(name: string, length: number): Leaf {
  return builtIn(name, (dice) => Array.from({ length }, () => number(dice)));
}

function typedArray<Item>(type: new (items: Item[]) => object, item: (dice: Dice) => Item): Leaf {
  const make = (dice: Dice) => new type(Array.from({ length: dice.upTo(5) }, () => item(dice)));
  return { type: type.name, initial: `new ${type.name}(1)`, make };
}

function curveKey(dice: Dice): object {
  const slopes = dice.some(["inSlope", "outSlope"], dice.upTo(2));
  return Object.fromEntries(["time", "value", ...slopes].map((key) => [key, number(dice)]));
}

const [Vec3, Quat] = [vector("Vec3", 3), vector("Quat", 4)];

/** The types that hold no type of the schema. */
export const LEAVES = {
  number: { type: "number", initial: "1.5", make: number },
  Int: { type: "R.Int", initial: "3", make: int },
  Float32: { type: "R.Float32", initial: "0.5", make: single },
  bigint: { type: "bigint", initial: "4n", make: bigint },
  boolean: { type: "boolean", initial: "true", make: (dice) => dice.oneIn(2) },
  string: { type: "string", initial: '"start"', make: text },
  Date: { type: "Date", initial: "new Date(5)", make: (dice) => new Date(dice.draw(fc.date)) },
  Asset: { type: 'R.Asset<"texture">', initial: '"a.png"', make: (dice) => `${text(dice)}.png` },
  Vec2: vector("Vec2", 2),
  Vec3,
  Vec4: vector("Vec4", 4),
  Quat,
  Color: vector("Color", 4),
  Transform: builtIn("Transform", (...context) =>
    [Vec3, Quat, Vec3].map((part) => part.make(...context)),
  ),
  Curve: builtIn("Curve", (dice) => [Array.from({ length: dice.upTo(2) }, () => curveKey(dice))]),
  TriggerRef: builtIn("TriggerRef", (dice) => [null, dice.pick(["enter", "exit"])]),
  Int8Array: typedArray<number>(Int8Array, int),
  Uint8Array: typedArray<number>(Uint8Array, int),
  Uint8ClampedArray: typedArray<number>(Uint8ClampedArray, int),
  Int16Array: typedArray<number>(Int16Array, int),
  Uint16Array: typedArray<number>(Uint16Array, int),
  Int32Array: typedArray<number>(Int32Array, int),
  Uint32Array: typedArray<number>(Uint32Array, int),
  Float32Array: typedArray<number>(Float32Array, single),
  Float64Array: typedArray<number>(Float64Array, number),
  BigInt64Array: typedArray<bigint>(BigInt64Array, bigint),
  BigUint64Array: typedArray<bigint>(BigUint64Array, bigint),
} satisfies Record<string, Leaf>;

export type LeafName = keyof typeof LEAVES;
