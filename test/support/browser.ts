import { build } from "esbuild";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { isFirefox, sharedFirefox } from "./firefox.js";
import { createProject, type Files, type TestProject } from "./project.js";
import { oncePerWorker, sharedBrowser } from "./shared.js";

/** The page of `usePages`, which is loaded afresh for each test. */
export let page: Page;

/** No server has this address: the test answers every request itself. */
const ADDRESS = "https://game.test/";
const HTML = `<!doctype html><html lang="en"><title>Game</title><main></main><script src="main.js"></script>`;

/** Every page has this policy, so every test also shows that nothing needs inline styles or `eval`. */
const POLICY = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'";

/** Generates a project's bindings, and bundles `entry` with Reflectory's source for a page. */
export async function bundleForPage(
  project: TestProject,
  entry: string,
  format: "iife" | "esm",
): Promise<string> {
  expect((await project.generate()).diagnostics).toEqual([]);
  const { outputFiles } = await build({
    absWorkingDir: project.root,
    entryPoints: [entry],
    conditions: ["reflectory-source"],
    bundle: true,
    format,
    target: "es2022",
    write: false,
  });
  return outputFiles[0]!.text;
}

/**
 * Gives each test of the file a fresh document that has run the project's `main.ts`. Files that give
 * the same `name` share the bundle. An uncaught error or a breach of the security policy fails the test.
 */
export function usePages(name: string, files: Files, { hasTouch = false } = {}): void {
  const errors: string[] = [];

  beforeAll(async () => {
    const [browser, script] = await Promise.all([
      isFirefox ? sharedFirefox() : sharedBrowser("--disable-gpu"),
      oncePerWorker(name, () => bundleForPage(createProject(files), "main.ts", "iife")),
    ]);
    const context = await browser.newContext({
      locale: "en-US",
      hasTouch,
      // Not UTC, where a confusion of local and universal time would go unseen.
      timezoneId: "Europe/Berlin",
    });
    await context.route("**", (route) =>
      route.request().url() === `${ADDRESS}main.js`
        ? route.fulfill({ contentType: "text/javascript; charset=utf-8", body: script })
        : route.fulfill({
            contentType: "text/html",
            headers: { "content-security-policy": POLICY },
            body: HTML,
          }),
    );
    page = await context.newPage();
    page.setDefaultTimeout(10_000);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  });
  afterAll(() => page?.context().close());

  beforeEach(async () => {
    await page.setViewportSize({ width: 480, height: 1400 });
    await page.emulateMedia({ colorScheme: "light" });
    await page.mouse.move(0, 0);
    await page.goto(ADDRESS);
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
}
