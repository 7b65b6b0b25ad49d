import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  control,
  drag,
  eventually,
  focused,
  grip,
  holdBy,
  labels,
  mount,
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

test("a tooltip shows on hover and on keyboard focus", async () => {
  await mount("new Rules()");
  const tooltips = () => page.getByRole("tooltip").allInnerTexts();
  expect(await tooltips()).toEqual([]);
  await row("Homing").locator("label").hover();
  await eventually(tooltips).toEqual(["Whether it follows its prey."]);
  await page.mouse.move(0, 0);
  await control("Homing").press("Tab");
  await eventually(tooltips).toEqual(["Whether it follows its prey."]);
});

test("groups fold, showIf and enableIf follow the object, and hidden never shows", async () => {
  await mount("new Rules()");
  expect(await labels()).toEqual(["Homing", "Fuel", "Legs", "Radius", "Diameter"]);
  expect(await control("Fuel").isDisabled()).toBe(true);
  await control("Homing").click();
  await type("Agility", "3");
  await type("Fuel", "4");
  expect(await run("[a.agility, a.fuel]")).toEqual([3, 4]);
  await button("Aiming").click();
  expect(await labels()).toEqual(["Fuel", "Legs", "Radius", "Diameter"]);
  await press("Enter");
  expect(await labels()).toContain("Agility");
});

test("readOnly holds against typing, scrubbing, pasting, dropping and reset", async () => {
  await mount("make(Rules, { diameter: 9 })");
  await holdBy(row("Diameter").locator("label"), 40);
  await release();
  await grip("Radius").press("ControlOrMeta+c");
  await grip("Diameter").press("ControlOrMeta+v");
  await drag(grip("Radius"), row("Diameter"));
  expect([await control("Diameter").isDisabled(), await control("Reset Diameter").count()]).toEqual(
    [true, 0],
  );
  expect(await run("a.diameter")).toBe(9);
});

test("validate shows its message while the value is wrong", async () => {
  await mount("new Rules()");
  await type("Legs", "3");
  expect([await run("a.legs"), await problems("Legs")]).toEqual([3, ["Legs come in pairs"]]);
  await type("Legs", "4");
  expect(await problems("Legs")).toEqual([]);
});

test("what onChange and a button change is undone with them", async () => {
  await mount("new Rules()");
  await type("Radius", "4");
  await button("Refuel").click();
  await press("Enter");
  expect(await run("[a.diameter, a.fuel]")).toEqual([8, 25]);
  expect([await undoAll(), await run("[a.radius, a.diameter, a.fuel]")]).toEqual([3, [1, 2, 5]]);
});

test("the filter finds fields within closed folds", async () => {
  await mount("new Nested()");
  await control("Contents of Armour").click();
  await type("Filter", "THICK", []);
  expect(await labels()).toEqual(["Armour", "Thickness"]);
  await type("Thickness", "3");
  expect(await run("a.armour.thickness")).toBe(3);
  await type("Filter", "zzz", []);
  expect(await page.locator(".rows").innerText()).toBe("No field matches the filter");
  await press("Escape");
  expect(await labels()).toContain("Motto");
});

test("a changed field is marked, and reset by its button or its menu", async () => {
  await mount("new Nested()");
  const changed = () => page.locator(".changed > .head").allInnerTexts();
  expect(await changed()).toEqual([]);
  await type("Thickness", "7");
  await type("Motto", "stop");
  expect(await changed()).toEqual(["Armour", "Thickness", "Motto"]);
  await control("Reset Thickness").click();
  await grip("Motto").press("Enter");
  await press("End", "Enter");
  expect([await run("[a.armour.thickness, a.motto]"), await changed()]).toEqual([[2, "go"], []]);
  expect(await focused()).toBe("Actions for Motto");
});

test("a right click opens the menu, and Escape closes it", async () => {
  await mount("new Rules()");
  await row("Legs").locator("label").click({ button: "right" });
  await eventually(() => page.getByRole("menuitem").count()).toBe(3);
  await press("Escape");
  expect([await page.getByRole("menu").count(), await focused()]).toEqual([0, "Actions for Legs"]);
});

test("callbacks that throw are shown on their fields, and the panel lives on", async () => {
  await mount("new Faulty()");
  await type("Watched", "2");
  await type("Level", "9");
  await button("Explode").click();
  await button("Fizzle").click();
  await type("Fine", "2");
  expect(
    await Promise.all(["Shown", "Enabled", "Checked", "Watched", "Level"].map(problems)),
  ).toEqual([
    ["showIf threw: Boom"],
    ["enableIf threw: Boom"],
    ["validate threw: Boom"],
    ["onChange threw: Boom"],
    ["The setter threw: Too high"],
  ]);
  expect(await page.locator(".action").getByRole("alert").allInnerTexts()).toEqual([
    "explode threw: Bang",
    "fizzle threw: Later",
  ]);
  expect(await run("[a.watched, a.level, a.fine]")).toEqual([2, 1, 2]);
});

test("a getter that throws is shown on its field, and the others can be edited", async () => {
  await mount("make(Faulty, { broken: true })");
  expect(await problems("Level")).toEqual(["The getter threw: No level"]);
  await type("Fine", "2");
  expect([await run("a.fine"), await undoAll(), await run("a.fine")]).toEqual([2, 1, 1]);
  expect(await page.locator(".panel > .problem").count()).toBe(0);
  await run("a.broken = false");
  await eventually(() => problems("Level")).toEqual([]);
});

test("a value of the wrong type is shown as a problem, and can be typed over", async () => {
  await mount(`make(Numbers, { speed: "fast" })`);
  expect(await problems("Speed")).toEqual([expect.stringContaining("a number")]);
  await type("Lives", "4");
  await press("ControlOrMeta+z");
  expect(await run("a.lives")).toBe(3);
  await type("Speed", "4");
  expect([await run("a.speed"), await problems("Speed")]).toEqual([4, []]);
  await press("ControlOrMeta+z");
  expect(await run("a.speed")).toBe(4);
  expect(await page.getByRole("alert").innerText()).toContain("A value could not be put back");
});

test("markup in labels, tooltips, values and problems is shown as text", async () => {
  await mount("new Markup()");
  await type("Amount", "<u>1</u>");
  const text = await page.locator(".panel").textContent();
  for (const markup of [
    "<u>Class",
    "<b>Label",
    "<i>Group",
    "<s>Value",
    "<img",
    "<em>",
    "<q>One",
    "<u>1",
  ]) {
    expect(text).toContain(markup);
  }
  expect(await page.locator("u, b, i, s, img, em, q").count()).toBe(0);
});

test("a field that matches the filter shows all that it holds, at any depth", async () => {
  await mount("make(Nested, { extras: [new Burn()] })");
  await type("Filter", "extras", []);
  expect(await labels()).toEqual(["Extras", "0", "Power", "Seconds"]);
});
