import { Euler, MathUtils, Quaternion } from "three";
import { expect, test } from "vitest";
import {
  BY_TIME,
  DEGREES,
  itemLens,
  memberLens,
  pairsLens,
} from "../../editor/inspector/store/lenses.js";
import { UNDEFINED } from "../../runtime/data/data.js";

const turn = (degrees) =>
  new Quaternion().setFromEuler(new Euler(...degrees.map(MathUtils.degToRad), "ZYX"));

test("setting a part leaves the old whole as it is", () => {
  expect(memberLens("a").set(Object.freeze({ a: 1, b: 2 }), 3)).toEqual({ a: 3, b: 2 });
  expect(itemLens(1).set(Object.freeze([1, 2]), 3)).toEqual([1, 3]);
});

test("a part that may be absent reads as undefined, and is removed by it", () => {
  expect([memberLens("toString", true).get({}), itemLens(1, true).get([1])]).toEqual([
    UNDEFINED,
    UNDEFINED,
  ]);
  expect([
    memberLens("a", true).set({ a: 1 }, UNDEFINED),
    itemLens(1, true).set([1, 2], UNDEFINED),
  ]).toEqual([{}, [1]]);
});

test("a record goes to pairs and back, whatever its keys, and refuses one twice", () => {
  const lens = pairsLens({ shape: "string" });
  const pairs = [
    ["$ref", 1],
    ["__proto__", 2],
    ["", 3],
  ];
  expect(lens.get(lens.set({}, pairs))).toEqual(pairs);
  expect(() => lens.set({}, [...pairs, ["$ref", 4]])).toThrow("is in use");
});

test("degrees mean what they do to three.js, both ways, also straight up and down", () => {
  const angles = [-170, -90, -33, 0, 45, 90, 180];
  for (const degrees of angles.flatMap((x) =>
    angles.flatMap((y) => angles.map((z) => [x, y, z])),
  )) {
    const rotation = turn(degrees);
    expect(turn(DEGREES.get(rotation.toArray())).angleTo(rotation)).toBeLessThan(1e-6);
    const typed = DEGREES.set(undefined, degrees);
    expect(new Quaternion(...typed).angleTo(rotation)).toBeLessThan(1e-6);
    expect(DEGREES.get(typed)).toEqual(degrees);
  }
});

test("a curve's keys are put in order of time", () => {
  expect(BY_TIME.set([], [{ time: 2 }, { time: -1 }])).toEqual([{ time: -1 }, { time: 2 }]);
});
