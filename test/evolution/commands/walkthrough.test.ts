import fs from "node:fs";
import { expect, test } from "vitest";
import { commit, createGame, documentOf, edit, run } from "./support.js";

const MANUAL = fs.readFileSync(new URL("../../../docs/evolution.md", import.meta.url), "utf8");
const [BEFORE, AFTER] = [...MANUAL.matchAll(/```ts\n([^`]*)```/g)].map(([, code]) => code!);

test("the manual's rename goes as it is printed", async () => {
  const turret = { $type: "Turret", hp: 75 };
  const game = await createGame({
    "game.ts": BEFORE!,
    "content/cellar.json": documentOf([turret, turret]),
    "content/roof.json": documentOf([turret]),
  });
  const expectPrinted = async (line: string, expected: number) => {
    const { status, stdout, stderr } = await run(game, line);
    const printed = MANUAL.split(`$ reflectory ${line}\n`)[1]!.split("```")[0];
    expect.soft([status, stderr + stdout]).toEqual([expected, printed]);
  };
  await run(game, "lock");
  commit(game.root);

  await edit(game, ["hp", "health"]);
  await expectPrinted("check", 1);

  await edit(game, [BEFORE!.replace("hp", "health"), AFTER!]);
  expect((await run(game, "lock")).status).toBe(0);
  await expectPrinted("diff main", 0);
  expect((await run(game, "diff main --format markdown")).stdout).toBe(
    "1 change to the schema since `main`, none breaking.\n\n### Safe\n\n- `Turret.hp` is now `health`: 3 values in 2 files\n",
  );
  await expectPrinted("migrate", 0);
});
