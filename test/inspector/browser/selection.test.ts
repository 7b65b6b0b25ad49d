import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  choose,
  chosen,
  control,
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

test("differing values show as mixed, and passing through leaves them", async () => {
  await mount(`new Basics(), make(Basics, { name: "B", alive: true, side: Side.Blue })`);
  expect(await control("Name").getAttribute("placeholder")).toBe("Mixed");
  expect(await control("Alive").evaluate((box) => box.indeterminate)).toBe(true);
  expect([await chosen("Side"), await control("Speed").inputValue()]).toEqual(["Mixed", "2"]);
  await control("Name").press("Enter");
  await press("Tab");
  expect(await run("[a.name, b.name]")).toEqual(["", "B"]);
  await control("Alive").click();
  await choose("Side", "Red");
  expect(await run("[a.alive, b.alive, a.side, b.side]")).toEqual([true, true, 0, 0]);
  expect(await chosen("Side")).toBe("Red");
});

test("editing x changes only x, and is undone in one step", async () => {
  await mount("new Shapes(), make(Shapes, { spot: new Vec4(5, 6, 7, 8) })");
  const spots = () => run("[a.spot, b.spot].map(Object.values)");
  await type("Spot x", "0");
  expect(await spots()).toEqual([
    [0, 2, 3, 4],
    [0, 6, 7, 8],
  ]);
  await press("ControlOrMeta+z");
  expect(await spots()).toEqual([
    [1, 2, 3, 4],
    [5, 6, 7, 8],
  ]);
});

test("a scrub moves each from its own value, as one step", async () => {
  await mount("new Numbers(), make(Numbers, { speed: 10 })");
  await holdBy(row("Speed").locator("label"), 20);
  await release();
  expect(await run("[a.speed, b.speed, edits.map((each) => each.length)]")).toEqual([3, 11, [2]]);
  expect([await undoAll(), await run("[a.speed, b.speed]")]).toEqual([1, [2, 10]]);
});

test("different classes show the fields that they share", async () => {
  await mount("new Numbers(), new Basics()");
  expect(await labels()).toEqual(["Speed"]);
  await type("Speed", "6");
  expect(await run("[a.speed, b.speed]")).toEqual([6, 6]);
});

test("if one target refuses, none is changed", async () => {
  await mount("new Numbers(), make(Picky, { most: 5 })");
  await type("Speed", "6");
  expect(await problems("Speed")).toEqual(["The setter threw: Too fast"]);
  expect([await run("[a.speed, b.speed]"), await undoAll()]).toEqual([[2, 2], 0]);
});

test("each target gets its own new item and its own inline object", async () => {
  await mount("new Nested(), make(Nested, { extras: [new Burn()] })");
  await choose("Motor", "Motor");
  await control("Add to Extras").click();
  expect(
    await run("[a.motor.torque, a.motor === b.motor, a.extras.length, b.extras.length]"),
  ).toEqual([5, false, 1, 2]);
});

test("typing goes to the object that it began on, and undo reaches it later", async () => {
  await mount("new Basics()");
  await type("Name", "First", []);
  await run("inspector.setTargets([(globalThis.b = new Basics())])");
  expect([await run("[a.name, b.name]"), await control("Name").inputValue()]).toEqual([
    ["First", ""],
    "",
  ]);
  await button("Undo").click();
  expect(await run("a.name")).toBe("");
});

test("a change of selection ends a scrub", async () => {
  await mount("new Numbers()");
  await holdBy(row("Speed").locator("label"), 20);
  await run("inspector.setTargets([(globalThis.b = new Numbers())])");
  await page.mouse.move(400, 100);
  await release();
  expect([await run("[a.speed, b.speed]"), await undoAll()]).toEqual([[3, 2], 1]);
});
