import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  choose,
  chosen,
  control,
  focused,
  marks,
  mount,
  options,
  pointIn,
  press,
  problems,
  row,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("a checkbox, by its box, its label and the space bar", async () => {
  await mount("new Basics()");
  await control("Alive").click();
  expect(await run("a.alive")).toBe(true);
  await press("Space");
  expect(await run("a.alive")).toBe(false);
  await row("Alive").locator("label").click();
  expect(await run("a.alive")).toBe(true);
  await press("ControlOrMeta+z");
  expect([await run("a.alive"), await control("Alive").isChecked()]).toEqual([false, false]);
});

test("text, on one line and on several", async () => {
  await mount("new Basics()");
  await type("Name", " Zoë ");
  await control("Notes").click();
  await page.keyboard.type("one\ntwo");
  expect(await run("a.notes")).toBe("");
  await press("ControlOrMeta+Enter");
  await type("Notes", "dropped", ["Escape", "Tab"]);
  expect(await run("[a.name, a.notes]")).toEqual([" Zoë ", "one\ntwo"]);
  expect(await undoAll()).toBe(2);
});

test("a text that has line breaks keeps them, and its focus when it loses them", async () => {
  await mount(`make(Basics, { name: "one\\ntwo" })`);
  await control("Name").focus();
  await press("ControlOrMeta+End", "!", "ControlOrMeta+Enter");
  expect(await run("a.name")).toBe("one\ntwo!");
  await type("Name", "one", ["ControlOrMeta+Enter"]);
  expect([await run("a.name"), await focused()]).toEqual(["one", "Name"]);
});

test("choices, of an enum and of literals", async () => {
  await mount("new Basics()");
  expect(await options("Side")).toEqual(["Red", "Blue", "Green"]);
  await choose("Side", "Green");
  await control("Mood").focus();
  await press("ArrowDown");
  expect(await run("[a.side, a.mood]")).toEqual([2, "angry"]);
  await press("ControlOrMeta+z");
  expect([await run("a.mood"), await chosen("Mood")]).toEqual(["calm", "calm"]);
});

test("a date is shown and typed in local time, as one step", async () => {
  await mount("new Basics()");
  expect(await control("Born").inputValue()).toBe("2020-06-15T12:30");
  await page.mouse.click(...(await pointIn(control("Born"), 0.05)));
  await page.keyboard.type("12241999");
  await press("Enter");
  expect(await run("a.born.toISOString()")).toBe("1999-12-24T11:30:00.000Z");
  expect(await undoAll()).toBe(1);
});

test("Escape takes a date back, and half a date is refused", async () => {
  await mount("new Basics()");
  await control("Born").focus();
  await press("ArrowUp");
  expect(await run("a.born.getMonth()")).toBe(6);
  await press("Escape", "Backspace");
  await control("Name").click();
  expect(await run("a.born.toISOString()")).toBe("2020-06-15T10:30:00.000Z");
  expect(await problems("Born")).toEqual(["That is not a whole date and time"]);
  await control("Born").press("Escape");
  expect([await control("Born").inputValue(), await problems("Born")]).toEqual([
    "2020-06-15T12:30",
    [],
  ]);
});

test("a hand-written type is edited through its own vector", async () => {
  await mount("new Legacy()");
  await type("Hit points", "9");
  await type("Hit points", "-1");
  await choose("Mood", "angry");
  await type("At y", "4");
  expect(await run("a.vector.map(({ value }) => value)")).toEqual([
    9,
    "angry",
    { x: 0, y: 4, z: 0 },
    undefined,
  ]);
  expect([await marks("Home"), await undoAll()]).toEqual([["Required"], 3]);
  expect(await run("a.vector[0].value")).toBe(5);
});

test("a date's year can be typed digit by digit, through years with odd time zones", async () => {
  await mount("new Basics()");
  await control("Born").focus();
  await press("Tab", "Tab", "1", "8", "5", "0", "Enter");
  expect(await run("[a.born.getFullYear(), a.born.getHours(), a.born.getMinutes()]")).toEqual([
    1850, 12, 30,
  ]);
  expect(await control("Born").inputValue()).toBe("1850-06-15T12:30");
});
