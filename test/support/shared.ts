// Slow set-up that test files share. Files run one after another in a worker, and each gets fresh
// modules (see setup.ts), so the results are kept on `globalThis`.
import type { Browser } from "playwright-core";
import { launch } from "../../scripts/browser.js";

/** Lets a machine without a GPU draw WebGL in software. */
export const WEBGL = "--enable-unsafe-swiftshader";

const results: Map<string, Promise<unknown>> = (globalThis[Symbol.for("test results")] ??=
  new Map());

/** Calls `make` when a worker first asks for `name`. Tests must leave the result as they find it. */
export function oncePerWorker<Result>(name: string, make: () => Promise<Result>): Promise<Result> {
  if (!results.has(name)) results.set(name, make());
  return results.get(name) as Promise<Result>;
}

/** The worker's browser with these flags. Close your own contexts, and not the browser. */
export function sharedBrowser(...args: string[]): Promise<Browser> {
  return oncePerWorker(`browser ${args}`, () => {
    // Vitest kills a worker half a second after SIGTERM, which can be too soon for an orderly close.
    // On "exit", Playwright ends the browser and removes its profile at once.
    process.once("SIGTERM", () => process.emit("exit", 0));
    return launch({ args, handleSIGTERM: false });
  });
}
