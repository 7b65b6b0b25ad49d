import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { isFirefox, sharedFirefox } from "./firefox.js";
import { createProject, type Files, type TestProject } from "./project.js";
import { oncePerWorker, sharedBrowser } from "./shared.js";

/** The page of `usePages`, which is loaded afresh for each test. */
export let page: Page;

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

/** Returns the address of a page that runs `script`. The browser keeps the script, and its compiled code. */
async function servePage(script: string): Promise<string> {
  const server = http.createServer(({ url }, response) => {
    const isScript = url === "/main.js";
    const headers = isScript
      ? { "content-type": "text/javascript; charset=utf-8", "cache-control": "max-age=3600" }
      : { "content-type": "text/html", "content-security-policy": POLICY };
    response.writeHead(200, headers).end(isScript ? script : HTML);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

/**
 * Gives each test of the file a fresh document that has run the project's `main.ts`. Files that give
 * the same `name` share the bundle. An uncaught error or a breach of the security policy fails the test.
 */
export function usePages(name: string, files: Files, { hasTouch = false } = {}): void {
  const errors: string[] = [];
  let address: string;

  beforeAll(async () => {
    const [browser, served] = await Promise.all([
      isFirefox ? sharedFirefox() : sharedBrowser("--disable-gpu"),
      oncePerWorker(name, async () =>
        servePage(await bundleForPage(createProject(files), "main.ts", "iife")),
      ),
    ]);
    address = served;
    const context = await browser.newContext({
      locale: "en-US",
      hasTouch,
      // Not UTC, where a confusion of local and universal time would go unseen.
      timezoneId: "Europe/Berlin",
    });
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
    await page.goto(address);
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
}
