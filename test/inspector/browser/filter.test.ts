import { expect, test } from "vitest";
import { control, labels, mount, run, type } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("the filter finds fields within the items of lists, maps, tuples and unions", async () => {
  await mount("new Nests()");
  const found = async (words) => (await control("Filter").fill(words), labels());
  expect((await found("centre")).join()).toBe(
    "Moons,0,Orbits,0,Centre,By name,Centre,By id,Centre,Pair,Pair 0,Pair 1,Centre,Either,Centre",
  );
  expect(await found("unseen")).toEqual([]);
  expect(await found("gold")).toEqual(["Loot", "0", "Gold"]);
  await type("Gold", "9");
  expect(await run("a.loot")).toEqual([{ gold: 9, gems: 2 }]);
});
