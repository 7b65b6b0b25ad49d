import { expect, test } from "vitest";
import {
  addSteps,
  clamp,
  formatNumber,
  parseNumber,
  sliderRange,
  stepOf,
} from "../../editor/inspector/store/numbers.js";

test.each([
  ["1,5", 1.5],
  ["0,125", 0.125],
  [" −2 ", -2],
  [".5", 0.5],
  ["1e3", 1000],
  ["-0", 0],
  ["3 m", 3],
  ["-∞", -Infinity],
])("%j is read as %d", (text, value) => {
  expect(parseNumber(text, "number", "m")).toBe(value);
});

test.each([
  ["", "number", "Type a number"],
  ["0x10", "number", "is not a number"],
  ["1,2,3", "number", "is not a number"],
  ["NaN", "number", "is not a number"],
  ["3 km", "number", "is not a number"],
  ["1,500", "number", "could be 1500 or 1.500"],
  ["1e999", "number", "is too large"],
  ["1.5", "int", "is not a whole number"],
  ["∞", "int", "is not a number"],
  ["9007199254740993", "int", "is too large"],
])("%j is refused as a %s", (text, type, reason) => {
  expect(() => parseNumber(text, type, "m")).toThrow(reason);
});

test("steps are decimal, however many are taken", () => {
  let value = 0;
  for (let count = 1; count <= 1000; count++) {
    value = addSteps(value, 1, 0.1);
    expect(value).toBe(count / 10);
  }
  expect([addSteps(0.1, -1, 0.1), addSteps(1e-9, 2, 1e-9), addSteps(0.25, 1, 0.1)]).toEqual([
    0, 3e-9, 0.35,
  ]);
  expect(addSteps(2n ** 64n, -1, 1)).toBe(2n ** 64n - 1n);
});

test("a whole number is clamped to a whole limit", () => {
  const hints = { min: 0.5, max: 9.5 };
  expect([clamp(0, hints, "int"), clamp(10, hints, "int"), clamp(10, hints, "number")]).toEqual([
    1, 9, 9.5,
  ]);
});

test("a slider needs both ends, and soft limits win", () => {
  expect([{ min: 0 }, { min: 1, max: 1 }, { min: 0, max: 9, softMax: 5 }].map(sliderRange)).toEqual(
    [undefined, undefined, [0, 5]],
  );
  expect([stepOf({ min: 0, max: 1 }, "number"), stepOf({ step: 0.5 }, "int")]).toEqual([0.01, 1]);
});

test("only fractions are shortened for show", () => {
  expect([formatNumber(Math.PI), formatNumber(Math.PI, true), formatNumber(123456789)]).toEqual([
    "3.141593",
    String(Math.PI),
    "123456789",
  ]);
});

test.each([
  [-1000000.25, "-1000000.25"],
  [0.99999999, "0.99999999"],
  [12345678 + 1 / 3, "12345678.3"],
  [1 - 1 / 3e8, "0.999999997"],
  [1 - 2 ** -53, "1"],
  [2 ** 53 - 1, "9007199254740991"],
  [Number.MAX_VALUE, "1.797693e+308"],
  [Math.sin(Math.PI), "1.224647e-16"],
  [NaN, "NaN"],
])("%d is shown as %s, and not as a number that it is not", (value, text) => {
  expect(formatNumber(value)).toBe(text);
});
