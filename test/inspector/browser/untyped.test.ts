import { expect, test } from "vitest";
import { button, choose, chosen, mount, problems, run, type, undoAll } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

const satchel = (data) => `Object.assign(new Satchel(), { data: ${data} })`;

test("untyped data is given a kind, and edited as that", async () => {
  await mount("new Satchel()");
  await choose("Kind of Data", "List");
  await button("Add to Data").click();
  await choose("Kind of Data 0", "Number");
  await type("Data 0", "4");
  await button("Add to Seen").click();
  await button("Add to Seen").click();
  expect(await run("[a.data, [...a.seen]]")).toEqual([[4], ["new", "new 2"]]);
  expect([await undoAll(), await run("a.data")]).toEqual([6, null]);

  await mount(
    satchel(
      `{ hp: 3, name: "Ann", on: true, big: 5n, door: new Door(), list: [1, null, { a: undefined }] }`,
    ),
  );
  expect(await chosen("Kind of Data 4")).toBe("Reference");
});

test("a value that cannot be saved says so, and can be replaced", async () => {
  await mount(satchel("new Date(0)"));
  expect(await problems("Data")).toEqual([expect.stringContaining("an instance of Date")]);
  await choose("Kind of Data", "Text");
  expect([await run("a.data"), await problems("Data")]).toEqual(["", []]);
});

test("a list with empty slots shows its indexes, and an edit moves no other item", async () => {
  await mount(
    `Object.assign(new Satchel(), { grid: Object.assign([], { 2: "a", 1e9: Object.assign([], { 3: 1 }) }) })`,
  );
  await run("window.column = a.grid[1e9]");
  const state = () => run("[Object.keys(a.grid), a.grid.length, a.grid[1e9] === column]");
  await type("Grid 0", "b");
  expect([await run("a.grid[2]"), await state()]).toEqual([
    "b",
    [["2", "1000000000"], 1e9 + 1, true],
  ]);
  await type("Grid 0 key", "5");
  await button("Add to Grid").click();
  await type("Length of Grid", "2000000000");
  expect(await state()).toEqual([["0", "5", "1000000000"], 2e9, true]);
  await type("Length of Grid", "3");
  expect(await problems("Grid")).toEqual([expect.stringContaining("indexes below")]);
  expect([await undoAll(), await state()]).toEqual([4, [["2", "1000000000"], 1e9 + 1, true]]);
});

test("a class is picked from a drop-down, and stays when its neighbour is edited", async () => {
  await mount(`Object.assign(new Satchel(), { traits: new Map([[Door, 1]]) })`);
  expect(await chosen("Traits 0 key")).toBe("Door");
  await type("Traits 0", "2");
  await choose("Kind of Data", "Class");
  await choose("Data", "Satchel");
  expect(await run("[a.traits.get(Door), a.data === Satchel]")).toEqual([2, true]);
});
