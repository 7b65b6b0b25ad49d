import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { launch } from "../../scripts/browser.js";
import { createProject, type Files } from "./project.js";

/** It is loaded afresh for each test. */
export let page: Page;

/** No server has this address: the test answers every request itself. */
const ADDRESS = "https://game.test/";
const HTML = `<!doctype html><html lang="en"><title>Game</title><main></main><script src="main.js"></script>`;

/** Every page has it, so every test also shows that nothing needs inline styles or `eval`. */
const POLICY = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'";

/**
 * Generates and bundles a project once, and gives each test of the file a fresh document that has run
 * its `main.ts`. An uncaught error or a breach of the security policy fails the test.
 */
export function usePages(files: Files): void {
  const project = createProject(files);
  let browser: Browser;
  const errors: string[] = [];

  beforeAll(async () => {
    browser = await launch({ args: ["--disable-gpu"] });
    expect((await project.generate()).diagnostics).toEqual([]);
    const { outputFiles } = await build({
      absWorkingDir: project.root,
      entryPoints: ["main.ts"],
      conditions: ["reflectory-source"],
      bundle: true,
      target: "es2022",
      write: false,
    });
    const script = outputFiles[0]!.text;
    const context = await browser.newContext({
      locale: "en-US",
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
  afterAll(() => browser?.close());

  beforeEach(async () => {
    await page.setViewportSize({ width: 480, height: 1400 });
    await page.emulateMedia({ colorScheme: "light" });
    await page.mouse.move(0, 0);
    await page.goto(ADDRESS);
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
}
