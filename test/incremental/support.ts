import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { createSession } from "../../generator/session.js";
import { tsconfig, type TestProject } from "../support/project.js";

export const CACHE = "node_modules/.cache/reflectory";
export const MARKERS = `import { component, defineValueType, persistent, struct } from "reflectory";\n`;

/** A small library, since every scan merges it anew. */
export const TSCONFIG = tsconfig({ lib: ["es2015"] });

/** What a first run gives. The project's output and cache are as before afterwards. */
export async function coldRun(game: TestProject) {
  const aside = ["generated", CACHE].filter((folder) => game.exists(folder));
  const parked = (folder) => path.join(game.root, "..", `parked-${path.basename(folder)}`);
  for (const folder of aside) fs.renameSync(game.path(folder), parked(folder));
  const { status, diagnostics } = await game.generate();
  const output = game.snapshot();
  game.remove("generated");
  game.remove(CACHE);
  for (const folder of aside) fs.renameSync(parked(folder), game.path(folder));
  return { status, diagnostics, output };
}

/** Runs the generator, and expects the same as from a first run; or, on an error, the old output. */
export async function expectSameAsCold(game: TestProject, run = () => game.generate(), note = "") {
  const before = game.snapshot();
  const cold = await coldRun(game);
  const result = await run();
  const { status, diagnostics } = result;
  expect({ status, diagnostics, output: game.snapshot() }, note).toEqual(
    cold.status === "error" ? { ...cold, output: before } : cold,
  );
  return result;
}

/** A session whose runs also say how many files they scanned and formatted. */
export function countingSession(game: TestProject) {
  let counts;
  const session = createSession({
    cwd: game.root,
    onProgress: ({ step, total }) => (counts[step] = total),
  });
  return {
    ...session,
    async generate() {
      counts = { scanning: 0, formatting: 0 };
      return { ...(await session.generate()), ...counts };
    },
  };
}

export function edit(game: TestProject, file: string, from: string, to: string) {
  expect(game.read(file)).toContain(from);
  game.write({ [file]: game.read(file).replace(from, to) });
}
