import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { IMPORTS, scanProject } from "./support.js";

test("`any` is an error in each field without the option, and the option is the second remedy", () => {
  const game = createProject({
    "game.ts": `${IMPORTS}
      interface Note { extra: any }
      @component export class Bag {
        @persistent({ untyped: true }) first: Note = { extra: null };
        @persistent second: Note[] = [];
        @persistent({ untyped: true }) lost: Missing = 1;
        @persistent({ untyped: true }) code: [any, () => void] = [0, () => {}];
      }`,
  });
  const { diagnostics } = scanProject(game);
  expect(diagnostics.map(({ message }) => message.split(" ")[0])).toEqual([
    "`second[].extra`",
    "`lost`",
    "`code[1]`",
  ]);
  expect(diagnostics[0].remedy).toMatch(
    /^Annotate it .*\nOr give the field the option `untyped: true`/,
  );
});

test("a constructor type needs the option, and the diagnostic says so", () => {
  const game = createProject({
    "game.ts": `${IMPORTS}
      @component export class Trait {}
      @component export class Entity {
        @persistent({ untyped: true }) taken = new Map<typeof Trait, Trait>();
        @persistent traits = new Map<typeof Trait, Trait>();
        @persistent make: new () => Trait = Trait;
        @persistent any: Function = Trait;
      }`,
  });
  const { diagnostics } = scanProject(game);
  expect(diagnostics.map(({ remedy }) => remedy.split("\n")[1])).toEqual(
    Array(3).fill(
      "Or give the field the option `untyped: true`, to save a marked class by its id.",
    ),
  );
});
