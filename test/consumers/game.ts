// What is done to each game in `fixtures`. They are one small game, written for different engines:
// a player walks along ten columns, picks up coins and drops them. Each has an import cycle
// (player, lost coin, coin, player) that works only from the player, and imports the registry first.
import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Consumer } from "./harness.js";

export const START = "10 gold at 1. Coins: 5 at 2, 7 at 6";
/** After two steps and one dropped coin. */
export const SAVED = "14 gold at 3. Coins: 7 at 6, 1 at 2";

/** The saved fields that put a piece in a column. On an engine they are the engine's own. */
export type Place = (column: number) => object;
const inColumn: Place = (column) => ({ column });

/** The x of a column's middle. */
export const middleOf = (column: number) => column * 64 + 32;

const COLORS = { "202030": ".", "3399ff": "P", ffcc00: "C", ff3355: "R", cc6633: "L" };

/** The game's own files under `src`, by their path from the project. */
function sourcesOf(game: Consumer): [string, string][] {
  return Object.entries(game.snapshot("src"))
    .filter(([name]) => !name.startsWith("generated/"))
    .map(([name, text]) => [`src/${name}`, text]);
}

/**
 * Runs `init` on the game as it was before it had markers, and gives what that printed.
 * Then the markers come back, and `file` imports the registry from where `init` said.
 */
export function init(game: Consumer, file: string): string {
  const marked = sourcesOf(game);
  for (const [name, text] of marked) {
    const mentions = /^import .*"(reflectory|\.\/generated).*|@(component|persistent)(\(.*?\))?/gm;
    game.write({ [name]: text.replace(mentions, "") });
  }
  game.run("git init --quiet");
  const said = game.run("npx reflectory init");
  game.write(Object.fromEntries(marked));
  game.edit(file, /^import { registry } .*/m.exec(game.read(file))[0], registryImport(said));
  return said;
}

/** The line of `init`'s output that imports the registry. */
export function registryImport(said: string): string {
  const line = /import { registry } from "[^"]+";?/;
  expect(said).toMatch(line);
  return line.exec(said)[0];
}

export async function expectStatus(page: Page, status: string): Promise<void> {
  await expect.poll(() => page.locator("body > p > output").textContent()).toBe(status);
}

/** What the screen shows in the middle of each column, with a letter for each known colour. */
export async function drawn(page: Page): Promise<string> {
  const picture = await page.locator("canvas").first().screenshot();
  const colors = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return Array.from({ length: 10 }, (_, column) => {
        const [r, g, b] = pen.getImageData(column * 64 + 32, 96, 1, 1).data;
        return ((r << 16) | (g << 8) | b).toString(16);
      });
    },
    [...picture],
  );
  return colors.map((color) => COLORS[color] ?? `(${color})`).join("");
}

export async function press(page: Page, key: string, status: string): Promise<void> {
  await page.keyboard.press(key);
  await expectStatus(page, status);
  // Phaser repeats a key that is pressed in the frame in which another was released.
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/** Plays from the content file, saves, loads in a fresh page, and plays on. */
export async function saveAndLoad(page: Page, place = inColumn): Promise<void> {
  await expectStatus(page, START);
  await expect.poll(() => drawn(page)).toBe(".PC...R...");
  await press(page, "ArrowRight", "15 gold at 2. Coins: 7 at 6");
  await press(page, "ArrowRight", "15 gold at 3. Coins: 7 at 6");
  await press(page, "ArrowDown", SAVED);
  await page.click("#save");
  const { objects } = JSON.parse(await page.evaluate(() => localStorage.save));
  expect(objects.toSorted((a, b) => a.$type.localeCompare(b.$type))).toMatchObject([
    { $id: "far", $type: "Coin", ...place(6), worth: 7 },
    { $id: "level", $type: "Level" },
    { $type: "LostCoin", ...place(2), worth: 1 },
    { $id: "player", $type: "Player", ...place(3) },
  ]);

  await page.reload();
  await expectStatus(page, START);
  await page.click("#load");
  await expectStatus(page, SAVED);
  await expect.poll(() => drawn(page)).toBe("..LP..R...");
  await press(page, "ArrowRight", "14 gold at 4. Coins: 7 at 6, 1 at 2");
  await press(page, "ArrowRight", "14 gold at 5. Coins: 7 at 6, 1 at 2");
  await press(page, "ArrowRight", "21 gold at 6. Coins: 1 at 2");
  await expect.poll(() => drawn(page)).toBe("..L...P...");
}

/** Plays in Node from the content file, and in a second process from what the first one saved. */
export function simulate(game: Consumer): void {
  const play = "npm run --silent simulate";
  expect(game.run(`${play} content/level.json first.json`)).toBe(`${SAVED}\n`);
  expect(game.run(`${play} first.json second.json`)).toBe(
    "13 gold at 5. Coins: 7 at 6, 1 at 2, 1 at 4\n",
  );
}

/** Runs the commands that read content. The level's coins are a version older than their class. */
export function migrateAndBuild(game: Consumer, place = inColumn): void {
  game.run("npx reflectory lock");
  game.run("npx reflectory check");
  expect(game.run("npx reflectory migrate")).toContain("1 file rewritten");
  const { types, objects } = JSON.parse(game.read("content/level.json"));
  expect(types.Coin).toEqual({ version: 2 });
  expect(objects.filter(({ $id }) => $id !== "level")).toEqual([
    { $id: "far", $type: "Coin", ...place(6), worth: 7 },
    { $id: "near", $type: "Coin", ...place(2), worth: 5 },
    { $id: "player", $type: "Player", ...place(1), gold: 10 },
  ]);
  expect(game.run("npx reflectory build")).toContain("1 document and 0 resources built");
}

/** Locks, renames the player's `gold`, sees `check` refuse that, and follows its advice. */
export function renameField(game: Consumer, playerFile: string): void {
  game.run("npx reflectory lock");
  for (const [name, text] of sourcesOf(game)) {
    game.write({ [name]: text.replace(/(?<=\.)gold\b|\bgold(?= =)/g, "purse") });
  }
  game.run("npx reflectory generate");
  const { status, said } = game.shell("npx reflectory check");
  expect(said).toContain("error[RF801]: `Player.gold` is gone: 1 value in 1 file");
  expect(said).toContain(`--> ${playerFile}:`);
  expect(said).toContain("Saved in content/level.json.");
  expect(said).toContain('add `was: "gold"`');
  expect(status).toBe(1);

  game.edit(playerFile, "{ min: 0 }", `{ min: 0, was: "gold" }`);
  game.run("npx reflectory generate");
  expect(game.run("npx reflectory diff")).toContain(
    "`Player.gold` is now `purse`: 1 value in 1 file",
  );
  game.run("npx reflectory check");
}
