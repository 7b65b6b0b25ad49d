import { expect, test } from "vitest";
import { DEGREES } from "../../editor/inspector/store/lenses.js";

/** What is shown after a reload. The quaternion is doubled, since the lens remembers what was typed. */
function readBack(degrees: number[]) {
  return DEGREES.get((DEGREES.set(undefined, degrees) as number[]).map((part) => 2 * part));
}

test("every angle about one axis reads back as it was typed, up to a full turn each way", () => {
  const typed = [0, 1, 2].flatMap((axis) =>
    Array.from({ length: 1439 }, (_, at) => [0, 0, 0].with(axis, at / 2 - 359.5)),
  );
  expect(typed.map(readBack)).toEqual(typed);
});

test("any heading with a tilt and a roll reads back as it was typed", () => {
  const headings = [-180, -135, -100, -45, 0, 30, 89, 91, 130, 180, 200, 315];
  const typed = headings.flatMap((y) =>
    [-45, -10, 0, 22.5].flatMap((x) => [-30, 0, 5].map((z) => [x, y, z])),
  );
  const square = [
    [-90, 180, 0],
    [90, 130, 0],
    [-90, 0, 90],
    [180, 45, 0],
    [0, 180, 90],
    [90, 45, 90],
  ];
  expect([...typed, ...square].map(readBack)).toEqual([...typed, ...square]);
});

test("at a heading of 90°, where x and z are one axis, the turn reads as x", () => {
  const typed = [
    [30, 90, 0],
    [-90, 90, 0],
    [-90, -90, 0],
    [15, 270, 0],
    [180, 90, 0],
  ];
  expect(typed.map(readBack)).toEqual(typed);
  expect(readBack([30, 90, 10])).toEqual([20, 90, 0]);
});

test("a full turn and an empty quaternion read as no turn", () => {
  expect([readBack([360, 0, 0]), DEGREES.get([0, 0, 0, 0])].flat()).toEqual([0, 0, 0, 0, 0, 0]);
});
