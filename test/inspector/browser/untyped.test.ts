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
