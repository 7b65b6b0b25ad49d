import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { edit, expectSameAsCold, MARKERS, TSCONFIG } from "./support.js";

test("a field follows the names of a constant object in another file, though its type stays the same", async () => {
  const game = createProject({
    "tsconfig.json": TSCONFIG,
    "src/teams.ts": `export const TEAMS = { Red: 0, Blue: 1 } as const;`,
    "src/types.ts": `import type { TEAMS } from "./teams.js";
      export interface Badge { team: (typeof TEAMS)[keyof typeof TEAMS] }`,
    "src/unit.ts": `${MARKERS}import type { Badge } from "./types.js";
      @component export class Unit { @persistent badges: Badge[] = []; }`,
  });
  await game.generate();
  edit(game, "src/teams.ts", "Blue", "/** @was Blue */ Navy");
  await expectSameAsCold(game, undefined, "Navy");
  expect(Object.values(game.snapshot()).join()).toContain(`Blue: "Navy"`);
});
