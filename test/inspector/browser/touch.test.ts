import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { isFirefox } from "../../support/firefox.js";
import { touch } from "../../support/touch.js";
import { control, eventually, grip, mount, pointIn, row, run, type, undoAll } from "./driver.js";
import { useInspector } from "./support.js";

useInspector({ hasTouch: true });

const tap = async (locator) => touch(page, await pointIn(locator));

async function swipe(locator, across, down = 0, from = 0.5) {
  const [x, y] = await pointIn(locator, from);
  await touch(page, ...[0, 0.5, 0.75, 1].map((share) => [x + across * share, y + down * share]));
}

test("a finger drags a label, a slider and a curve's key, each as one step", async () => {
  await mount("new Turret()");
  await swipe(row("Position").locator("label.y"), 40);
  await swipe(control("Range slider"), 200, 0, 0.25);
  await swipe(page.locator(".knob").nth(1), 0, 40);
  await eventually(() => run("[a.transform.position.y, a.range, edits.length]")).toEqual([
    2, 50, 3,
  ]);
  expect(await run("a.falloff.keys[1].value")).toBeLessThan(0.2);
  expect(await undoAll()).toBe(3);
});

test("a finger that moves up from a label scrolls, and changes nothing", async () => {
  await page.setViewportSize({ width: 480, height: 400 });
  await mount("new Turret()");
  expect(
    await row("Range")
      .locator("label")
      .evaluate((label) => getComputedStyle(label).touchAction),
  ).toBe("pan-y");
  await swipe(row("Range").locator("label"), 1, -150);
  expect(await run("[a.range, edits.length]")).toEqual([12, 0]);
  // The touches of Firefox's driver go to the page alone, and scroll nothing.
  if (!isFirefox) await eventually(() => run("scrollY")).toBeGreaterThan(0);
});

test("taps work a checkbox, and reorder a list through its menu", async () => {
  await mount("new Collections()");
  await tap(grip("Words 0"));
  await tap(page.getByRole("menuitem", { name: "Move down" }));
  await eventually(() => run("a.words")).toEqual(["b", "a", "c"]);
  await run("inspector.setTargets([(a = new Rules())])");
  await tap(control("Homing"));
  await eventually(() => run("a.homing")).toBe(true);
});

test("a tap that leaves a box applies its text, and lands though a message moves the rows", async () => {
  await mount("new Rules()");
  await type("Legs", "3", []);
  await touch(page, await pointIn(page.getByRole("button", { name: "Refuel" }), 0.5, 0.2));
  await eventually(() => run("[a.legs, a.fuel]")).toEqual([3, 15]);
});
