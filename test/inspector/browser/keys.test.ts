// Keys on closed drop-downs and on buttons.
import { expect, test } from "vitest";
import { chosen, control, grip, mount, press, run, type, undoAll } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test.each([
  ["a union", "make(Nested, { order: { kind: 'walk', pace: 7 } })", "Order", "wait"],
  ["a class", "make(Nested, { effect: make(Effect, { power: 7 }) })", "Effect", "Burn"],
  ["a union without a tag", "new Quest()", "Reward", "{ gems }"],
  ["untyped data", "make(Satchel, { data: 7 })", "Kind of Data", "Big integer"],
  ["differing choices", "new Basics(), make(Basics, { mood: 'angry' })", "Mood", "calm"],
])("the picker of %s waits for Enter", async (_, targets, label, next) => {
  await mount(targets);
  const first = await chosen(label);
  await control(label).focus();
  await press("ArrowDown");
  await run("inspector.setTheme('dark'); a.limit = a.speed = 1; a.when = ''; inspector.refresh()");
  expect(await chosen(label)).toBe(next);
  await press("ArrowUp", "End", "Escape");
  expect(await chosen(label)).toBe(first);
  await press("ArrowDown", "Tab");
  expect([await chosen(label), await run("edits.length")]).toEqual([first, 0]);
  await control(label).focus();
  await press("ArrowDown", "Enter");
  expect([await chosen(label), await undoAll()]).toEqual([next, 1]);
});

test("a letter waits too, and going there and back loses nothing", async () => {
  await mount("new Nested()");
  await type("Pace", "7");
  await control("Order").focus();
  await press("ArrowDown", "ArrowUp", "Enter");
  await control("Effect").press("b");
  expect([await chosen("Effect"), await run("[a.order.pace, edits.length]")]).toEqual([
    "Burn",
    [7, 1],
  ]);
});

test("Add… adds on Enter alone", async () => {
  await mount("new Links()");
  await control("Add to Route").focus();
  await press("ArrowDown", "Tab");
  expect(await chosen("Add to Route")).toBe("Add…");
  await control("Add to Route").focus();
  await press("ArrowDown", "ArrowDown");
  expect(await run("a.route")).toEqual([]);
  await press("Enter");
  expect([await run("a.route.map(({ name }) => name)"), await chosen("Add to Route")]).toEqual([
    ["Back"],
    "Add…",
  ]);
});

test("the game hears none of the keys that work a grip, a menu or a button, and still the others", async () => {
  await mount("new Collections()");
  await run(`heard = []; addEventListener("keydown", ({ code }) => heard.push(code))`);
  await grip("Words 0").focus();
  await press("Space", "ArrowDown", "Escape", "ArrowDown", "Delete", "w");
  await control("Add to Words").focus();
  await press("Space", "Enter");
  expect(await run("[heard, a.words]")).toEqual([["KeyW"], ["a", "c", "", ""]]);
});
