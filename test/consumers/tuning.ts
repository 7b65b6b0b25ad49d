// The loop of a developer who tunes the Pixi game under its dev server, and of a designer who edits a data file.
import { expect } from "vitest";
import { step } from "../support/step.js";
import { expectStatus, press, START } from "./game.js";
import { type Consumer, openPage } from "./harness.js";

const RULES = `import { component, persistent } from "reflectory";

@component
export class Walk {
  @persistent({ min: 1 }) stride = 1; // columns
}

@component
export class Wage {
  @persistent({ min: 0 }) pay = 0;
}
`;

const TUNING = `import { fromPlain } from "reflectory";
import { localStore, mountInspector } from "reflectory/editor";
import data from "../data/wage.json";
import { widgets } from "./generated/editor/index";
import { registry } from "./generated/index";
import { Wage, Walk } from "./rules";

export const walk = new Walk();
export const wage = fromPlain(registry, data, { as: Wage });
const panel = document.body.appendChild(document.createElement("aside"));
mountInspector(panel, { registry, widgets, targets: [walk], persist: localStore("tuning") });
`;

function addRules(game: Consumer): void {
  const config = JSON.parse(game.read("reflectory.config.json"));
  game.write({
    "reflectory.config.json": JSON.stringify({ ...config, data: { "data/*.json": "Wage" } }),
    "src/rules.ts": RULES,
    "src/tuning.ts": TUNING,
    "data/wage.json": `{ "pay": 0 }\n`,
    ".gitignore": "node_modules\n",
  });
  game.edit("src/main.ts", "import first", `import { wage, walk } from "@/tuning";\nimport first`);
  game.edit("src/main.ts", "+= CELL;", "+= CELL * walk.stride;\n      player.gold += wage.pay;");
  game.edit(
    "src/main.ts",
    "showStatus(level, app.stage.children.length))",
    "showStatus(level, wage.pay))",
  );
  game.run("npx reflectory lock");
}

export async function tuneAndKeep(game: Consumer): Promise<void> {
  addRules(game);
  const page = await openPage(await game.start("npm run dev -- --host 127.0.0.1"));
  await expectStatus(page, START);
  game.run("git add --all");
  const stride = page.getByRole("spinbutton", { name: "Stride" });

  await step("a tuned value survives a reload", async () => {
    await stride.fill("2");
    await stride.press("Enter");
    await page.reload();
    await expectStatus(page, START);
    await press(page, "ArrowRight", "10 gold at 3. Coins: 5 at 2, 7 at 6");
  });

  await step("the button keeps it, as that one number", async () => {
    await Promise.all([
      page.waitForEvent("load"),
      page.getByRole("button", { name: "Keep" }).click(),
    ]);
    expect(game.run("git diff --unified=0").match(/^[+-] .*/gm)).toEqual([
      "-  @persistent({ min: 1 }) stride = 1; // columns",
      "+  @persistent({ min: 1 }) stride = 2; // columns",
    ]);
    await expectStatus(page, START);
    expect(await stride.inputValue()).toBe("2");
    expect(await page.getByRole("group", { name: "Changes" }).count()).toBe(0);
  });

  await step("the running game follows its data file", async () => {
    await press(page, "ArrowRight", "10 gold at 3. Coins: 5 at 2, 7 at 6");
    game.write({ "data/wage.json": `{ "pay": 4 } // a step\n` });
    await expect.poll(() => page.locator("#count").textContent()).toBe("4");
    await press(page, "ArrowRight", "14 gold at 5. Coins: 5 at 2, 7 at 6");
    await page.goto("about:blank");
  });

  await step("a field of the data file is renamed through `check` and `migrate`", () => {
    game.edit("src/rules.ts", "pay = 0", "salary = 0");
    game.run("npx reflectory generate");
    const { status, said } = game.shell("npx reflectory check");
    expect(said).toContain("error[RF801]: `Wage.pay` is gone: 1 value in 1 file");
    expect(status).toBe(1);
    game.edit("src/rules.ts", "{ min: 0 }", `{ min: 0, was: "pay" }`);
    game.run("npx reflectory migrate");
    expect(game.read("data/wage.json")).toBe(`{ "salary": 4 } // a step\n`);
  });
}
