import { Euler, MathUtils, Quaternion } from "three";
import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  control,
  drag,
  hold,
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

const knob = (index) => page.locator(".knob").nth(index);
const plot = () => page.locator(".curve > div");
const keys = () => run("a.fade.keys.map(({ time, value }) => [time, value])");
const turn = (...degrees) =>
  new Quaternion().setFromEuler(new Euler(...degrees.map(MathUtils.degToRad), "ZYX")).toArray();

test("coordinates are typed and scrubbed by axis, and w is untouched", async () => {
  await mount("new Shapes()");
  await type("Spot x", "7", ["Tab", "8", "Enter"]);
  await holdBy(row("Spot").locator("label.z"), -20);
  await release();
  await type("Size y", "5");
  expect(await run("[a.spot, a.size]")).toEqual([
    { x: 7, y: 8, z: 2, w: 4 },
    { x: 1, y: 5 },
  ]);
  expect([await control("Spot w").count(), await run("a.spot instanceof Vec4")]).toEqual([0, true]);
});

test("a transform's degrees give three.js's rotation, and stay as typed", async () => {
  await mount("new Shapes()");
  await type("Rotation x", "30", ["Tab"]);
  await type("Rotation y", "120");
  await type("Rotation z", "-45°");
  await type("Position y", "3");
  await type("Scale z", "2");
  const { position, rotation, scale } = await run("a.transform");
  expect(Object.values(rotation)).toEqual(
    turn(30, 120, -45).map((part) => expect.closeTo(part, 12)),
  );
  expect([position, scale]).toEqual([
    { x: 0, y: 3, z: 0 },
    { x: 1, y: 1, z: 2 },
  ]);
  expect(await control("Rotation y").inputValue()).toBe("120");
});

test("a rotation that the game made shows in degrees", async () => {
  await mount(
    `make(Shapes, { transform: new Transform(undefined, new Quat(${turn(10, 20, 30)})) })`,
  );
  const shown = [..."xyz"].map((axis) => control(`Rotation ${axis}`).inputValue());
  expect(await Promise.all(shown)).toEqual(["10", "20", "30"]);
});

test("a colour, by its code, its picker and its channels", async () => {
  await mount("new Shapes()");
  await type("Tint", "#f00");
  await type("Tint", "reddish");
  expect(await problems("Tint")).toEqual([expect.stringContaining("is not a colour")]);
  expect(await run("a.tint")).toEqual({ r: 1, g: 0, b: 0, a: 0.5 });
  // The browser's own dialog is outside the page.
  await control("Tint picker").fill("#0033ff");
  await control("Contents of Tint").click();
  await control("Alpha slider").press("End");
  expect(await run("a.tint")).toEqual({ r: 0, g: 0.2, b: 1, a: 1 });
  expect(await undoAll()).toBe(3);
});

test("a curve's key is dragged between its neighbours, and Escape cancels", async () => {
  await mount("new Shapes()");
  await drag(knob(1), await pointIn(plot(), 0.25, 0));
  const moved = await keys();
  expect(moved[1]).toEqual([expect.closeTo(0.25, 1), expect.closeTo(1, 1)]);
  await hold(knob(1), await pointIn(plot(), 1.2, 0.5));
  expect((await keys())[1][0]).toBe(1);
  await press("Escape");
  await release();
  expect([await keys(), await undoAll()]).toEqual([moved, 1]);
});

test("a curve's keys are added, nudged and removed, and stay in order", async () => {
  await mount("new Shapes()");
  await page.mouse.dblclick(...(await pointIn(plot(), 0.25, 0.1)));
  expect((await keys())[1]).toEqual([expect.closeTo(0.25, 1), expect.closeTo(0.9, 1)]);
  await knob(1).press("Delete");
  await press("ArrowUp", "Shift+ArrowLeft");
  await knob(2).press("Delete");
  expect(await keys()).toEqual([
    [0, 0],
    [0.4, 0.51],
  ]);
  await press("ControlOrMeta+z");
  await control("Add to Fade").press("Enter");
  await control("Time").first().fill("3");
  await press("Enter");
  expect((await keys()).map(([time]) => time)).toEqual([0.4, 1, 2, 3]);
});
