import fc from "fast-check";
import { expect, test } from "vitest";
import { difference } from "./difference.js";

test.each<[string, object, object]>([
  ["the sign of zero", [0], [-0]],
  ["absent from undefined", {}, { a: undefined }],
  ["the order of a set", new Set([1, 2]), new Set([2, 1])],
  ["a map's value", new Map([[1, 2]]), new Map([[1, 3]])],
  ["a prototype", new Int8Array(1), new Uint8Array(1)],
  ["a time", new Date(1), new Date(2)],
  ["one object from two", Array.from({ length: 2 }).fill({}), [{}, {}]],
  ["a copy from the object itself", [Math], [Math]],
])("the oracle tells %s", (_, a, b) => {
  expect(difference(a, b)).toBeTypeOf("string");
  expect(difference(b, a)).toBeTypeOf("string");
});

test("the oracle accepts a structured clone", () => {
  const values = fc.anything({ withMap: true, withSet: true, withBigInt: true, withDate: true });
  const property = fc.property(values, (value) => {
    const cycle: unknown[] = [structuredClone(value)];
    cycle.push(cycle);
    expect(difference(cycle, structuredClone(cycle))).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
