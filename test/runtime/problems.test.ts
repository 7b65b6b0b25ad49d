import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { edit, loadGame, make } from "./game.js";

const { Unit, ReflectError, save, load, open } = await loadGame("saving");

const text = save(make(Unit, { hp: 7 }));

function problemsOf(action) {
  try {
    action();
  } catch (error) {
    return error.problems;
  }
  throw new Error("Nothing was thrown");
}

test("a problem has a code, and compares and serialises as its path and message alone", () => {
  const [problem] = problemsOf(() => load(edit(text, (row) => (row.hp = true))));
  const plain = {
    path: "Unit#1.hp",
    message: "Expected a whole number of at most 2^53 - 1, but found true",
  };
  expect(problem.code).toBe("wrongType");
  assert.deepEqual(problem, plain);
  expect(JSON.stringify(problem)).toBe(JSON.stringify(plain));
  expect(new ReflectError([plain]).message).toBe(`Unit#1.hp: ${plain.message}`);
});

test("a warning has the code of its cause, whatever its message adds", () => {
  const two = save([new Unit(), new Unit()]);
  const [, warnings] = open(edit(two, (_, { objects }) => objects.map((row) => (row.odd = 1))));
  expect(warnings.map(({ code, message }) => [code, message])).toEqual([
    [
      "unknownField",
      `The class "Unit" has no field "odd". Its saved value is kept, here and in 1 more place`,
    ],
  ]);
});

test("a full stop in a class's id does not cut the message short", () => {
  const [problem] = problemsOf(() => load(edit(text, (row) => (row.$type = "Mr. Bat"))));
  expect([problem.code, problem.message]).toEqual([
    "unknownClass",
    `The class "Mr. Bat" is unknown, so there is nothing to load`,
  ]);
});

test("a setter that throws is reported after a problem whose path only starts alike", async () => {
  const game = await loadGame("saving", {
    "lamp.ts": `import { component, persistent } from "reflectory";
      @component export class Lamp {
        @persistent glowing = true;
        @persistent get glow(): number { return 0; }
        set glow(_: number) { throw new Error("Too bright"); }
      }`,
  });
  const lamp = edit(text, (_, document) => {
    document.objects = [{ $id: "1", $type: "Lamp", glowing: 3, glow: 1 }];
  });
  expect(game.problems(() => game.load(lamp))).toEqual([
    "Lamp#1.glowing: Expected true or false, but found 3",
    "Lamp#1.glow: The setter threw: Too bright",
  ]);
});
