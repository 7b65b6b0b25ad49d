import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { focused, marks, mount, press, row, run, undoAll } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

const box = (name, field = "Mask") =>
  page.getByRole("group", { name: field }).getByRole("checkbox", { name, exact: true });
const summary = () => row("Mask").locator(".summary").innerText();

test("each member is a checkbox, for the mouse and the keyboard", async () => {
  await mount("new Collider()");
  await box("Foe").click();
  expect([await run("a.mask"), await summary(), await box("Solid").isChecked()]).toEqual([
    5,
    "Wall, Foe",
    true,
  ]);
  await press("Tab", "Space");
  expect([await run("a.mask"), await summary()]).toEqual([0, "None"]);
  await press("Tab", "Space");
  expect(await run("a.mask")).toBe(1 << 31);
  await press("Space");
  expect([await run("a.mask"), await box("Wall", "Own").isDisabled()]).toEqual([0, true]);
  expect([await undoAll(), await run("a.mask")]).toEqual([4, 1]);
});

test("of several objects, each keeps its other flags", async () => {
  await mount("new Collider(), make(Collider, { mask: 6 })");
  expect(await box("Water").evaluate((input) => input.indeterminate)).toBe(true);
  await box("Water").click();
  expect(await run("[a.mask, b.mask]")).toEqual([3, 6]);
});

test("bits that no member has are shown, and stay until they are unticked", async () => {
  await mount("make(Collider, { mask: 65 })");
  await box("Water").click();
  expect([await run("a.mask"), await summary()]).toEqual([67, "Wall, Water, 0x40"]);
  await box("Other bits").click();
  expect([await run("a.mask"), await focused()]).toEqual([3, "Actions for Mask"]);
});

test("a name that this build lacks is marked", async () => {
  await mount(`loaded(new Collider(), { mask: ["Lava", "Foe"] })`);
  expect([await summary(), await marks("Mask"), await box("Foe").isChecked()]).toEqual([
    "Foe, Lava",
    ["Unknown"],
    true,
  ]);
});
