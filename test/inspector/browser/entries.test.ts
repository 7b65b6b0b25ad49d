// Rows stay with their entries while the game, or a re-sort, moves those.
import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  control,
  drag,
  focused,
  grip,
  hold,
  holdBy,
  menu,
  mount,
  pointIn,
  press,
  release,
  row,
  run,
  type,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

/** Makes a change as the game would, and lets the panel see it. */
const play = (source) => run(`{ ${source}; inspector.refresh() }`);
const keys = () => run("a.fade.keys.map(({ time, value }) => `${time}:${value}`).join()");

test("Undo and Escape during a drag leave what the game has added", async () => {
  await mount("new Party()");
  await type("Words 0", "x");
  await button("Add to Words").click();
  await play(`a.words.push("d", "e", "f")`);
  await button("Undo").dblclick();
  expect(await run("a.words.join()")).toBe("a,b,c,d,e,f");

  await holdBy(row("Counts 1").locator("label"), 20);
  await play("a.counts.unshift(7); a.counts.push(8)");
  const [x, y] = await pointIn(row("Counts 1").locator("label"));
  await page.mouse.move(x + 40, y);
  expect(await run("a.counts")).toEqual([7, 0, 2, 0, 8]);
  await press("Escape");
  await release();
  expect(await run("a.counts")).toEqual([7, 0, 0, 0, 8]);
});

test.each([
  ["removes one above it", "a.words.shift()", "xy,c"],
  ["replaces the list", `a.words = ["z", ...a.words]`, "z,a,xy,c"],
  ["moves it", "a.words.push(...a.words.splice(1, 1))", "a,c,xy"],
  ["reverses the list", "a.words.reverse()", "c,xy,a"],
  ["removes it", "a.words.splice(1, 1)", "a,c"],
  ["removes it as the last", "a.words.length = 1", "a"],
])("typing stays with its item when the game %s", async (_, change, wanted) => {
  await mount("new Party()");
  await type("Words 1", "x", []);
  await play(change);
  expect(await run("a.words")).not.toContain("x");
  await press("y", "Enter");
  expect(await run("a.words.join()")).toBe(wanted);
});

test("typing follows a struct, a tuple's rest item and an index signature's entry", async () => {
  await mount(`make(Party, { call: ["go", 1, 2], stats: { size: 1, wit: 2, luck: 3 } })`);
  await control("Level").last().fill("4");
  await play("a.buffs.shift()");
  await type("Values 1", "5", []);
  await play("a.call.splice(1, 1)");
  await type("Stats 1", "6", []);
  await play("delete a.stats.wit");
  await press("Enter");
  expect(await run("[a.buffs.map((each) => each.name + each.level), a.call, a.stats]")).toEqual([
    ["shield4"],
    ["go", 5],
    { size: 1, luck: 6 },
  ]);
});

test("typing follows an item of a set, of a nested list and of a union's list", async () => {
  await mount("make(Caravan, { rows: [[1, 2], [3]] })");
  await type("Seals 1", "x", []);
  await play(`a.seals.delete("a")`);
  await type("Rows 0 1", "5", []);
  await play("a.rows.reverse()[1].unshift(0)");
  await type("Load value 1", "6", []);
  await play("a.load.unshift(0)");
  await press("Enter");
  expect(await run("[[...a.seals], a.rows, a.load]")).toEqual([["x"], [[3], [0, 1, 5]], [0, 1, 6]]);
});

test("typing follows its item through a long list", async () => {
  await mount("new Long()");
  await type("Heights 2", "-", []);
  await play("a.heights.unshift(...Array(500).fill(0.5))");
  await press("7", "Enter");
  expect([await run("a.heights.slice(501, 504)"), await focused()]).toEqual([
    [1, -7, 3],
    "Heights 502",
  ]);
});

test.each([
  ["0.5", "0:0,0.5:7,1:10"],
  ["-1", "-1:7,0:0,1:10"],
])("Tab stays in a curve's key that the time %s re-sorts", async (time, wanted) => {
  await mount("new Party()");
  await button("Add to Fade").click();
  await control("Time").last().fill(time);
  const isValue = async () => (await focused()) === "Value";
  for (let count = 0; count < 3 && !(await isValue()); count++) await press("Tab");
  await press("7", "Enter");
  expect(await keys()).toBe(wanted);
});

test("Tab, Enter and a click stay with a record's entry that its key re-sorts", async () => {
  await mount("new Party()");
  await type("Loot 0 key", "20", ["Tab", "7", "Enter"]);
  expect([await run("a.loot"), await focused()]).toEqual([{ 5: 50, 9: 90, 20: 7 }, "Loot 2"]);
  await type("Loot 2 key", "2");
  expect(await focused()).toBe("Loot 0 key");
  await type("Loot 0 key", "30", []);
  await control("Loot 0").click();
  await press("ControlOrMeta+a", "8", "Enter");
  expect(await run("a.loot")).toEqual({ 5: 50, 9: 90, 30: 8 });
});

test("a curve's key, a row and a menu stay with their entries while the game adds others", async () => {
  await mount("new Party()");
  const [x, y] = await pointIn(page.locator(".knob").last());
  await hold(page.locator(".knob").last(), [x, y + 10]);
  await play("a.fade.keys.unshift({ time: -1, value: 3 })");
  await page.mouse.move(x, y + 20);
  expect(await keys()).toMatch(/^-1:3,0:0,[\d.]+:\d\.\d+$/);
  await press("Escape");
  await release();
  expect(await keys()).toBe("-1:3,0:0,1:10");

  await hold(grip("Words 0"), row("Words 1"));
  await play(`a.words.unshift("y", "z")`);
  await page.mouse.move(...(await pointIn(row("Words 4"))), { steps: 2 });
  await release();
  expect(await run("a.words.join()")).toBe("y,z,b,c,a");
  await grip("Words 2").click();
  await play("a.words.shift()");
  await page.getByRole("menuitem", { name: "Remove" }).click();
  expect(await run("a.words.join()")).toBe("z,c,a");
});

test("several targets' maps go by key, and what is not shown stays", async () => {
  await mount(`new Party(), make(Party, {
    words: ["p"],
    prices: new Map([["new", 1], ["bow", 6], ["axe", 4]]),
    loot: { 0: 1, 9: 2 },
  })`);
  await type("Prices 0", "7");
  await button("Add to Prices").click();
  await type("Prices 2", "8");
  await button("Remove Prices 1").click();
  await type("Loot 0", "3");
  expect(await run("[a, b].map(({ prices, loot }) => [[...prices].join(), loot])")).toEqual([
    ["axe,7,new 2,8", { 1: 10, 5: 50, 9: 3 }],
    ["new,1,axe,7,new 2,8", { 0: 1, 9: 3 }],
  ]);

  await button("Add to Words").click();
  await type("Words 1", "x");
  expect(await run("[a.words.join(), b.words.join()]")).toEqual(["a,b,c,x", "p,x"]);
  await menu("Words 0", "Duplicate");
  await drag(grip("Words 2"), row("Words 0"));
  expect(await run("[a.words.join(), b.words.join()]")).toEqual(["x,a,a,b,c", "x,p,p"]);
});

test("an entry of a map is reset to the default of its key", async () => {
  await mount(`make(Party, { prices: new Map([["bow", 9], ["axe", 3]]) })`);
  await menu("Prices 0", "Reset to default");
  expect(await run("[...a.prices].join()")).toBe("bow,5,axe,3");
});
