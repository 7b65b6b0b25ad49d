import fs from "node:fs";
import { expect } from "vitest";
import { analyse, isError } from "../../generator/internal.js";
import { Workspace, type GameHost } from "../../project/index.js";
import type { TestProject } from "./project.js";

const HOST: GameHost = {
  /** The game must share this process's runtime, and Vitest would leave an `.mjs` file to Node. */
  importBundle(file) {
    fs.renameSync(file, `${file}.js`);
    return import(`${file}.js`);
  },
  warn() {},
};

/** The project as it is now, for commands that run in this process. */
export async function openWorkspace(game: TestProject): Promise<Workspace> {
  const { sound, diagnostics } = await analyse({ cwd: game.root });
  expect(diagnostics.filter(isError)).toEqual([]);
  return new Workspace(HOST, sound!);
}
