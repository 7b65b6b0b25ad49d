import fs from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { bundleForPage } from "../support/browser.js";
import { createProject, tsconfig, type Files, type TestProject } from "../support/project.js";
import { oncePerWorker, sharedBrowser, WEBGL } from "../support/shared.js";
import { glb, png, ttf, wav } from "./fixtures/files.js";

/** One page serves every test of a file. Its global `kit` is fixtures/kit.js. */
export let page: Page;

/** No server has this address: the test answers every request itself. */
const ADDRESS = "https://game.test/";
const HTML = `<!doctype html><html lang="en"><title>Game</title><main></main><input><script type="module" src="kit.js"></script>`;
/** The host needs neither inline styles nor `eval`. Pictures within a glTF are fetched as blobs, and an SVG is drawn from `data:`. */
const POLICY = `default-src 'none'; script-src 'self'; connect-src 'self' blob:; img-src data:; require-trusted-types-for 'script'`;

const fixture = (name: string): Buffer =>
  fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url));

function projectWithThree(files: Files): TestProject {
  const project = createProject(files);
  project.link("three");
  project.link("@types/three");
  return project;
}

function buildFixture() {
  return oncePerWorker("three", async () => {
    const project = projectWithThree({
      "tsconfig.json": tsconfig({ lib: ["es2023", "dom"], experimentalDecorators: true }),
      "game.ts": fixture("game.ts"),
      "kit.js": fixture("kit.js"),
    });
    return { script: await bundleForPage(project, "kit.js", "esm"), files: project.files() };
  });
}

/** A new project with `fixtures/game.ts` and its bindings. */
export async function createHostProject(): Promise<TestProject> {
  return projectWithThree((await buildFixture()).files);
}

/** Opens `page`, with more files if given. An uncaught error, or one in the console other than a failed request's, fails the test. */
export function useHost(content: Record<string, Buffer | string> = {}): void {
  const errors: string[] = [];
  const files: Record<string, Buffer | string> = {
    ...content,
    "content/figure #1.glb": glb(),
    "content/painted.glb": glb(png()),
    "content/smeared.glb": glb(Buffer.from("No picture")),
    "content/cut.glb": glb().subarray(0, 300),
    "content/flag.png": png(),
    "content/grey.png": png([128, 128, 128], [128, 128, 128]),
    "content/blocks.ttf": ttf(),
    "content/tone.wav": wav(),
    "content/ramp.wav": wav((seconds) => seconds),
    "content/tone.ogg": fixture("tone.ogg"),
    "content/noise.bin": Buffer.from("This is no asset of any type."),
  };

  beforeAll(async () => {
    const [browser, { script }] = await Promise.all([sharedBrowser(WEBGL), buildFixture()]);
    files["kit.js"] = Buffer.from(script);

    page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const expected = /Failed to load resource|Couldn't load texture/.test(message.text());
      if (message.type() === "error" && !expected) errors.push(message.text());
    });
    await page.route("**", (route) => {
      const name = decodeURIComponent(route.request().url().slice(ADDRESS.length));
      const contentType = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
      if (files[name]) return route.fulfill({ contentType, body: files[name] });
      if (name !== "" && !name.endsWith("fallback.glb")) return route.fulfill({ status: 404 });
      const headers = { "content-security-policy": POLICY };
      return route.fulfill({ contentType: "text/html", headers, body: HTML });
    });
    await page.goto(ADDRESS);
  });
  afterAll(() => page?.close());
  afterEach(() => expect(errors.splice(0)).toEqual([]));
}

/** Matches numbers, however nested, to within `tolerance`. */
export function near(expected: unknown, tolerance = 1e-4): unknown {
  if (typeof expected === "number") return expect.closeTo(expected, -Math.log10(2 * tolerance));
  if (Array.isArray(expected)) return expected.map((item) => near(item, tolerance));
  const entries = Object.entries(expected as object);
  return Object.fromEntries(entries.map(([key, value]) => [key, near(value, tolerance)]));
}

export const BLACK = [0, 0, 0];
export const WHITE = [255, 255, 255];
export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const MAGENTA = [255, 0, 255];
