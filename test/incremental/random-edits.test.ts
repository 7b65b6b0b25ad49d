import fc from "fast-check";
import { expect, test } from "vitest";
import { createSession } from "../../generator/session.js";
import { createProject } from "../support/project.js";
import { expectSameAsCold, TSCONFIG } from "./support.js";
import { VARIANTS } from "./variants.js";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 40);
const EDITS = Object.entries(VARIANTS).flatMap(([file, texts]) =>
  texts.map((_, variant) => [file, variant] as const),
);

function filesOf(edits) {
  return Object.fromEntries(
    edits.map(([file, variant]) => [`src/${file}`, VARIANTS[file][variant]]),
  );
}

test.each([
  ["new runs", SEED],
  ["a session", SEED + 1000],
])("after random edits, %s give what a first run gives (seed %i)", async (style, seed) => {
  const chosen = new Map(Object.keys(VARIANTS).map((file) => [file, 0]));
  const game = createProject({ "tsconfig.json": TSCONFIG, ...filesOf([...chosen]) });
  const session = style === "a session" ? createSession({ cwd: game.root }) : undefined;
  const run = () => (session ?? game).generate();
  expect((await run()).diagnostics).toEqual([]);

  const step = fc.array(fc.constantFrom(...EDITS), { minLength: 1, maxLength: 2 });
  const outcomes = new Set();
  for (const edits of fc.sample(fc.noBias(step), { seed, numRuns: STEPS })) {
    game.write(filesOf(edits));
    const { status } = await expectSameAsCold(game, run, JSON.stringify([[...chosen], edits]));
    outcomes.add(status);
    if (status === "ok") {
      for (const [file, variant] of edits) chosen.set(file, variant);
    } else {
      // Errors would pile up, and hide the output. The next step's run sees this undone.
      game.write(filesOf(edits.map(([file]) => [file, chosen.get(file)])));
    }
  }
  await session?.close();
  expect(outcomes).toEqual(new Set(["ok", "error"]));
});
