import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  control,
  drag,
  eventually,
  grip,
  hold,
  menu,
  mount,
  press,
  problems,
  release,
  row,
  run,
} from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

const verdict = (label) => row(label).getAttribute("data-drop");
const offered = (text) => page.locator("main > p", { hasText: text });

test("a value is dragged from one field to another, as one step", async () => {
  await mount("new Numbers()");
  await hold(grip("Lives"), control("Speed"));
  expect([await verdict("Speed"), await run("a.speed")]).toEqual(["fits", 2]);
  await release();
  expect([await verdict("Speed"), await run("[a.speed, a.lives]")]).toEqual([null, [3, 3]]);
  await press("ControlOrMeta+z");
  expect(await run("a.speed")).toBe(2);
});

test.each([
  ["another type", "Basics", "Speed", "Name"],
  ["a value beyond a hard limit", "Numbers", "Reach", "Volume"],
  ["a fraction for a whole number", "Numbers", "Weight", "Lives"],
  ["an option that the field lacks", "Basics", "Side", "Mood"],
  ["a struct of another class", "Nested", "Armour", "Effect"],
])("%s is refused before it lands, and when pasted", async (_, name, from, to) => {
  await mount(`new ${name}()`);
  const before = await run("saved(a)");
  await hold(grip(from), row(to));
  expect(await verdict(to)).toBe("refused");
  await release();
  await eventually(() => verdict(to)).toBe(null);
  await grip(from).press("ControlOrMeta+c");
  await grip(to).press("ControlOrMeta+v");
  expect([await run("saved(a)"), (await problems(to)).length]).toEqual([before, 1]);
  await grip(to).click();
  expect(await page.getByRole("menuitem", { name: "Paste" }).isDisabled()).toBe(true);
});

test("Escape drops a drag", async () => {
  await mount("new Numbers()");
  await hold(grip("Lives"), row("Speed"));
  await press("Escape");
  await release();
  await eventually(() => verdict("Speed")).toBe(null);
  expect(await run("a.speed")).toBe(2);
});

test("copy and paste go between panels, by keys and by menu, and share nothing", async () => {
  await mount("globalThis.shapes = new Shapes()");
  await mount("make(Nested, { motor: new Motor() })");
  await grip("Scale").press("ControlOrMeta+c");
  await grip("Offset").press("ControlOrMeta+v");
  await menu("Motor", "Copy");
  await menu("Spare", "Paste");
  expect(await run("[a.armour.offset, a.spare]")).toEqual([{ x: 1, y: 1, z: 1 }, { torque: 5 }]);
  expect(await run("[a.armour.offset === shapes.transform.scale, a.spare === a.motor]")).toEqual([
    false,
    false,
  ]);
});

test("the host's objects and assets land only where they fit", async () => {
  await mount("new Links()");
  await run(`offer("Back", { object: back }); offer("Hall", { object: hall })`);
  await run(`offer("Brick", { asset: assets[0] }); offer("Bang", { asset: assets[2] })`);
  for (const [text, label, expected] of [
    ["Back", "Door", "fits"],
    ["Back", "Route", "fits"],
    ["Brick", "Skin", "fits"],
    ["Hall", "Alarm", "fits"],
    ["Back", "Alarm", "refused"],
    ["Hall", "Door", "refused"],
    ["Bang", "Skin", "refused"],
    ["Brick", "Door", "refused"],
  ]) {
    await hold(offered(text), row(label));
    expect([text, label, await verdict(label)]).toEqual([text, label, expected]);
    await release();
  }
  expect(await run("[a.door.name, a.route.length, a.skin, a.alarm.volume.name]")).toEqual([
    "Back",
    1,
    "brick",
    "Hall",
  ]);
});

test("a volume dropped on a trigger keeps its event", async () => {
  await mount(`make(Links, { alarm: new TriggerRef(null, "exit") })`);
  await run(`offer("Hall", { object: hall })`);
  await drag(offered("Hall"), row("Alarm"));
  expect(await run("[a.alarm.volume === hall, a.alarm.event]")).toEqual([true, "exit"]);
});
