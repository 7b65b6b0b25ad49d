import { expect, test } from "vitest";
import { HEX, intensityOf, opaqueCode } from "../../editor/inspector/store/colors.js";

test("a colour keeps its stored form, its alpha and all 256 levels", () => {
  expect([[0, 0, 0, 0.5], { r: 0, g: 0, b: 0 }, 0, ""].map((old) => HEX.set(old, "F00"))).toEqual([
    [1, 0, 0, 0.5],
    { r: 1, g: 0, b: 0 },
    0xff0000,
    "#ff0000",
  ]);
  for (let level = 0; level < 256; level++) {
    const code = `#${level.toString(16).padStart(2, "0").repeat(3)}`;
    expect(HEX.get(HEX.set([0, 0, 0], code))).toBe(code);
  }
});

test.each([
  ["#11223380", "#445566", "#44556680"],
  ["#11223380", "#445566ff", "#445566ff"],
  ["#1238", "#456", "#44556688"],
  ["#112233", "#4568", "#44556688"],
  ["red", "#456", "#445566"],
  [[0, 0, 0, 1], "#ff000033", [1, 0, 0, 0.2]],
  [[0.5, 0.5, 0.5, 0.5], "#80ff8080", [0.5, 1, 0.5, 0.5]],
  [[4, 2, 0.5, 1], "#0033ff", [0, 0.8, 4, 1]],
  [{ r: 4, g: 2, b: 0.5 }, "#ff80ff", { r: 4, g: 2, b: 4 }],
])("%j set to %s is %j", (old, code, color) => {
  expect(HEX.set(old, code)).toEqual(color);
});

test.each([
  [0, "#11223380"],
  [[0, 0, 0], "#1238"],
  ["", "#12345"],
  ["", "#1234567"],
])("%j does not take %s", (old, code) => {
  expect(() => HEX.set(old, code)).toThrow("is not a colour");
});

test("a colour's code has its alpha, and its hue at any intensity", () => {
  const colors = [[1, 1, 1, 0.5], [1, 1, 1, 1], [4, 2, 0.5, 1], { r: 0, g: 8, b: -1 }];
  expect(colors.map(HEX.get)).toEqual(["#ffffff80", "#ffffff", "#ff8020", "#00ff00"]);
  expect(colors.map(intensityOf)).toEqual([1, 1, 4, 8]);
  expect(["#11223380", "#F80"].map(opaqueCode)).toEqual(["#112233", "#ff8800"]);
});
