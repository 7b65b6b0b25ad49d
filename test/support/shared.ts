// Slow set-up that test files share. Files run one after another in a worker, and each gets fresh
// modules (see setup.ts), so the results are kept on `globalThis`.
import type { Browser } from "playwright-core";
import { launch } from "../../scripts/browser.js";

const results: Map<string, Promise<unknown>> = (globalThis[Symbol.for("test results")] ??=
  new Map());

/** Calls `make` when a worker first asks for `name`. Tests must leave the result as they find it. */
export function oncePerWorker<Result>(name: string, make: () => Promise<Result>): Promise<Result> {
  if (!results.has(name)) results.set(name, make());
  return results.get(name) as Promise<Result>;
}

/** The worker's browser with these flags. Close your own contexts: Playwright closes the browser. */
export function sharedBrowser(...args: string[]): Promise<Browser> {
  return oncePerWorker(`browser ${args}`, () => launch({ args }));
}
