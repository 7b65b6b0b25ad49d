import fs from "node:fs";
import axe from "axe-core";
import { describe, expect, test } from "vitest";
import {
  button,
  choose,
  control,
  eventually,
  holdBy,
  labels,
  press,
  problems,
  release,
  row,
  run,
  type,
} from "../inspector/browser/driver.js";
import { page, usePages } from "../support/browser.js";
import { pressOnLayout } from "../support/keyboard.js";

const read = (file) => fs.readFileSync(new URL(`fixtures/${file}`, import.meta.url), "utf8");
usePages("cvars", { "main.ts": read("main.ts"), "game.ts": read("game.ts") });

const mount = (options = "") =>
  run(`void (window.panel = mountConsole(main, { cvars, ${options} }))`);
const typed = () => control("Command").inputValue();
const lines = () => page.locator(".line").allTextContents();
const offered = () => page.locator("[role=option] > :first-child").allTextContents();
const heard = () => run("heard.splice(0)");
const saved = () => run("cvars.save()");

async function enter(...commands) {
  for (const command of commands) await type("Command", command);
}

describe("the console", () => {
  test("drops down, runs commands, and gives the focus back", async () => {
    await mount("onToggle: (open) => (window.paused = open)");
    await run(`main.tabIndex = 0; main.focus()`);
    expect(await control("Command").isVisible()).toBe(false);
    await press("Backquote");
    await page.keyboard.type("cl_name ~A b\nhelp cl_name\ntoggle r_fullscreen\ns_volume 0,5\n");
    expect(await run("[Player.nickname, Video.fullscreen, paused]")).toEqual(["A b", true, true]);
    expect(await lines()).toContain("  What <b>others</b> call you.");
    expect(await page.locator(".error").innerText()).toContain("comma");
    await enter("clear", "reset cl_name");
    expect(await lines()).toEqual(["reset cl_name", 'cl_name is "Player"']);
    await press("Escape");
    expect(await run("[paused, panel.isOpen, document.activeElement === main]")).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("keeps its keys from the game, which still hears a held key come up", async () => {
    await mount();
    await page.keyboard.down("w");
    await heard();
    await press("Backquote");
    await page.keyboard.down("w");
    await page.keyboard.up("w");
    expect([await typed(), await heard()]).toEqual(["", ["captured keyup KeyW", "keyup KeyW"]]);
    await press("a", "Space", "ArrowUp", "Control+a", "Enter");
    await page.getByRole("log").focus();
    await press("d");
    expect(await typed()).toBe("d");
    await press("Escape", "Backquote", "Backquote");
    expect(await heard()).toEqual([]);
    await press("d");
    expect(await heard()).toContain("keydown KeyD");
  });

  test("has the keys while it is open, except those of the page's own controls", async () => {
    await run(`main.style.cssText = "height: 1300px"; main.tabIndex = 0`);
    await run(
      `for (const tag of ["input", "button"]) document.body.append(document.createElement(tag))`,
    );
    await mount();
    await press("Backquote");
    await page.mouse.click(200, 1000);
    await page.keyboard.type("ui_skin");
    await page.locator("body > button").click();
    await page.keyboard.type("k");
    expect([await typed(), await heard()]).toEqual(["ui_skink", []]);
    await page.locator("body > input").click();
    await page.keyboard.type("own");
    expect([await typed(), await page.locator("body > input").inputValue()]).toEqual([
      "ui_skink",
      "own",
    ]);
    await page.mouse.click(200, 1000);
    await press("Escape");
    expect(await run("[panel.isOpen, document.activeElement === main]")).toEqual([false, true]);
  });

  test("opens and closes on a Cyrillic layout, where Ctrl+C still copies the page's text", async () => {
    await mount();
    await pressOnLayout(page, "ё", "Backquote");
    await page.mouse.click(200, 1000);
    await pressOnLayout(page, "с", "KeyC", { isCtrl: true });
    expect(await run("[panel.isOpen, document.activeElement.localName]")).toEqual([true, "body"]);
    await pressOnLayout(page, "ё", "Backquote");
    expect(await run("panel.isOpen")).toBe(false);
  });

  test("two changes just before a reload are both stored", async () => {
    const persist = () => run("void persistCvars(cvars, localStore())");
    await persist();
    // No timer runs, as none would in the moment before a reload.
    await run("void (window.setTimeout = () => 0)");
    await run("Video.fov = 100");
    await run("Video.maxFps = 30");
    await page.reload();
    await persist();
    expect(await run("[Video.fov, Video.maxFps]")).toEqual([100, 30]);
    await run("localStorage.clear()");
  });

  test("leaves its key to the page's text boxes, and to the game once destroyed", async () => {
    await mount();
    await run(`main.appendChild(document.createElement("textarea")).focus()`);
    await press("Backquote");
    expect(await run("[panel.isOpen, main.lastChild.value]")).toEqual([false, "`"]);
    await run("main.lastChild.remove(); panel.destroy(); heard.length = 0");
    await press("Backquote");
    expect([(await heard()).length, await run("main.children.length")]).toEqual([6, 0]);
  });

  test("completes names and values", async () => {
    await mount("inline: true");
    await type("Command", "r_f", []);
    expect(await offered()).toEqual(["r_fov", "r_fullscreen"]);
    const after = async (key) => (await press(key), typed());
    expect([await after("Tab"), await after("Tab"), await after("Shift+Tab")]).toEqual([
      "r_fov",
      "r_fullscreen",
      "r_fov",
    ]);
    for (const [text, completed] of [
      ["cl_", "cl_name "],
      ["cl_name ", "cl_name Player "],
      ["r_fov 70; toggle qual", "r_fov 70; toggle r_quality "],
      ["set r_vsync ha", 'set r_vsync "half rate" '],
    ]) {
      await type("Command", text, ["Tab"]);
      expect(await typed()).toBe(completed);
    }
    await type("Command", "r_quality ", []);
    await page.getByRole("option", { name: "High" }).click();
    await press("Enter");
    expect(await saved()).toBe("r_quality High\n");
  });

  test("keeps its history and the cvars in localStorage", async () => {
    const begin = async () => {
      await mount(`inline: true, history: localStore("history")`);
      await run("void persistCvars(cvars, localStore())");
    };
    await begin();
    await enter("r_fov 100", "help", "r_fov 100");
    await page.reload();
    await begin();
    expect(await run("Video.fov")).toBe(100);
    await type("Command", "draft", []);
    const seen = [];
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown"]) {
      await press(key);
      seen.push(await typed());
    }
    expect(seen).toEqual(["r_fov 100", "help", "help", "r_fov 100", "draft"]);
  });

  test("runs each line of a paste", async () => {
    await mount("inline: true");
    await control("Command").evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "cl_name ~Ann\r\nr_fov 100\r\n");
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    });
    expect(await saved()).toBe("cl_name ~Ann\nr_fov 100\n");
  });

  test("inline, it fills its panel and shows the host's messages as text", async () => {
    await run(`main.style.height = "200px"`);
    await mount("inline: true");
    await run(`for (let at = 0; at < 1500; at++) panel.print("Frame " + at);
      for (let at = 0; at < 3; at++) panel.print("Missing <img src=x>", "warning");
      cvars.set("r_fov", 0)`);
    const all = await lines();
    expect([all.length, ...all.slice(-2)]).toEqual([
      1000,
      "Missing <img src=x>",
      expect.stringContaining("minimum"),
    ]);
    expect(await page.locator("[data-count]").getAttribute("data-count")).toBe("3");
    const [panel, last] = await Promise.all(
      ["reflectory-console", ".line:last-child"].map((part) => page.locator(part).boundingBox()),
    );
    expect([panel.height, last.y > panel.y && last.y < panel.y + 200]).toEqual([200, true]);
    await type("Command", "`", ["Escape", "PageUp"]);
    expect([
      await typed(),
      await page.getByRole("log").evaluate((log) => log.scrollTop < 0),
    ]).toEqual(["`", true]);
  });
});

