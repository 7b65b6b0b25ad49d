import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Page } from "playwright-core";
import { preview, type PreviewServer } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { buildGame, viteConfig } from "../../scripts/build-game.js";
import { drawSeldom, sharedBrowser, WEBGL } from "../support/shared.js";
import { booted, drive } from "./page.js";
import { crossTheHall, lightTheBeacon, meetTheKeeper, openTheGate } from "./route.js";

const SAVE = "last-beacon.save";
const CHEAP = "r_scale 0.25\nr_shadows 0\nr_antialias 0\n";

const out = fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-game-"));
let server: PreviewServer;
let page: Page;
let url: string;
let errors: string[];

beforeAll(async () => {
  vi.stubEnv("NODE_ENV", "production");
  await buildGame(out);
  server = await preview({ ...viteConfig(out), preview: { host: "127.0.0.1", port: 0 } });
  url = server.resolvedUrls!.local[0]!;
});

afterAll(async () => {
  await server?.close();
  fs.rmSync(out, { recursive: true, force: true });
});

beforeEach(async () => {
  const browser = await sharedBrowser(WEBGL);
  page = await browser.newPage({ viewport: { width: 480, height: 320 } });
  page.setDefaultTimeout(100_000);
  errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.addInitScript(drawSeldom);
  await store("last-beacon.cvars", CHEAP);
});

afterEach(() => page.close());

/** As an earlier visit would have left it. */
function store(key: string, value: string) {
  return page.addInitScript(([key, value]) => (localStorage[key!] ??= value), [key, value]);
}

const stored = (key: string) => page.evaluate((key) => localStorage.getItem(key), key);
const shown = (panel: string, text: string) =>
  page.locator(`.hud .${panel}:not(.gone)`, { hasText: text }).waitFor({ state: "attached" });

/** A build names each resource by its contents. */
function resource(file: string): string {
  const bytes = fs.readFileSync(
    new URL(`../../sample-game/content/assets/${file}`, import.meta.url),
  );
  return `**/${createHash("sha256").update(bytes).digest("hex")}.*`;
}

test("the build is played to the win, with a save and a reload on the way", async () => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url().replace(url, "")));
  await page.goto(url);
  await shown("title", "The Last Beacon");
  let driver = await drive(page);
  expect(fetched.filter((file) => /\.(bin|json)$/.test(file)).sort()).toEqual([
    "data/classes.bin",
    "data/game.bin",
  ]);

  await meetTheKeeper(driver);
  await shown("items", "Tinderbox");
  await openTheGate(driver);
  await driver.hold([], (view, time) => view.time > time, (await driver.look()).time + 500);
  await driver.tap("KeyK");
  await shown("notice", "Game saved.");
  const before = await driver.look();

  await page.reload();
  await shown("notice", "Game loaded.");
  driver = await drive(page);
  const { items, flags, x, z } = before;
  expect(items).toEqual({ Coin: 7, Tinderbox: 1 });
  expect(await driver.look()).toMatchObject({
    items,
    flags,
    x: expect.closeTo(x),
    z: expect.closeTo(z),
  });

  await crossTheHall(driver);
  await lightTheBeacon(driver);
  const { won, time } = await driver.look();
  expect(won).toBe(true);
  await driver.hold([], (view, due) => view.time > due, time + 2500);
  await shown("ending", "The beacon burns!");
  await page.locator(".card img").evaluate((film: HTMLImageElement) => film.decode());
  expect(errors).toEqual([]);
}, 300_000);

test("a corrupt save is refused with a message, and is not overwritten", async () => {
  const corrupt = btoa("RFLB, and then nothing that makes sense");
  await store(SAVE, corrupt);
  await page.goto(url);
  await shown("notice", "The saved game is damaged");
  const driver = await drive(page);
  await driver.tap("KeyK");
  await shown("notice", "Not saved");
  expect(await stored(SAVE)).toBe(corrupt);
  expect(errors).toEqual([expect.stringMatching(/^The saved game: /), errors[0]]);

  await driver.tap("Delete");
  await driver.tap("KeyK");
  await shown("notice", "Game saved.");
});

test("assets that are missing or damaged are named in the console, which also sets cvars", async () => {
  await page.route(resource("models/keeper.glb"), (route) => route.fulfill({ status: 404 }));
  for (const file of ["sounds/coin.wav", "textures/coin-icon.png"]) {
    await page.route(resource(file), (route) => route.fulfill({ body: "Not what it should be" }));
  }
  await page.goto(url);
  await booted(page);
  await page.locator('.item img[src^="data:"]').waitFor({ state: "attached" });
  const standIn = await page.evaluate(() => {
    const { game, host } = globalThis.lastBeacon;
    return host.objectOf(game.world.find("Maren")).getObjectByProperty("isMesh", true).geometry
      .type;
  });
  expect(standIn).toBe("BoxGeometry");

  await page.keyboard.press("Backquote");
  for (const name of ["keeper.glb", "coin.wav", "coin-icon.png"]) {
    await page.getByText(`Asset "${name}"`).waitFor({ state: "attached" });
  }
  await page.keyboard.type("ui_language es\n");
  await page.keyboard.press("Escape");
  await shown("title", "El último faro");
  expect(await stored(SAVE)).toBeNull();
});

test("only the garden loads Python, and that from the build. It has a save of its own", async () => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const python = () => requests.filter((address) => /pyodide|interpreter|\.py$/.test(address));
  await page.goto(url);
  await booted(page);
  await page.waitForFunction("lastBeacon.game.world.time > 0");
  expect(python()).toEqual([]);
  await page.keyboard.press("k");
  const adventure = await stored(SAVE);
  expect(adventure).not.toBeNull();

  await page.goto(`${url}?scene=garden`);
  await booted(page);
  await page.waitForFunction(`lastBeacon.game.world.find("Wisp").position.x !== 0`);
  expect(python()).toContain(`${url}pyodide/pyodide.asm.wasm`);
  await page.keyboard.press("k");
  expect([await stored(SAVE), await stored(`${SAVE}.garden`)]).toEqual([
    adventure,
    expect.any(String),
  ]);
  await page.keyboard.press("l");
  await shown("notice", "Game loaded.");
  page.once("dialog", (dialog) => dialog.accept());
  await page.keyboard.press("n");
  expect(await page.evaluate(`lastBeacon.game.world.find("Wisp")?.name`)).toBe("Wisp");
  expect([...python().filter((address) => !address.startsWith(url)), ...errors]).toEqual([]);
});
