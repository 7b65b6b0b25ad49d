import fc from "fast-check";
import { expect, test } from "vitest";
import { patchJson } from "../../project/data/patch-json.js";
import { editDataFile } from "../../project/index.js";
import { parseJson } from "../../runtime/internal.js";
import { createProject } from "../support/project.js";

test.each([
  [`{ "a": 1.50, "b": [1,2] }`, { a: 1.5, b: [1, 3] }, `{ "a": 1.50, "b": [1,3] }`],
  [`{ "a": 1 /* x */, "b": 2 }`, { c: 1, b: 2 }, `{ "c": 1 /* x */, "b": 2 }`],
  [`{ "a": 1, "b": 2 }`, { a: 1 }, `{ "a": 1 }`],
  [`{ "a": 1 }`, { $version: 2, a: 1, b: [0] }, `{ "$version": 2, "a": 1, "b": [0] }`],
  [`[{}, []]`, [{ a: 1 }, [1, 2]], `[{ "a": 1 }, [1, 2]]`],
  [
    `{ // x\n\t"a": 1 // y\n}`,
    { $version: 2, a: 1, b: 2 },
    `{ // x\n\t"$version": 2,\n\t"a": 1, // y\n\t"b": 2\n}`,
  ],
  [
    `{\r\n  "a": 1,\r\n  "b": 2,\r\n}`,
    { b: 2, c: 3, d: 4 },
    `{\r\n  "b": 2,\r\n  "c": 3,\r\n  "d": 4,\r\n}`,
  ],
])("%j becomes %j in its own layout", (text, value, result) => {
  expect(patchJson(text, value)).toBe(result);
});

test("text of any layout comes to say any value", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, 2, "a", null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("a", "b", "c", "$version"), tie("value")),
    ),
  }));
  const gaps = fc.infiniteStream(
    fc.constantFrom("", "", " ", "\n  ", "\r\n", " // ,\n", "/* } */"),
  );
  const property = fc.property(value, value, gaps, fc.boolean(), (before, after, gap, trails) => {
    const strict = JSON.stringify(before);
    const loose = trails ? strict.replace(/(?<![[{])[\]}]/g, ",$&") : strict;
    const text = loose.replace(/[[\]{},:]/g, (mark) => gap.next().value + mark + gap.next().value);
    expect(parseJson(patchJson(text, after))).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a field is written into a data file, and no other byte changes", () => {
  const text = `\uFEFF{\r\n  // Small\r\n  "wren": { "pace": 3, },\r\n}\r\n`;
  const file = createProject({ "birds.json": text }).path("birds.json");
  const edit = { at: ["wren"], field: "speed", was: ["pace"], value: 4, version: 1 };
  expect(editDataFile(file, [edit]).after.toString()).toBe(text.replace(`"pace": 3`, `"speed": 4`));
  expect(() => editDataFile(file, [{ ...edit, at: ["__proto__"] }])).toThrow("no object here");
  expect(() => editDataFile(file, [{ ...edit, version: 2 }])).toThrow("reflectory migrate");
});
