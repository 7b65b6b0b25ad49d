import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import {
  button,
  control,
  eventually,
  focused,
  holdBy,
  labels,
  mount,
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

const background = () =>
  page.locator(".panel").evaluate((panel) => getComputedStyle(panel).backgroundColor);
const brightness = async () => Number((await background()).match(/\d+/)[0]);

test("the game's changes show, and leave the focus and the typing alone", async () => {
  await mount("new Basics()");
  await type("Name", "ac", ["ArrowLeft"]);
  await run(`Object.assign(a, { name: "by the\\ngame", speed: 8 })`);
  await eventually(() => control("Speed").inputValue()).toBe("8");
  await press("b", "Enter");
  expect([await run("a.name"), await focused()]).toEqual(["abc", "Name"]);
  await press("ControlOrMeta+z");
  expect(await run("[a.name, a.speed]")).toEqual(["by the\ngame", 8]);
});

test("the game's changes do not take the focus from the page", async () => {
  await mount("new Rules()");
  await run(`document.body.appendChild(document.createElement("input")).focus(); a.homing = true`);
  await eventually(labels).toContain("Agility");
  expect(await run("document.activeElement.localName")).toBe("input");
});

test("an edit of x keeps the y that the game has just changed", async () => {
  await mount("new Shapes()");
  await holdBy(row("Spot").locator("label.x"), 20);
  await run("a.spot.y = 50");
  await page.mouse.move(400, 100);
  await release();
  expect(await run("[a.spot.x > 2, a.spot.y]")).toEqual([true, 50]);
});

test("the host's widgets are used by hint and by value type", async () => {
  await mount(
    "new Custom(), make(Custom, { rating: 3 })",
    "{ customWidgets: { stars: counter, Money: counter } }",
  );
  await button("Rating: mixed").click();
  await button("Price: 100").press("Enter");
  expect(await run("[a.rating, b.rating, a.price.cents, b.price instanceof Money]")).toEqual([
    2,
    4,
    101,
    true,
  ]);
  expect([await undoAll(), await button("Price: 100").count()]).toEqual([2, 1]);
});

test("a widget that throws is shown on its field until it recovers", async () => {
  await mount(
    "new Custom()",
    `{ customWidgets: { stars: (handle) => ({
      element: new Text(),
      update() { if (handle.value === 1) throw new Error("Oops"); },
      destroy() { throw new Error("Oops"); },
    }) } }`,
  );
  await type("Plain", "2");
  expect([await problems("Rating"), await run("a.plain")]).toEqual([["The widget threw: Oops"], 2]);
  await run("a.rating = 2");
  await eventually(() => problems("Rating")).toEqual([]);
  await run("inspector.setTargets([new Numbers()])");
  expect(await labels()).toContain("Speed");
});

test("host callbacks that throw leave the fields editable", async () => {
  await mount(
    "new Links()",
    `{ nameOf() { throw new Error("No name"); }, onEdit() { throw new Error("No ears"); } }`,
  );
  await type("Code", "4");
  expect(await run("a.code")).toBe(4);
  expect(await page.locator(".panel > .problem").allInnerTexts()).toEqual([
    "onEdit threw: No ears",
    "No name",
  ]);
  await run("inspector.refresh()");
  expect(await problems("Door")).toEqual(["No name"]);
});

test("the theme follows the system, the host's choice and its variables", async () => {
  await mount("new Basics()");
  expect(await brightness()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await brightness()).toBeLessThan(60);
  await run(`inspector.setTheme("light")`);
  expect(await brightness()).toBeGreaterThan(200);
  await run(`document.body.style.setProperty("--reflectory-background", "rgb(1, 2, 3)")`);
  expect(await background()).toBe("rgb(1, 2, 3)");
});

test("destroy removes the panel and its widgets, and stops looking and editing", async () => {
  await page.clock.install();
  await mount("new Custom()", "{ customWidgets: { stars: counter } }");
  const widget = await button("Rating: 1").elementHandle();
  await holdBy(row("Plain").locator("label"), 20);
  await run("inspector.destroy()");
  await page.mouse.move(400, 100);
  await release();
  expect(await run("a.plain")).toBe(2);
  await run(`void Object.defineProperty(a, "plain", { get: () => (globalThis.looked = true) })`);
  await page.clock.runFor(5000);
  expect(await run(`[document.querySelector("main").children.length, globalThis.looked]`)).toEqual([
    0,
    undefined,
  ]);
  expect(await widget.getAttribute("data-destroyed")).toBe("yes");
});

test("it is styled and works under a strict content security policy", async () => {
  await mount("new Long()");
  await type("Heights 0", "4");
  const height = await page
    .locator(".viewport")
    .evaluate((list) => [list.clientHeight < 400, list.scrollHeight > 1e5]);
  expect([await run("a.heights[0]"), height]).toEqual([4, [true, true]]);
});

test("the game does not hear typing, but does hear shortcuts", async () => {
  await mount("new Basics()");
  await run(`globalThis.heard = []; addEventListener("keydown", ({ key }) => heard.push(key))`);
  await control("Name").click();
  await press("w", "Enter", "Control+k");
  expect(await run("[a.name, heard]")).toEqual(["w", ["Control", "k"]]);
});

test("a look at the game does not disturb a drop-down that is open", async () => {
  await mount("new Basics()");
  await control("Side").click();
  await press("ArrowDown");
  await run("inspector.refresh()");
  await press("ArrowDown");
  await run("inspector.refresh()");
  await press("Enter");
  expect([await run("a.side"), await undoAll()]).toEqual([2, 1]);
});

test("undo and Escape take back x, and not the y that the game has changed since", async () => {
  await mount("new Shapes()");
  await type("Position x", "4");
  await run("a.transform.position.y = 50");
  await press("ControlOrMeta+z");
  expect(await run("a.transform.position")).toEqual({ x: 0, y: 50, z: 0 });
  await holdBy(row("Position").locator("label.x"), 20);
  await run("a.transform.position.y = 60");
  await page.mouse.move(400, 100);
  await press("Escape");
  await release();
  expect(await run("a.transform.position")).toEqual({ x: 0, y: 60, z: 0 });
});

/** Mounts in a window three rows high, and counts the rows before and after `next`, in one task. */
const rowsAround = (next) =>
  run(`{
    window.innerHeight = 70;
    mount([new Basics()]);
    const root = document.querySelector("reflectory-inspector").shadowRoot;
    const filter = root.querySelector(".filter");
    const count = () => root.querySelectorAll(".row").length;
    const before = count();
    ${next};
    [before, count()];
  }`);

test("the rows in view are built first, and the rest follow by themselves", async () => {
  expect(await rowsAround("")).toEqual([3, 3]);
  await eventually(async () => (await labels()).length).toBeGreaterThan(3);
});

test.each([
  `filter.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab", bubbles: true }))`,
  `filter.dispatchEvent(new Event("input"))`,
  "inspector.refresh()",
])("every row is there at once after %s", async (next) => {
  const [, after] = await rowsAround(next);
  expect(after).toBeGreaterThan(3);
  expect(after).toBe(await page.locator(".row").count());
});

test("a floating panel stays in the window of a page that the game fills, and scrolls", async () => {
  await run(`document.querySelector("main").style.paddingTop = "300vh"`);
  await run(`mount([new Turret()], { floating: true })`);
  const { width, height } = page.viewportSize();
  await page.setViewportSize({ width, height: 200 });
  const host = page.locator("reflectory-inspector");
  const box = await host.boundingBox();
  await host.evaluate((element) => element.scrollTo(0, 50));
  const scrolled = await host.evaluate((element) => element.scrollTop);
  await page.setViewportSize({ width, height });
  expect(box).toEqual({ x: width - 360, y: 0, width: 360, height: 200 });
  expect(scrolled).toBe(50);
});
