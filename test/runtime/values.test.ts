import { expect, test } from "vitest";
import { inWords } from "../../runtime/bindings/field.js";
import { Curve } from "../../runtime/index.js";

test("a curve is straight without slopes, eased with them, and level beyond its ends", () => {
  const line = new Curve([
    { time: 0, value: 1 },
    { time: 2, value: 5 },
  ]);
  expect([-1, 0, 0.5, 2, 3].map((time) => line.evaluate(time))).toEqual([1, 1, 2, 5, 5]);
  const smoothstep = new Curve([
    { time: 0, value: 0, outSlope: 0 },
    { time: 1, value: 1, inSlope: 0 },
  ]);
  expect(smoothstep.evaluate(0.25)).toBeCloseTo(3 / 16 - 2 / 64);
  expect(new Curve().evaluate(1)).toBe(0);
});

test.each([
  ["turnRate", "Turn rate"],
  ["maxHP", "Max HP"],
  ["_hit_points", "Hit points"],
  ["HTMLText", "HTML text"],
  ["enemyIDs", "Enemy IDs"],
  ["offsetX", "Offset X"],
  ["layer2Mask", "Layer 2 mask"],
  ["größeÄnderung", "Größe änderung"],
  ["速度", "速度"],
  ["$", "$"],
])("%s in words is %s", (key, words) => {
  expect(inWords(key)).toBe(words);
});
