import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { button, choose, eventually, mount, press, row, run, type } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

const changes = () => run("inspector.changes()");
const texts = async (locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const listed = () => texts(page.locator(".changes .change"));
const alerts = () => texts(page.getByRole("alert"));
const speed = (value, more = {}) => ({ class: "Bird", field: "speed", value, ...more });
const setHook = (name, source) =>
  run(`void (globalThis[Symbol.for("reflectory.${name}")] = ${source})`);

describe("the list", () => {
  test("has each edit with its former value, until it is undone, set back or reverted", async () => {
    await run("heard = []");
    await mount("new Bird()", "{ onEdit: (objects, fields) => heard.push(fields) }");
    expect(await page.getByRole("group", { name: "Changes" }).count()).toBe(0);
    await type("Speed", "40");
    await type("Speed", "50");
    await type("Span", "2");
    await type("Bite", "3");
    expect(await changes()).toEqual([
      speed(50),
      { class: "Bird", field: "wing", value: { span: 2, feathers: 50 } },
      { class: "Beak", field: "bite", value: 3 },
    ]);
    expect(await listed()).toEqual([
      "Bird: Speed 30 → 50",
      "Bird: Wing.span 1 → 2",
      "Beak: Bite 1 → 3",
    ]);
    expect(await run("heard")).toEqual([["speed"], ["speed"], ["wing"], ["bite"]]);
    expect([await button("Keep").count(), await page.locator(".tuned").count()]).toEqual([0, 0]);

    await run("inspector.undo()");
    await type("Span", "1");
    await run("bird = a; inspector.setTargets([new Numbers()])");
    expect(await changes()).toEqual([speed(50)]);
    await button("Revert Bird: Speed").focus();
    await press("Enter");
    expect([await changes(), await run("[bird.speed, calls.at(-1)]")]).toEqual([
      [],
      [30, "speed 30"],
    ]);
    await press("ControlOrMeta+z");
    expect([await changes(), await run("calls.at(-1)")]).toEqual([[speed(50)], "speed 50"]);
  });

  test("gives values as toPlain does", async () => {
    await mount("new Nest()");
    await type("Days", "3");
    await type("Span", "2");
    await page.getByRole("button", { name: /^Add.*Finds/ }).click();
    const values = Object.fromEntries((await changes()).map(({ field, value }) => [field, value]));
    expect(values).toEqual(await run("toPlain(registry, a)"));
  });

  test("leaves out what the game changes", async () => {
    await mount("new Bird()");
    await type("At x", "1");
    await type("Speed", "40");
    await run(`a.at.y = 7; a.speed = 45; a.name = "Ann"; inspector.refresh()`);
    await type("At x", "2");
    await type("Speed", "60");
    await run("inspector.undo()");
    expect(await changes()).toEqual([{ class: "Bird", field: "at", value: [2, 0, 0] }, speed(40)]);
    await button("Revert Ann: At").click();
    expect([await changes(), await run("[a.at.x, a.at.y]")]).toEqual([[speed(40)], [0, 7]]);
  });

  test("gives one change for targets that agree, and copies the changes", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await mount("new Bird(), new Bird()");
    await type("Speed", "40");
    expect(await changes()).toEqual([speed(40)]);
    await run("inspector.setTargets([b])");
    await type("Speed", "50");
    await button("Copy all").click();
    await page.getByText("Copied").waitFor();
    expect(JSON.parse(await run("navigator.clipboard.readText()"))).toEqual([speed(40), speed(50)]);

    await run(`Object.defineProperty(navigator, "clipboard", {}); 0`);
    await button("Copy Bird: Speed").last().click();
    expect(await page.getByRole("status").innerText()).toContain(JSON.stringify([speed(50)]));
  });

  test("Keep sends the changes, and shows what was kept and what was left", async () => {
    await setHook(
      "sourceOf",
      `(object) => object === window.a ? { file: "b.json", at: [2] } : undefined`,
    );
    await setHook("keep", `async () => { throw new Error("No server") }`);
    await mount("new Bird()");
    await type("Speed", "40");
    await type("Bite", "3");
    await button("Keep").click();
    await eventually(alerts).toEqual(["No server"]);

    await setHook(
      "keep",
      `async (all) => ({ kept: [(sent = all)[0]], left: [{ change: all[1], message: "<b>Computed" }] })`,
    );
    await button("Keep").press("Enter");
    await eventually(() => texts(page.getByRole("status"))).toEqual([
      "Kept Bird.speed = 40 Left Beak.bite = 3: <b>Computed",
    ]);
    const bite = { class: "Beak", field: "bite", value: 3 };
    expect(await run("sent")).toEqual([speed(40, { file: "b.json", at: [2] }), bite]);
    expect(await changes()).toEqual([bite]);
    await run("inspector.undo(); inspector.undo()");
    expect(await listed()).toEqual(["Bird 2: Speed 40 → 30"]);
  });
});

