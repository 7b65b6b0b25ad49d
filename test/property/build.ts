import { expect } from "vitest";
import type * as Runtime from "../../runtime/index.js";
import { createProject, tsconfig, type TestProject } from "../support/project.js";
import type { Classes } from "./leaves.js";

/** Chosen because its schema has every type, which a test checks. */
export const SEED = 10;
export const CLASSES = 30;

/** `PROPERTY_SEEDS=5,6,7 PROPERTY_RUNS=2000` searches further than the suite does. */
export const SEEDS = process.env.PROPERTY_SEEDS?.split(",").map(Number) ?? [SEED];
export const RUNS = Number(process.env.PROPERTY_RUNS ?? 200);

/** A bundled game, with its own copy of the runtime. */
export type Build = typeof Runtime & {
  registry: Runtime.Registry;
  /** The game's classes and the built-in ones. */
  classes: Classes;
  project: TestProject;
};

const STRICTEST = {
  noUnusedLocals: true,
  noUnusedParameters: true,
  noPropertyAccessFromIndexSignature: true,
  verbatimModuleSyntax: true,
};

const ENTRY = `
export * from "reflectory";
export * as game from "./game.js";
export { registry } from "./generated/index.js";
`;

/** Generates and bundles a game of one module. */
export async function buildGame(source: string): Promise<Build> {
  const project = createProject({
    "tsconfig.json": tsconfig(STRICTEST),
    "game.ts": source,
    "entry.js": ENTRY,
  });
  const { diagnostics } = await project.generate();
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const options = { conditions: ["reflectory-source"] };
  const { game, ...rest } = await project.load<Build & { game: Classes }>("entry.js", options);
  return { ...rest, classes: { ...rest, ...game } as unknown as Classes, project };
}
