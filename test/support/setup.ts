// Test files share their worker, so that the compiler and Prettier are loaded and warmed up once.
// Each still gets its own copy of this repository's modules but the generator's, and the environment
// as it was.
import path from "node:path";
import type { EvaluatedModules } from "vite/module-runner";
import { afterAll, vi } from "vitest";

/**
 * The generator is made to run many times in one process, and imports nothing of the runtime. A new
 * copy would parse the default libraries again, and start a thread to load another Prettier.
 */
const GENERATOR = path.join(import.meta.dirname, "../../generator/").replaceAll(path.sep, "/");

// Vitest has no setting that spares some modules, so these are put back as they were.
const modules: EvaluatedModules = globalThis["__vitest_worker__"].evaluatedModules;
const kept = [...modules.idToModuleMap.values()]
  .filter(({ id }) => id.startsWith(GENERATOR))
  .map((module) => [module, { ...module }] as const);
vi.resetModules();
for (const [module, before] of kept) Object.assign(module, before);

afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});
