import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  choose,
  chosen,
  control,
  drag,
  eventually,
  focused,
  grip,
  menu,
  mount,
  press,
  problems,
  row,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("a list is added to, edited and removed from with the mouse", async () => {
  await mount("new Collections()");
  await control("Add to Words").click();
  await type("Words 3", "d");
  await control("Remove Words 0").click();
  await menu("Words 0", "Duplicate");
  await menu("Words 3", "Move up");
  expect(await run("a.words")).toEqual(["b", "b", "d", "c"]);
  expect([await undoAll(), await run("a.words")]).toEqual([5, ["a", "b", "c"]]);
});

test("the keys move and remove an item, and the focus follows", async () => {
  await mount("new Collections()");
  await grip("Words 0").focus();
  await press("Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown");
  expect([await run("a.words"), await focused()]).toEqual([["b", "c", "a"], "Actions for Words 2"]);
  await press("Delete", "Delete", "Delete");
  expect([await run("a.words"), await focused()]).toEqual([[], "Actions for Words"]);
});

test.each([
  ["Words", "a.words", ["b", "a", "c"]],
  ["Sides", "[...a.sides]", [1, 0]],
  ["Prices", "[...a.prices.keys()]", ["bow", "axe"]],
  ["Scores", "Object.keys(a.scores)", ["bob", "ann"]],
  ["Bytes", "[...a.bytes]", [2, 1]],
])("%s is reordered by a drag, and back by keys", async (label, order, swapped) => {
  await mount("new Collections()");
  const before = await run(order);
  await drag(grip(`${label} 0`), row(`${label} 1`));
  expect(await run(order)).toEqual(swapped);
  await press("Alt+ArrowUp");
  expect(await run(order)).toEqual(before);
});

test("a set refuses a member twice, and adds one that is unused", async () => {
  await mount("new Collections()");
  await choose("Sides 1", "Red");
  expect([await run("[...a.sides]"), await chosen("Sides 1")]).toEqual([[0, 1], "Blue"]);
  expect(await problems("Sides 1")).toHaveLength(1);
  await control("Add to Sides").dblclick();
  expect(await problems("Sides")).toEqual(["Every possible value is in use"]);
  await control("Remove Sides 0").click();
  expect(await run("[a.sides instanceof Set, ...a.sides]")).toEqual([true, 1, 2]);
});

test.each([
  ["Prices", "[...a.prices]", "bow", 5],
  ["Scores", "Object.entries(a.scores)", "bob", 2],
])(
  "%s has its keys and values edited, and refuses a key twice",
  async (label, read, key, value) => {
    await mount("new Collections()");
    await control(`Add to ${label}`).press("Enter");
    await type(`${label} 2 key`, key);
    expect(await problems(`${label} 2`)).toHaveLength(1);
    await type(`${label} 2 key`, "__proto__");
    await type(`${label} 2`, "9");
    await control(`Remove ${label} 0`).click();
    expect(await run(read)).toEqual([
      [key, value],
      ["__proto__", 9],
    ]);
  },
);

test("a refusal does not pass to the item that takes its row", async () => {
  await mount("new Collections()");
  await type("Bytes 0", "lots");
  await control("Remove Bytes 0").click();
  expect([await run("[...a.bytes]"), await problems("Bytes 0")]).toEqual([[2], []]);
});

test("a typed array keeps its class and refuses what would wrap around", async () => {
  await mount("new Collections()");
  await control("Add to Bytes").click();
  await type("Bytes 2", "255");
  await type("Bytes 0", "256");
  expect(await problems("Bytes 0")).toEqual([expect.stringContaining("fits in a Uint8Array")]);
  expect(await run("[a.bytes instanceof Uint8Array, ...a.bytes]")).toEqual([true, 1, 2, 255]);
});

test("a tuple has a row for each item, and its optional end comes and goes", async () => {
  await mount("new Collections()");
  await type("Count", "4");
  await control("Has Note").click();
  await type("Note", "n");
  expect(await run("a.pair")).toEqual(["x", 4, "n"]);
  await control("Has Note").press("Space");
  expect(await run("a.pair")).toEqual(["x", 4]);
});

test("of 10,000 items few are in the page, and the last can be edited, moved and followed", async () => {
  await mount("new Long()");
  await page.locator(".viewport").hover();
  await page.mouse.wheel(0, 1e6);
  await type("Heights 9999", "-1");
  expect(await page.locator(".item").count()).toBeLessThan(40);
  await grip("Heights 9999").press("Alt+ArrowUp");
  await control("Add to Heights").click();
  await type("Heights 10000", "5");
  expect(await run("a.heights.slice(9997)")).toEqual([9997, -1, 9998, 5]);
});

test("the keys alone reach either end of a long list", async () => {
  await mount("new Long()");
  await grip("Heights 0").press("End");
  expect(await focused()).toBe("Actions for Heights 9999");
  await press("ArrowUp", "Delete", "Home", "ArrowDown", "Delete");
  expect(await run("[...a.heights.slice(0, 2), ...a.heights.slice(-2)]")).toEqual([
    0, 2, 9997, 9999,
  ]);
});

test("typing is not lost when its row is scrolled away", async () => {
  await mount("new Long()");
  await type("Heights 1", "77", []);
  await page.locator(".viewport").hover();
  await page.mouse.wheel(0, 5000);
  await eventually(() => run("a.heights[1]")).toBe(77);
});

test("a duplicate owns copies of the inline objects within it", async () => {
  await mount("new Garage()");
  await menu("Bays 0", "Duplicate");
  expect(
    await run("[a.bays[0].car.motor === a.bays[1].car.motor, a.bays[1].car.motor.torque]"),
  ).toEqual([false, 5]);
});
