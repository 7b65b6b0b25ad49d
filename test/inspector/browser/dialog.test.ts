// The panel in a modal dialog, outside of which the page is inert, and which Escape closes.
import { beforeEach, expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  choose,
  control,
  eventually,
  focused,
  grip,
  holdBy,
  menu,
  mount,
  press,
  release,
  row,
  run,
  type,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

beforeEach(async () => {
  await run(`{
    const dialog = (globalThis.dialog = document.createElement("dialog"));
    dialog.style.cssText = "width: 340px; translate: 10px 10px";
    dialog.append(document.querySelector("main"));
    document.body.append(dialog);
    dialog.showModal();
  }`);
  await mount("new Nested()");
});

test("its menus and drop-downs open over the dialog, and work", async () => {
  await grip("Thickness").click();
  const [opener, opened] = [
    await grip("Thickness").boundingBox(),
    await page.getByRole("menu").boundingBox(),
  ];
  expect(opened.y - opener.y - opener.height).toBeCloseTo(2, 0);
  await page.getByRole("menuitem", { name: "Copy" }).click();
  await menu("Power", "Paste");
  await choose("Order", "wait");
  await row("Power").locator("label").click({ button: "right" });
  expect(await run("[a.effect.power, a.order.kind]")).toEqual([2, "wait"]);
  await page.getByRole("menuitem", { name: "Reset" }).click();
  expect(await run("[a.effect.power, dialog.open]")).toEqual([1, true]);
});

test("Escape first ends what is going on in the panel, and only then closes the dialog", async () => {
  const escape = async () => (await press("Escape"), run("dialog.open"));
  await grip("Power").click();
  expect([await escape(), await focused()]).toEqual([true, "Actions for Power"]);
  await holdBy(row("Power").locator("label"), 40);
  expect(await escape()).toBe(true);
  await release();
  await control("Order").press("ArrowDown");
  expect(await escape()).toBe(true);
  await type("Power", "wrong");
  expect(await escape()).toBe(true);
  await type("Power", "9", []);
  expect(await escape()).toBe(true);
  await press("Escape");
  await eventually(() => run("dialog.open")).toBe(false);
  expect(await run("[a.effect.power, edits.length]")).toEqual([1, 0]);
});
