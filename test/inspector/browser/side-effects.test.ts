import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  choose,
  control,
  grip,
  holdBy,
  menu,
  mount,
  press,
  problems,
  release,
  row,
  run,
  type,
  undoAll,
} from "./driver.js";
import { useEngine } from "./support.js";

useEngine();

const log = () => run("stage.log.splice(0)");
const changed = () => page.locator(".changed > .head > label").allInnerTexts();
const rig = (fields = "") => `Object.assign(new Rig(), { ${fields} })`;

test("fields reset to their initializers, or else to their first values, with nothing built", async () => {
  await mount(`Object.assign(new Hero(stage, 40), {
    speed: 1, mood: Mood.Calm, tags: [], size: new Point(), shield: new Shield(), luck: 0.5,
  })`);
  expect(await changed()).toEqual(["Speed", "Mood", "Tags", "Size", "Shield", "Strength"]);
  await run("{ a.x = a.luck = a.aim.y = a.joint.slack = 9; joint = a.joint; inspector.refresh() }");
  for (const label of ["X", "Speed", "Mood", "Tags", "Aim", "Size", "Shield", "Luck", "Joint"]) {
    await button(`Reset ${label}`).click();
  }
  expect(await run("({ ...a })")).toEqual({
    x: 40,
    speed: 24,
    mood: 1,
    tags: ["brave"],
    aim: { x: 0, y: 1, z: 0 },
    size: { x: 1, y: 1 },
    shield: { strength: 7 },
    luck: 0.5,
    joint: { slack: 1 },
  });
  expect([await changed(), await undoAll()]).toEqual([[], 9]);
  expect(await run("[a.speed, a.joint === joint, joint.slack]")).toEqual([1, true, 9]);
  expect(await log()).toEqual([]);
});

test.each([
  ["Position", "position", 3, 4],
  ["Pivot", "pivot", 5, 6],
])("the live vector %s is typed, dragged, undone and reset", async (label, key, x, y) => {
  await mount("new Hero(stage, 0)");
  await run(`live = a.${key}`);
  const now = () => run(`[a.${key} === live, live.x, live.y]`);
  await type(`${label} x`, "8");
  await holdBy(row(label).locator("label.y"), 40);
  expect((await now())[2]).toBeGreaterThan(y);
  await press("Escape");
  await release();
  expect(await now()).toEqual([true, 8, y]);
  await button(`Reset ${label}`).click();
  expect(await now()).toEqual([true, x, y]);
  await run("{ live.y = 20; inspector.undo() }");
  expect(await now()).toEqual([true, 8, 20]);
});

test("structs with side effects keep their identity through edits, moves, pastes and undo", async () => {
  await run("[one, two] = [new Body(stage), new Body(stage)]");
  await mount(rig("bodies: [one, two]"));
  const bodies = () => run("a.bodies.map((body) => [[one, two].indexOf(body), body.mass].join())");
  await grip("Bodies 0").press("Alt+ArrowDown");
  expect(await bodies()).toEqual(["1,2", "0,2"]);
  await control("Mass").first().fill("5");
  await press("Enter");
  await menu("Bodies 0", "Copy");
  await menu("Bodies 1", "Paste");
  expect(await bodies()).toEqual(["1,5", "0,5"]);
  await button("Remove Bodies 0").click();
  expect([await undoAll(), await bodies()]).toEqual([4, ["0,2", "1,2"]]);
  expect(await log()).toEqual([]);
});

test("Add, paste, duplicate and a choice of class build one object each, with the context", async () => {
  await mount(rig(), "{ context: stage }");
  await button("Add to Bodies").click();
  expect(await log()).toEqual(["body new", "loaded 2"]);
  await type("Mass", "5");
  await menu("Bodies 0", "Duplicate");
  expect(await log()).toEqual(["body 5", "loaded 5"]);
  await menu("Bodies 0", "Copy");
  await menu("Bodies", "Paste");
  expect(await log()).toEqual(["body 5", "loaded 5"]);
  await choose("Spare", "Body");
  expect(await log()).toEqual(["body new", "loaded 2"]);

  await button("Add to Lamps").click();
  await type("Glow", "3");
  await menu("Lamps 0", "Duplicate");
  await menu("Lamps 0", "Copy");
  await menu("Lamps", "Paste");
  expect(await log()).toEqual(["lamp", "lit 1", "lamp", "lit 3", "lamp", "lit 3"]);
  await undoAll();
  await run("while (inspector.redo());");
  expect([await run("new Set([...a.bodies, ...a.lamps]).size"), await log()]).toEqual([6, []]);
  expect(await button("Add to Joints").isDisabled()).toBe(true);
});

test.each([
  ["a missing context", "{}", /context/],
  ["a factory that throws", "{ context: Object.assign(stage, { isFull: true }) }", /is full/],
])("%s is shown at the row, and changes nothing", async (_, options, message) => {
  await mount(rig("joints: [new Joint(stage)]"), options);
  for (const label of ["Bodies", "Lamps"]) {
    await button(`Add to ${label}`).click();
    expect(await problems(label)).toEqual([expect.stringMatching(message)]);
  }
  await menu("Joints 0", "Duplicate");
  expect(await problems("Joints")).toEqual([expect.stringContaining("Joint")]);
  expect(await run("[a.bodies, a.lamps, a.joints.length, edits]")).toEqual([[], [], 1, []]);
});

test("an edit of a struct with side effects is its owner's change, and is restored in place", async () => {
  const persist = `{ persist: { read: () => window.text, write(text) { window.text = text } } }`;
  await mount("new Hero(stage, 1)", persist);
  await type("Slack", "2");
  const changes = [{ class: "Hero", field: "joint", value: { slack: 2 } }];
  expect(await run("inspector.changes()")).toEqual(changes);
  await run("inspector.destroy(); hero = new Hero(stage, 1); joint = hero.joint; 0");
  await mount("hero", persist);
  expect(await run("[joint.slack, stage.log, inspector.changes()]")).toEqual([2, [], changes]);
  await button("Revert Hero: Joint").click();
  expect(await run("[joint.slack, a.joint === joint, text]")).toEqual([1, true, "[]"]);
});

test("an engine's container cannot be unset, unlike another required value", async () => {
  const boxes = async () =>
    Promise.all(["Flock", "Gate"].map((label) => page.getByLabel(`Has ${label}`).count()));
  await mount("new Barn()");
  expect(await boxes()).toEqual([0, 1]);
  await run("Object.assign(a, { flock: new Flock(), gate: new Point() }); inspector.refresh()");
  await button("Reset Flock").click();
  expect(await boxes()).toEqual([0, 1]);
  expect(await problems("Flock")).toEqual(["An engine's container cannot be unset"]);
  expect(await run("a.flock instanceof Flock")).toBe(true);
});