describe("persist", () => {
  const PERSIST = `{ persist: localStore("tuning"), objects: undefined }`;
  const stored = async () => JSON.parse(await run(`localStorage.tuning ?? "[]"`));
  const item = (more) => ({
    ...speed(40),
    version: 1,
    former: 30,
    place: ["Bird", "", 0],
    ...more,
  });

  async function start(targets, items = [], options = PERSIST) {
    const text = typeof items === "string" ? items : JSON.stringify(items);
    await run(`localStorage.tuning = ${JSON.stringify(text)}`);
    await mount(targets, options);
  }

  async function reload(targets, options = PERSIST) {
    await page.reload();
    await mount(targets, options);
  }

  test("edits survive a reload, are marked, and call onChange and onEdit", async () => {
    await start("new Bird()");
    await type("Speed", "40");
    await type("Span", "2");
    await type("Bite", "3");
    await type("Name", "Ann");
    const before = await changes();
    await reload(
      "new Bird()",
      `{ ...${PERSIST}, onEdit: (all, fields) => edits.push([all.length, fields, inspector.changes().length]) }`,
    );
    expect(await run("[a.speed, a.wing.span, a.beak.bite, a.name]")).toEqual([40, 2, 3, "Ann"]);
    expect(await run("calls")).toEqual(["speed 40", "span 2", "beak"]);
    expect(await run("edits")).toEqual([[2, ["speed", "wing", "name", "bite"], 4]]);
    expect(await changes()).toEqual(before);
    const isTuned = (label) => row(label).getByTitle("Tuned").count();
    expect(await Promise.all(["Speed", "Bite", "At"].map(isTuned))).toEqual([1, 1, 0]);

    await button("Revert Ann: Wing").click();
    expect(await run("[a.wing.span, calls.at(-1)]")).toEqual([1, "span 1"]);
    expect((await stored()).map(({ field }) => field)).toEqual(["speed", "name", "bite"]);
  });

  test("an edit goes back to its own object, also one that is set later", async () => {
    const flock = `...(flock = [new Bird(), new Bird(), make(Bird, { name: "Cy" })])`;
    await start(flock);
    await run("inspector.setTargets([flock[1]])");
    await type("Speed", "41");
    await run("inspector.setTargets([flock[2]])");
    await type("Speed", "42");

    await reload("");
    expect(await listed()).toEqual([41, 42].map((n) => `Bird.speed = ${n} waits for its object`));
    await run(`[${flock}]; for (const n of [2, 0, 1]) inspector.setTargets([flock[n]])`);
    expect(await run("flock.map((bird) => bird.speed)")).toEqual([30, 41, 42]);
    await run("inspector.setTargets([(late = new Bird())])");
    expect(await run("late.speed")).toBe(30);
  });

  test("objects of data files are known by their places there", async () => {
    const sourceOf = `(bird) => ({ file: "birds.json", at: [bird.key] })`;
    await setHook("sourceOf", sourceOf);
    await start(`make(Bird, { key: "owl", speed: 5 })`);
    await type("Speed", "30");
    await page.reload();
    await setHook("sourceOf", sourceOf);
    await mount(
      `make(Bird, { key: "jay", speed: 5 }), make(Bird, { key: "owl", speed: 5 })`,
      PERSIST,
    );
    expect(await run("[a.speed, b.speed]")).toEqual([5, 30]);
  });

  test("an edit is neither kept nor applied once its entry in the file has changed", async () => {
    const entry = (speed) => `() => ({ file: "birds.json", at: [1], data: { speed: ${speed} } })`;
    await setHook("sourceOf", entry(5));
    await start(`make(Bird, { speed: 5 })`);
    await type("Speed", "30");
    await setHook("sourceOf", entry(7));
    await run("a.speed = 7");
    await eventually(alerts).toEqual([expect.stringContaining("Will not be kept")]);
    expect(await run("inspector.changes()")).toEqual([]);

    await page.reload();
    await setHook("sourceOf", entry(7));
    await mount(`make(Bird, { speed: 7 })`, PERSIST);
    expect(await alerts()).toEqual([expect.stringContaining("entry in the data file has changed")]);
    await type("Speed", "8");
    expect(await run("inspector.changes()")).toEqual([
      { ...speed(8), file: "birds.json", at: [1] },
    ]);

    await setHook("sourceOf", entry(9));
    await run("a.speed = 9");
    await button("Revert Bird 1: Speed").click();
    expect(await run("[a.speed, inspector.changes()]")).toEqual([9, []]);
  });

  test("a reference is stored, and an added object says that it is not", async () => {
    const options = `{ ...${PERSIST}, objects: () => [(window.cy ??= make(Bird, { name: "Cy" }))] }`;
    await start("make(Bird, { beak: null })", [], options);
    await choose("Mate", "Cy");
    await choose("Beak", "Beak");
    expect(await alerts()).toEqual([expect.stringContaining("Not stored")]);
    expect((await changes()).map(({ value }) => value)).toEqual([{ $ref: "Cy" }, { bite: 1 }]);
    await reload("make(Bird, { beak: null })", options);
    expect(await run("[a.mate === cy, a.beak]")).toEqual([true, null]);
  });

  test("edits follow former names, and outlast a new inspector on the same objects", async () => {
    await start("new Bird()", [
      item({ class: "Fowl", field: "pace", place: ["Fowl", "", 0] }),
      item({
        class: "Beak",
        field: "bite",
        value: 3,
        former: 1,
        place: ["Fowl", "", 0, ["bill", 0]],
      }),
    ]);
    await run("inspector.destroy()");
    await mount("a", PERSIST);
    expect(await listed()).toEqual(["Bird: Speed 30 → 40", "Beak: Bite 1 → 3"]);
    expect((await stored())[0]).toEqual(item());
  });

  test("a stored edit ends when the source says the same, and not when a save game does", async () => {
    await start("new Bird()", [item({ value: 30, former: 20 })]);
    expect([await stored(), await changes(), await run("[calls, edits]")]).toEqual([
      [],
      [],
      [[], []],
    ]);
    await start("make(Bird, { speed: 40 })", [item()]);
    expect([await stored(), await changes()]).toEqual([[item()], [speed(40)]]);
  });

  test("what does not fit is reported, and stays stored until it is discarded", async () => {
    const bad = [
      item({ field: "height" }),
      item({ class: "Bat" }),
      item({ value: "fast" }),
      item({ value: 500 }),
      item({ version: 2, former: 3 }),
      item({ place: ["Bird", "", 0, 7] }),
      null,
    ];
    await start("new Bird()", [...bad, item({ field: "name", value: "Ann", former: "" })]);
    expect(await run("[a.speed, a.name]")).toEqual([30, "Ann"]);
    expect(await alerts()).toEqual(
      [
        /height = 40 .* field is gone/,
        /class is gone/,
        /a number/,
        /maximum of 100/,
        /version/,
        /damaged/,
        /damaged/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    await button("Discard Bird.height = 40").press("Enter");
    expect((await stored()).slice(0, -1)).toEqual(bad.slice(1));
  });

  test("damaged text and another page's edits are not overwritten", async () => {
    await start("new Bird()", `[{"class": "Bi`);
    expect(await alerts()).toEqual([expect.stringContaining("damaged")]);
    await type("Speed", "40");
    const others = item({ class: "Other" });
    await run(
      `localStorage.tuning = localStorage.tuning.replace(/]$/, ',${JSON.stringify(others)}]')`,
    );
    await type("Speed", "50");
    expect(await stored()).toEqual([others, `[{"class": "Bi`, item({ value: 50 })]);
  });

  test.each(["read", "write"])(
    "a store that cannot %s is reported, and editing goes on",
    async (method) => {
      const store = `(store = { read() {}, write(text) { window.written = text }, ${method}() { throw new Error("Full") } })`;
      await mount("new Bird()", `{ persist: ${store} }`);
      await type("Speed", "40");
      expect([await alerts(), await changes()]).toEqual([
        ["Edits are not being stored: Full"],
        [speed(40)],
      ]);
      await run(`store.read = () => {}; store.write = (text) => { window.written = text }; 0`);
      await type("Bite", "2");
      expect([await alerts(), await run("JSON.parse(written).length")]).toEqual([[], 2]);
    },
  );

  test("axe finds nothing serious in either theme", async () => {
    await page.setViewportSize({ width: 296, height: 1400 });
    await setHook(
      "keep",
      `async ([change]) => ({ kept: [], left: [{ change, message: "Computed" }] })`,
    );
    await start("new Bird()", [item(), item({ value: 500 }), item({ place: ["Bird", "Cy", 0] })]);
    await type("At x", "2");
    await type("Span", "2");
    await button("Keep").click();
    await run(axe.source);
    for (const theme of ["light", "dark"]) {
      await run(`inspector.setTheme("${theme}")`);
      const { violations } = await run(`axe.run({ resultTypes: ["violations"], preload: false })`);
      expect(violations.filter(({ impact }) => /serious|critical/.test(impact))).toEqual([]);
    }
  });
});
