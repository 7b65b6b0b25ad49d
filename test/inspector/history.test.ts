import { expect, test } from "vitest";
import { rebase } from "../../editor/inspector/store/history.js";

test("a change of one part keeps what has happened to the others", () => {
  expect(rebase({ at: [4, 9], hp: 2 }, { at: [4, 0], hp: 1 }, { at: [0, 0], hp: 1 })).toEqual({
    at: [0, 9],
    hp: 2,
  });
});

test("parts of a vector that changed together are put back together", () => {
  expect(rebase([2, 1, 9], [2, 1, 3], [1, 2, 3])).toEqual([1, 2, 3]);
});

test("a struct of another class than the changed one is left as it is", () => {
  const now = { $type: "B", n: 4 };
  expect(rebase(now, { $type: "A", n: 4 }, { $type: "A", n: 0 })).toBe(now);
});
