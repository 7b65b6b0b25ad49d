// The editor builds its objects anew from the documents after each edit, and rows stay with their entries all the same.
import { expect, test } from "vitest";
import { step } from "../support/step.js";
import { gameProject, sceneText, useEditor } from "./support.js";

const key = (time: number, value: number) => ({ time, value });
const project = gameProject({
  "shop.ts": `import { component, Curve, persistent } from "reflectory";
    @component export class Shop {
      @persistent loot: Record<number, number> = {};
      @persistent prices = new Map<string, number>();
      @persistent words: string[] = [];
      @persistent fade = new Curve();
    }`,
  "content/town.json": sceneText("town", {
    North: [
      {
        $type: "Shop",
        loot: { 1: 10, 5: 50 },
        prices: [
          ["axe", 1],
          ["bow", 2],
        ],
        words: ["a"],
        fade: [key(0, 0), key(1, 10)],
      },
    ],
    South: [
      {
        $type: "Shop",
        prices: [
          ["bow", 3],
          ["axe", 4],
        ],
        words: ["p", "q", "r"],
      },
    ],
  }),
});
const session = useEditor(project);

test("typing stays with its entry through a re-sort, and across several entities", async () => {
  const { ui } = session;
  const field = (name: string) =>
    ui.section("Shop").getByLabel(name, { exact: true }).and(ui.page.locator("input"));
  const press = async (...keys: string[]) => {
    for (const each of keys) await ui.page.keyboard.press(each);
  };
  const saved = async () => {
    await ui.save();
    return JSON.parse(project.read("content/town.json")).objects.filter(
      (row) => row.$type === "Shop",
    );
  };
  await ui.entity("North").click();

  await step("Tab after a key or a time that re-sorts its row", async () => {
    await field("Loot 0 key").fill("9");
    await press("Tab", "7", "Enter");
    await ui.button("Add to Fade").click();
    await field("Time").last().fill("0.5");
    // The first Tab reaches the grip of the time's row.
    await press("Tab", "Tab", "8", "Enter");
    const [{ loot, fade }] = await saved();
    expect([loot, fade]).toEqual([{ 5: 50, 9: 7 }, [key(0, 0), key(0.5, 8), key(1, 10)]]);
  });

  await step("maps go by key, and + overwrites nothing", async () => {
    await ui.entity("South").click({ modifiers: ["Control"] });
    await ui.type(field("Prices 0"), "6");
    await ui.button("Add to Words").click();
    await ui.type(field("Words 1"), "x");
    expect((await saved()).map(({ prices, words }) => `${prices} ${words}`)).toEqual([
      "axe,6,bow,2 a,x",
      "bow,3,axe,6 p,q,r,x",
    ]);
  });
  expect(session.errors).toEqual([]);
});
