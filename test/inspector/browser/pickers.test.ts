import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  choose,
  chosen,
  control,
  eventually,
  focused,
  grip,
  labels,
  marks,
  mount,
  options,
  press,
  row,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("a nested struct is edited, and folds by mouse and by keyboard", async () => {
  await mount("new Nested()");
  await type("Thickness", "6");
  await type("Offset z", "1");
  expect(await run("a.armour")).toEqual({ thickness: 6, offset: { x: 0, y: 0, z: 1 } });
  expect(await run("a.armour instanceof Armour")).toBe(true);
  await row("Armour").locator("label").click();
  expect(await labels()).not.toContain("Thickness");
  await control("Contents of Armour").press("Enter");
  expect(await labels()).toContain("Thickness");
});

test("picking a subclass keeps the fields that it shares", async () => {
  await mount("new Nested()");
  expect(await options("Effect")).toEqual(["Effect", "Burn"]);
  await type("Power", "8");
  await choose("Effect", "Burn");
  await type("Seconds", "2");
  expect(await run("[a.effect instanceof Burn, a.effect]")).toEqual([
    true,
    { power: 8, seconds: 2 },
  ]);
  await control("Effect").press("ArrowUp");
  await press("Enter");
  expect(await run("saved(a).effect")).toEqual({ $type: "Effect", power: 8 });
});

test("picking a union's variant swaps its properties", async () => {
  await mount("new Nested()");
  await choose("Order", "wait");
  await type("Delay", "3");
  expect(await run("a.order")).toEqual({ kind: "wait", delay: 3 });
  await undoAll();
  expect(await run("a.order")).toEqual({ kind: "walk", pace: 1 });
});

test("optional values are switched on and off", async () => {
  await mount("new Nested()");
  await control("Has Limit").press("Space");
  await type("Limit", "4");
  await control("Has Motto").click();
  expect(await run("[a.limit, a.motto]")).toEqual([4, null]);
  await undoAll();
  expect(await run("[a.limit, a.motto]")).toEqual([undefined, "go"]);
});

test("an inline object is made, edited in place, and brought back itself by undo", async () => {
  await mount("new Nested()");
  await choose("Motor", "Motor");
  await run("void (globalThis.made = a.motor)");
  await type("Torque", "9");
  await control("Motor").press("ArrowUp");
  await press("Enter");
  expect(await run("a.motor")).toBe(null);
  await press("ControlOrMeta+z");
  expect(await run("[a.motor === made, a.motor.torque]")).toEqual([true, 9]);
});

test("reference and asset pickers list only what fits", async () => {
  await mount("new Links()");
  expect(await options("Door")).toEqual(["None", "Front", "Back"]);
  expect(await options("Skin")).toEqual(["None", "Brick", "moss"]);
  await choose("Door", "Back");
  await control("Skin").press("ArrowDown");
  await choose("Add to Route", "Front");
  expect(await run("[a.door === back, a.skin, a.route[0] === front]")).toEqual([
    true,
    "brick",
    true,
  ]);
});

test("the trigger picker takes a volume and an event, by keys alone", async () => {
  await mount("new Links()");
  expect(await options("Alarm")).toEqual(["Not set", "Hall"]);
  await control("Alarm").press("ArrowDown");
  expect(await focused()).toBe("Alarm volume");
  expect(await options("Alarm event")).toEqual(["First enter", "Enter", "Exit"]);
  await press("Tab", "ArrowDown");
  expect(await run("[a.alarm.volume === hall, a.alarm.event]")).toEqual([true, "exit"]);
  await choose("Alarm event", "First");
  expect(await run("a.alarm.event")).toBe("firstEnter");
});

test("a required field is marked until it is set", async () => {
  await mount("new Links()");
  expect(await page.locator(".mark").allInnerTexts()).toEqual(["Required", "Required", "Required"]);
  await choose("Exit", "Front");
  await choose("Alarm", "Hall");
  await type("Code", "12");
  expect(await run("[a.exit === front, a.code]")).toEqual([true, 12]);
  expect(await page.locator(".mark").count()).toBe(0);
});

test("an object or asset that is gone is marked, and kept", async () => {
  await mount(`make(Links, { door: back, skin: "lost" })`);
  expect([await marks("Door"), await marks("Skin")]).toEqual([[], ["Missing"]]);
  await run("world.delete(back)");
  await eventually(() => marks("Door")).toEqual(["Missing"]);
  expect([await chosen("Door"), await options("Door")]).toEqual(["Back", ["None", "Front"]]);
  expect(await run("[a.door === back, a.skin]")).toEqual([true, "lost"]);
});

test("a dangling reference is marked, and undo brings it back", async () => {
  await mount(`loaded(new Links(), { door: { $ref: "99" } })`);
  expect(await marks("Door")).toEqual(["Missing"]);
  await choose("Door", "Front");
  expect([await marks("Door"), await run("a.door === front")]).toEqual([[], true]);
  await undoAll();
  expect(await run("saved(a).door")).toEqual({ $ref: "99" });
});

test("data that this build does not know survives edits around it", async () => {
  const frost = { $type: "Frost", chill: 3 };
  const armour = { $type: "Armour", thickness: 2, offset: [0, 0, 0], rust: 1 };
  await mount(
    `loaded(new Nested(), ${JSON.stringify({ future: 1, armour, effect: frost, extras: [frost] })})`,
  );
  expect([await marks("Effect"), await marks("Extras 0")]).toEqual([["Unknown"], ["Unknown"]]);
  await type("Thickness", "5");
  await control("Add to Extras").click();
  await grip("Extras 0").press("Alt+ArrowDown");
  expect(await run("saved(a)")).toMatchObject({
    future: 1,
    armour: { ...armour, thickness: 5 },
    effect: frost,
    extras: [{ $type: "Effect" }, frost],
  });
});

test("an object that owns itself unfolds a few levels, and further on request", async () => {
  await mount("((chain) => (chain.next = chain))(new Chain())");
  expect(await control("Weight").count()).toBe(4);
  await control("Contents of Next").last().click();
  await control("Weight").nth(4).fill("6");
  await press("Enter");
  expect(await run("a.weight")).toBe(6);
});
