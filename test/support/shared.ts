// Slow set-up that test files share. Files run one after another in a worker, and each gets fresh
// modules (see setup.ts), so the results are kept on `globalThis`.
import type { Browser } from "playwright-core";

/** Lets a machine without a GPU draw WebGL in software. */
export const WEBGL = "--enable-unsafe-swiftshader";

/**
 * Runs in a page, and gives it five frames a second. A game that is drawn in software takes all the
 * time that there is, while its test waits for steps or for Python, which need no frame.
 */
export function drawSeldom(): void {
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 200);
}

const results: Map<string, Promise<unknown>> = (globalThis[Symbol.for("test results")] ??=
  new Map());

/** Calls `make` when a worker first asks for `name`. Tests must leave the result as they find it. */
export function oncePerWorker<Result>(name: string, make: () => Promise<Result>): Promise<Result> {
  if (!results.has(name)) results.set(name, make());
  return results.get(name) as Promise<Result>;
}

/** The worker's browser with these flags. Close your own contexts, and not the browser. */
export function sharedBrowser(...args: string[]): Promise<Browser> {
  return oncePerWorker(`browser ${args}`, async () => {
    // Vitest kills a worker half a second after SIGTERM, which can be too soon for an orderly close.
    // On "exit", Playwright ends the browser and removes its profile at once.
    process.once("SIGTERM", () => process.emit("exit", 0));
    return start([await oncePerWorker("browser features", withoutPopups), ...args]);
  });
}

async function start(args: string[]): Promise<Browser> {
  // Playwright is slow to load, and many files need only `oncePerWorker`.
  const { launch } = await import("../../scripts/browser.js");
  return launch({ args, handleSIGTERM: false });
}

/**
 * The flag that keeps Chromium from loading its address bar's pop-ups into each new window, which is
 * most of a window's cost. It replaces Playwright's flag, so that one's list is read from a browser.
 */
async function withoutPopups(): Promise<string> {
  const browser = await start([]);
  const session = await browser.newBrowserCDPSession();
  const { commandLine } = await session.send("SystemInfo.getInfo");
  await browser.close();
  return `${/--disable-features=[^\s"]+/.exec(commandLine)![0]},WebUIOmniboxPopup,WebUIOmniboxAimPopup`;
}
