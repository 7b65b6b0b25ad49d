import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  control,
  focused,
  grip,
  holdBy,
  mount,
  pointIn,
  press,
  problems,
  release,
  row,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("typing applies on Enter or on leaving, and a comma is a decimal point", async () => {
  await mount("new Numbers()");
  await type("Speed", "1,5", []);
  expect(await run("a.speed")).toBe(2);
  await press("Enter");
  expect(await run("a.speed")).toBe(1.5);
  await type("Speed", "-4e2", ["Tab"]);
  expect(await run("a.speed")).toBe(-400);
  await type("Speed", "7", []);
  await control("Weight").click();
  expect(await run("a.speed")).toBe(7);
  expect(await undoAll()).toBe(3);
});

test("bad text is refused in place with the reason, and the old value stays", async () => {
  await mount("new Numbers()");
  for (const [text, reason] of [
    ["many", "is not a number"],
    ["", "Type a number"],
    ["2.5", "is not a whole number"],
    ["11", "above the maximum of 10"],
    ["-1", "below the minimum of 0"],
  ]) {
    await type("Lives", text);
    expect(await problems("Lives")).toEqual([expect.stringContaining(reason)]);
    expect(await control("Lives").getAttribute("aria-invalid")).toBe("true");
    expect([await run("a.lives"), await control("Lives").inputValue()]).toEqual([3, text]);
  }
  await type("Lives", "4");
  expect([await problems("Lives"), await undoAll()]).toEqual([[], 1]);
});

test("Escape drops what was typed", async () => {
  await mount("new Numbers()");
  await type("Speed", "99", ["Escape", "Tab"]);
  expect([await run("a.speed"), await control("Speed").inputValue()]).toEqual([2, "2"]);
});

test("arrows step and stop at a hard limit", async () => {
  await mount("new Numbers()");
  await control("Speed").click();
  await press("ArrowUp", "ArrowUp", "ArrowDown", "Shift+ArrowUp");
  await control("Lives").click();
  await press("PageUp", "ArrowUp");
  expect(await run("[a.speed, a.lives]")).toEqual([3.1, 10]);
  expect(await problems("Lives")).toEqual([]);
});

test.each(["Volume", "Volume slider"])("three steps of 0.1 in %s save as 0.3", async (label) => {
  await mount("new Numbers()");
  await control(label).focus();
  await press("ArrowUp", "ArrowUp", "ArrowUp");
  expect(await run("saved(a).volume")).toBe(0.3);
  expect(await undoAll()).toBe(3);
});

test.each(["Volume", "Volume slider"])("a key held down in %s is one step", async (label) => {
  await mount("new Numbers()");
  await control(label).focus();
  for (let count = 0; count < 4; count++) await page.keyboard.down("ArrowUp");
  await page.keyboard.up("ArrowUp");
  expect([await run("a.volume"), await undoAll()]).toEqual([0.4, 1]);
});

test("scrubbing shows at once, is one step, and the keys undo and redo it", async () => {
  await mount("new Numbers()");
  await holdBy(row("Speed").locator("label"), 40);
  expect(await run("[a.speed, edits.length]")).toEqual([4, 0]);
  await release();
  expect(await run("edits.length")).toBe(1);
  await press("ControlOrMeta+z");
  expect(await run("a.speed")).toBe(2);
  await press("ControlOrMeta+Shift+z");
  expect(await run("a.speed")).toBe(4);
  await button("Undo").click();
  expect([await run("a.speed"), await button("Undo").isDisabled()]).toEqual([2, true]);
  await button("Redo").click();
  expect(await run("a.speed")).toBe(4);
});

test("scrubbing stops at a hard limit, and a click on the label only focuses", async () => {
  await mount("new Numbers()");
  await holdBy(row("Lives").locator("label"), 200);
  await release();
  await row("Speed").locator("label").click();
  expect([await run("[a.lives, a.speed]"), await focused()]).toEqual([[10, 2], "Speed"]);
});

test.each([
  ["scrub", () => row("Reach").locator("label")],
  ["slider drag", () => control("Reach slider")],
])("Escape cancels a %s for good", async (_, handle) => {
  await mount("new Numbers()");
  await holdBy(handle(), 40);
  expect(await run("a.reach")).toBeGreaterThan(10);
  await press("Escape");
  await page.mouse.move(...(await pointIn(handle(), 0.99)));
  await release();
  expect([await run("a.reach"), await undoAll()]).toEqual([10, 0]);
  expect(await control("Reach slider").inputValue()).toBe("10");
});

test("a slider ends at the soft limit, and typing goes past it, with or without the unit", async () => {
  await mount("new Numbers()");
  await holdBy(control("Reach slider"), 150);
  await release();
  expect([await run("a.reach"), await undoAll()]).toEqual([50, 1]);
  await type("Reach", "80 m");
  expect([await run("a.reach"), await row("Reach").locator(".unit").textContent()]).toEqual([
    80,
    "m",
  ]);
});

test("a bigint keeps every digit, and a Float32 reads as it was typed", async () => {
  await mount("new Numbers()");
  await type("Seed", "18446744073709551615", ["Enter", "ArrowUp"]);
  await type("Weight", "0.1");
  expect(await run("[a.seed, saved(a).weight]")).toEqual([2n ** 64n, 0.1]);
  expect(await control("Weight").inputValue()).toBe("0.1");
});

test("passing through a shortened number leaves it exact, and selects it to type over", async () => {
  await mount("new Numbers()");
  expect(await control("Third").inputValue()).toBe("0.3333333");
  await grip("Volume").focus();
  await press("Tab", "Tab");
  expect([await run("a.third"), await undoAll()]).toEqual([1 / 3, 0]);
  await press("Shift+Tab", "5", "Enter");
  expect(await run("a.third")).toBe(5);
});
