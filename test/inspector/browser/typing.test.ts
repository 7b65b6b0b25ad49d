// Text that is refused, and typing while the rows change.
import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  control,
  focused,
  labels,
  mount,
  pointIn,
  press,
  problems,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("wrong text stays to be mended, through an edit beside it, and its message goes with it", async () => {
  await mount("new Shapes()");
  const state = async () => [await control("Size x").inputValue(), await problems("Size")];
  await type("Size x", "12o", ["Tab", "5", "Enter"]);
  expect(await state()).toEqual(["12o", ['"12o" is not a number']]);
  const invalid = ["x", "y"].map((axis) => control(`Size ${axis}`).getAttribute("aria-invalid"));
  expect(await Promise.all(invalid)).toEqual(["true", "false"]);
  await control("Size x").focus();
  await press("End", "Backspace");
  expect(await state()).toEqual(["12", []]);
  await press("0", "Enter");
  expect(await run("a.size")).toEqual({ x: 120, y: 5 });

  await type("Size x", "?", ["Enter", "Escape"]);
  expect(await state()).toEqual(["120", []]);
  await type("Size x", "?", ["Tab"]);
  await button("Undo").click();
  expect(await state()).toEqual(["1", []]);
  await type("Size x", "?", ["Tab"]);
  await run("a.size.x = 9; inspector.refresh()");
  expect(await state()).toEqual(["9", []]);
  await type("Size x", "?");
  await run("inspector.setTargets([make(Shapes, { size: new Vec2(9, 9) })])");
  expect(await state()).toEqual(["9", []]);
});

test("a click that leaves a box lands, though a message then moves the rows", async () => {
  await mount("new Rules()");
  const refuel = async () => page.mouse.click(...(await pointIn(button("Refuel"), 0.5, 0.2)));
  for (const text of ["many", "3", "4"]) {
    await type("Legs", text, []);
    await refuel();
    expect((await problems("Legs")).length).toBe(text === "4" ? 0 : 1);
  }
  expect(await run("[a.legs, a.fuel]")).toEqual([4, 35]);
});

test("a date that does not exist changes nothing, and stays to be mended", async () => {
  await mount("new Basics()");
  await control("Born").focus();
  await page.keyboard.type("02302024");
  await control("Name").click();
  expect([await run("[a.born.toISOString(), edits.length]"), await problems("Born")]).toEqual([
    ["2020-06-15T10:30:00.000Z", 0],
    ["That is not a whole date and time"],
  ]);
  await page.mouse.click(...(await pointIn(control("Born"), 0.04)));
  await press("0", "3", "Enter");
  expect([await run("a.born.toISOString()"), await problems("Born")]).toEqual([
    "2024-03-30T11:30:00.000Z",
    [],
  ]);
  // The clocks skip this hour.
  await control("Born").fill("2024-03-31T02:30");
  await press("Enter");
  expect([await run("a.born.getDate()"), (await problems("Born")).length]).toEqual([30, 1]);
  expect(await undoAll()).toBe(1);
});

test("typing goes on while showIf adds and removes rows around it, in its group too", async () => {
  await mount("new Shifting()");
  for (const label of ["Steady", "Late"]) {
    await type(label, "1", []);
    for (const isOpen of [true, false]) {
      await run(`a.isOpen = ${isOpen}; a.isShut = ${!isOpen}; inspector.refresh()`);
      expect([(await labels()).includes("Early"), await focused()]).toEqual([isOpen, label]);
      await press("2");
    }
    await press("Enter");
  }
  expect([await run("[a.steady, a.late]"), await undoAll()]).toEqual([[122, 122], 2]);
});

test("half a number is dropped when showIf or enableIf takes its box away", async () => {
  await mount("new Shifting()");
  for (const label of ["Fleeting", "Locked"]) {
    await type(label, "9", []);
    await run("a.isShut = false; inspector.refresh()");
    await press("ControlOrMeta+z");
    await run("a.isShut = true; inspector.refresh()");
  }
  const texts = ["Fleeting", "Locked"].map((label) => control(label).inputValue());
  expect([await Promise.all(texts), await run("[a.fleeting, a.locked, edits.length]")]).toEqual([
    ["4", "5"],
    [4, 5, 0],
  ]);
});

test("typing goes to the object that it was meant for when the game selects another", async () => {
  await mount("new Shifting()");
  await type("Steady", "7", []);
  await run("inspector.setTargets([(b = new Shifting())])");
  expect(await run("[a.steady, b.steady]")).toEqual([7, 2]);
});
