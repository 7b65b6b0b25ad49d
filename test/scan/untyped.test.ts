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