describe("the settings panel", () => {
  const show = (options = "") =>
    run(`void (window.panel = mountSettings(main, { cvars, ${options} }))`);

  test("edits cvars, and follows the game and later declarations", async () => {
    await show();
    expect(await labels()).toEqual([
      "Fullscreen",
      "Field of view",
      "Quality",
      "Max fps",
      "Nickname",
      "Volume",
      "Version",
    ]);
    await type("Field of view", "100");
    await choose("Quality", "High");
    await control("Fullscreen").check();
    await type("Nickname", "A");
    await type("Max fps", "-5");
    expect([await problems("Nickname"), (await problems("Max fps")).length]).toEqual([
      ["Too short"],
      1,
    ]);
    expect(await saved()).toBe("r_fov 100\nr_quality High\nr_fullscreen 1\ncl_name ~A\n");
    expect(await run("[Video.quality, Video.applied]")).toEqual([2, [100]]);
    expect([await control("Vsync").count(), await control("Version").isDisabled()]).toEqual([
      1,
      true,
    ]);
    await run(`Video.maxFps = 30; cvars.declare("constructor", 3)`);
    await type("constructor", "4");
    await eventually(() => control("Max fps").inputValue()).toBe("30");
    expect(await saved()).toContain("constructor 4");
  });

  test("saves a chosen default, and nothing for what was reset, undone or cancelled", async () => {
    await show(`filter: (name) => name.startsWith("com_")`);
    expect(await labels()).toEqual(["Max fps"]);
    await holdBy(row("Max fps").locator("label"), 40);
    expect(await saved()).not.toBe("");
    await press("Escape");
    await release();
    expect(await saved()).toBe("");
    await type("Max fps", "30");
    await type("Max fps", "60");
    const states = [await saved()];
    await button("Reset Max fps").click();
    for (let step = 0; step < 4; step++) {
      states.push(await saved());
      await run("panel.undo()");
    }
    expect(states).toEqual(["com_maxFps 60\n", "", "com_maxFps 60\n", "com_maxFps 30\n", ""]);
  });
});

test("axe finds nothing serious in either", async () => {
  await run(`void mountSettings(main, { cvars })`);
  await mount(`inline: true, theme: "light"`);
  await run(`panel.print("Missing", "warning")`);
  await enter("help", "nothing");
  await type("Command", "r_f", ["Tab"]);
  await run(axe.source);
  const { violations } = await run(`axe.run({ resultTypes: ["violations"], preload: false })`);
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual(
    [],
  );
});

test("the settings panel lists its changes only where they can be kept", async () => {
  await run(
    `cvars.declare("jump_height", 3); void (window.settings = mountSettings(main, { cvars }))`,
  );
  const before = await saved();
  await type("jump_height", "4");
  expect(await run("settings.changes()")).toEqual([{ cvar: "jump_height", value: 4 }]);
  expect(await page.getByRole("group", { name: "Changes" }).count()).toBe(0);

  await run(`void (window[Symbol.for("reflectory.keep")] = async (kept) => ({ kept, left: [] }))`);
  await button("Revert Settings: jump_height").click();
  expect([await run("settings.changes()"), await saved()]).toEqual([[], before]);
  await type("jump_height", "5");
  await button("Keep").click();
  await page.getByText("Kept jump_height = 5").waitFor();
});
