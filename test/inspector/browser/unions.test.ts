import { expect, test } from "vitest";
import {
  button,
  choose,
  chosen,
  menu,
  mount,
  options,
  problems,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("a union's member is picked, edited as that, and taken back", async () => {
  await mount("new Quest()");
  const before = await run("JSON.stringify(a)");
  expect(await options("Goal")).toEqual(["None", "Vec3", "Door"]);
  expect(await options("Width")).toEqual(["number", '"auto"']);
  await choose("Width", "number");
  await type("Width value", "12");
  await choose("Goal", "Vec3");
  await type("Goal value y", "2");
  await choose("Reward", "{ gems");
  await type("Gems", "7");
  await choose("Flags 1", "string");
  await type("Flags 1 value", "lots");
  await choose("When", "Date");
  expect(await run("[a.width, a.goal.y, a.reward, a.flags, a.when instanceof Date]")).toEqual([
    12,
    2,
    { gems: 7 },
    { met: true, gold: "lots" },
    true,
  ]);
  expect([await undoAll(), await run("JSON.stringify(a)")]).toEqual([9, before]);
});

test("a list that is empty stays the member that was picked", async () => {
  await mount("new Quest()");
  await choose("Scores", "string");
  expect(await chosen("Scores")).toBe("string[]");
  await button("Add to Scores value").click();
  expect(await run("a.scores")).toEqual([""]);
});

test("JSON is built up member by member", async () => {
  await mount("new Quest()");
  await choose("Notes", "object");
  await button("Add to Notes value").click();
  await choose("Notes value 0", "number");
  await type("Notes value 0 value", "4");
  expect(await run("a.notes")).toEqual({ new: 4 });
});

test("a tuple's rest grows between its other items, and other keys beside an object's properties", async () => {
  await mount("new Quest()");
  await button("Add to Values").click();
  await button("Add to Values").click();
  await type("Values 1", "5");
  await button("Add to Stats").click();
  await type("Stats 0 key", "name");
  expect(await problems("Stats 0")).toEqual(['The key "name" is in use']);
  await type("Stats 0 key", "luck");
  expect(await run("[a.call, a.stats]")).toEqual([["go", 0, 5, true], { name: "Ada", luck: "" }]);
});

test("a value is pasted into a union as the member that takes it", async () => {
  await mount("Object.assign(new Quest(), { reward: { gold: 9 } })");
  await menu("Gold", "Copy");
  await menu("Width", "Paste");
  expect(await run("a.width")).toBe(9);
});
