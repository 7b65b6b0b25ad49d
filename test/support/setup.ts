// Test files share their worker, so that the compiler and Prettier are loaded and warmed up once.
// Each still gets its own copy of this repository's modules, and the environment as it was.
import { afterAll, vi } from "vitest";

vi.resetModules();

afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});
