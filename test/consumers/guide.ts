// Tests an engine's guide from its own text: its files replace the sources of a game that is already installed.
import { expect } from "vitest";
import { step } from "../support/step.js";
import { type Consumer, openPage } from "./harness.js";
import { blocksOf, paste } from "./manual.js";

export interface Guide {
  /** The page in docs/. */
  page: string;
  /** The command that type-checks the project. */
  typeCheck: string;
  /** Serves the game as its developer would, and gives the address. */
  serve: () => Promise<string>;
}

/** One white pixel. */
const PICTURE = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGP4DwQACfsD/fteaysAAAAASUVORK5CYII=",
  "base64",
);

export async function followGuide(game: Consumer, guide: Guide): Promise<void> {
  game.remove("src");
  game.remove("content");
  game.write({ "public/small.png": PICTURE, "public/large.png": PICTURE });
  for (const block of blocksOf(guide.page)) if (block.language !== "sh") paste(game, block);
  game.run("npx reflectory generate");
  game.run(guide.typeCheck);

  const page = await openPage(await guide.serve());
  const stepField = page.getByRole("spinbutton", { name: "Step" });
  const press = async (key: string) => {
    await page.keyboard.press(key);
    // Some engines read the keys once a frame.
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  };
  /** Saves, and gives the bat's x from the file. */
  const savedX = async (): Promise<number> => {
    await press("s");
    const [bat] = JSON.parse(await page.evaluate(() => localStorage.save)).objects;
    expect(bat).not.toHaveProperty("step");
    return bat.x ?? (bat.pos ?? bat.position)[0];
  };

  const stride = Number(await stepField.inputValue());
  const start = await savedX();

  await step("the bat moves, and is saved", async () => {
    await press("ArrowRight");
    expect(await savedX()).toBe(start + stride);
  });

  await step("after a reload, the save loads and does not undo a tuned value", async () => {
    await stepField.fill("3");
    await stepField.press("Enter");
    await page.reload();
    await stepField.waitFor();
    await press("l");
    await press("ArrowRight");
    expect(await savedX()).toBe(start + stride + 3);
  });
}
