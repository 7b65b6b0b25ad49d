// Saves a game on an engine in mid-play, and restores it into the running scene and after a reload.
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { seal, unseal } from "../../runtime/binary/envelope.js";
import { step } from "../support/step.js";
import { drawn, expectStatus, middleOf, press, SAVED, START } from "./game.js";

const LATER = "19 gold at 6. Coins: 1 at 2, 1 at 3, 1 at 5";

/** The scene must have one object for each that is drawn, so none hides behind another. */
async function expectScene(page: Page, status: string, columns: string): Promise<void> {
  await expectStatus(page, status);
  await expect.poll(() => drawn(page)).toBe(columns);
  const count = columns.replaceAll(".", "").length;
  await expect.poll(() => page.textContent("#count")).toBe(String(count));
}

/** A saved game whose fault is in its last object, so that all before it could have been built. */
function spoil(saved: string): string {
  if (saved.startsWith("{")) return saved.replace(/"gold": 14/, `"gold": "many"`);
  const input = unseal(Uint8Array.from(saved.split(","), Number));
  return seal(input.text(), input.bytes.subarray(input.at, -1)).join();
}

/** From the saved game: takes the ruby, which destroys it, and spawns two coins. */
async function playOn(page: Page): Promise<void> {
  await press(page, "ArrowRight", "14 gold at 4. Coins: 7 at 6, 1 at 2");
  await press(page, "ArrowDown", "13 gold at 4. Coins: 7 at 6, 1 at 2, 1 at 3");
  await press(page, "ArrowRight", "13 gold at 5. Coins: 7 at 6, 1 at 2, 1 at 3");
  await press(page, "ArrowRight", "20 gold at 6. Coins: 1 at 2, 1 at 3");
  await press(page, "ArrowDown", LATER);
}

/** Takes the open game through all of it, in JSON and then in binary. */
export async function restoreScene(page: Page): Promise<void> {
  const address = page.url();
  await step("JSON", () => restoreIn(page, false));
  await page.goto(address);
  await step("binary", () => restoreIn(page, true));
}

async function restoreIn(page: Page, isBinary: boolean): Promise<void> {
  const gold = page.getByRole("spinbutton", { name: "Gold" });
  // The player's comes first.
  const x = page.getByRole("spinbutton", { name: /^(Pos(ition)? )?x$/i }).first();
  const store = (saved: string) => page.evaluate((text) => (localStorage.save = text), saved);
  const expectSaved = async () => {
    await expectScene(page, SAVED, "..LP..R...");
    expect(await page.textContent("#refusal")).toBe("");
  };
  const expectRefusal = async () =>
    expect(await page.textContent("#refusal")).toMatch(
      isBinary ? /byte \d+/ : /Player#player\.gold/,
    );
  const expectGold = (amount: string) => expect.poll(() => gold.inputValue()).toBe(amount);
  let saved: string;

  await step("open the inspector, play and save", async () => {
    await expectScene(page, START, ".PC...R...");
    await page.click("#inspect");
    await expectGold("10");
    await press(page, "ArrowRight", "15 gold at 2. Coins: 7 at 6");
    await press(page, "ArrowRight", "15 gold at 3. Coins: 7 at 6");
    await press(page, "ArrowDown", SAVED);
    await expectGold("14");
    await expectSaved();
    await page.getByLabel("Save as binary").setChecked(isBinary);
    await page.click("#save");
    saved = await page.evaluate(() => localStorage.save);
    expect(saved.startsWith("{")).toBe(!isBinary);
  });

  await step("a refused save leaves the running scene as it is", async () => {
    await playOn(page);
    await store(spoil(saved));
    await page.click("#load");
    await expectRefusal();
    await expectGold("19");
    await expectScene(page, LATER, "..LL.LP...");
  });

  await step("into the running scene", async () => {
    await store(saved);
    await page.click("#load");
    await expectGold("14");
    await expectSaved();
  });

  await step("a refused save builds nothing in a new page", async () => {
    await store(spoil(saved));
    await page.goto(`${page.url()}?continue`);
    await expectScene(page, START, ".PC...R...");
    await expectRefusal();
  });

  await step("after a reload", async () => {
    await store(saved);
    await page.reload();
    await page.click("#inspect");
    await expectGold("14");
    await expectSaved();
  });

  await step("the inspector moves the player and adds a coin, and a load undoes both", async () => {
    await x.fill(String(middleOf(8)));
    await x.press("Enter");
    await page.getByRole("button", { name: "Add to Coins" }).click();
    await expectScene(page, "14 gold at 8. Coins: 7 at 6, 1 at 2, 1 at 0", "C.L...R.P.");
    await page.click("#load");
    await expect.poll(() => x.inputValue()).toBe(String(middleOf(3)));
    await expectSaved();
  });
}
