import { expect, test } from "vitest";
import { rebase } from "../../editor/inspector/store/history.js";

test("a change of one part keeps what has happened to the others", () => {
  expect(rebase({ at: [4, 9], hp: 2 }, { at: [4, 0], hp: 1 }, { at: [0, 0], hp: 1 })).toEqual({
    at: [0, 9],
    hp: 2,
  });
});

test.each([
  ["parts that changed together", [2, 1, 9], [2, 1, 3], [1, 2, 3]],
  ["a list whose length has changed", [4, 0, 9], [4, 0], [0, 0]],
  [
    "a struct whose class has changed",
    { $type: "B", n: 4 },
    { $type: "A", n: 4 },
    { $type: "A", n: 0 },
  ],
])("%s: the whole value is put back", (_, now, from, to) => {
  expect(rebase(now, from, to)).toEqual(to);
});
