// Plain JavaScript with JSDoc types, markers in comments and no build step.
import { expect, test } from "vitest";
import { init, migrateAndBuild, renameField, saveAndLoad, simulate } from "./game.js";
import { followGuide } from "./guide.js";
import { openPage, useConsumer } from "./harness.js";

const game = useConsumer((game) => {
  game.copy("javascript");
  game.install();
  const said = init(game, "src/save.js");
  const importMap = /^<script type="importmap">[^]*<\/script>/m;
  expect(said).toMatch(importMap);
  game.edit("index.html", "</head>", `${importMap.exec(said)[0]}</head>`);
  game.run("npx reflectory generate");
});

test("the project stays JavaScript, and the output passes its type check", () => {
  expect(game.exists("tsconfig.json")).toBe(false);
  expect(game.exists("src/generated/Player.bindings.js")).toBe(true);
  game.run("npm run typecheck");
});

test("it saves and loads in Node, though its import cycle cannot be entered at the coin", () => {
  expect(game.shell("node src/coin.js").said).toContain("Cannot access 'Coin' before");
  simulate(game);
});

test("it saves and loads in a page with an import map", async () => {
  await saveAndLoad(await openPage(await game.serve()));
});

test("the inspector edits a field that the constructor declares, within its limit", async () => {
  const page = await openPage(await game.serve());
  const gold = page.getByRole("spinbutton", { name: "Gold" });
  const status = () => page.locator("body > p > output").textContent();
  expect(await gold.inputValue()).toBe("10");
  await gold.fill("25");
  await gold.press("Enter");
  await expect.poll(status).toMatch(/^25 gold at 1\./);
  await gold.fill("-1");
  await gold.press("Enter");
  expect(await page.getByRole("alert").innerText()).toContain("below the minimum of 0");
  expect(await status()).toMatch(/^25 gold at 1\./);
});

test("the guide's game compiles, saves, loads and is tuned", () =>
  followGuide(game, {
    page: "javascript.md",
    typeCheck: "npm run typecheck",
    serve: () => game.serve(),
  }));

test("lock, check, migrate and build work", () => {
  migrateAndBuild(game);
});

test("check catches a rename, and `was` mends it", () => {
  renameField(game, "src/player.js");
  simulate(game);
});
