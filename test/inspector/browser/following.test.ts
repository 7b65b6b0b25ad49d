import axe from "axe-core";
import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { button, control, focused, labels, mount, press, run, type } from "./driver.js";
import { useEngine } from "./support.js";

useEngine();

const title = () => page.locator(".detail").innerText();
const back = () => page.getByRole("button", { name: /^Back to/ });

test("references lead through lists, maps and a cycle, and back, until other targets are set", async () => {
  await run(`{
    [ann, bob, cid] = ["Ann", "Bob", "Cid"].map((name) => guard(name));
    [ann.partner, bob.squad, cid.posts] = [bob, [ann, cid], new Map([["gate", ann]])];
  }`);
  await mount("ann");
  await button("Go to Partner").click();
  expect([await title(), await button("Go to Partner").count()]).toEqual(["Bob", 0]);
  await button("Go to Squad 1").press("Enter");
  await type("Name", "Cyd");
  expect(await run("[cid.name, edits.length, edits[0][0] === cid]")).toEqual(["Cyd", 1, true]);
  await button("Go to Posts 0").click();
  expect([await title(), await back().innerText()]).toEqual(["Ann", "Back to Cyd"]);
  await run(axe.source);
  const { violations } = await run(`axe.run("reflectory-inspector", { preload: false })`);
  expect(violations.filter(({ impact }) => /serious|critical/.test(impact))).toEqual([]);

  await press("Enter");
  expect([await title(), await focused()]).toEqual(["Cyd", "Go to Posts 0"]);
  await press("Alt+ArrowLeft");
  expect([await title(), await focused()]).toEqual(["Bob", "Go to Squad 1"]);
  await press("ControlOrMeta+z");
  expect(await run("[cid.name, edits.length]")).toEqual(["Cid", 2]);
  await run("inspector.setTargets([cid])");
  expect(await back().count()).toBe(0);
});

test("several targets lead to all that they refer to", async () => {
  await run(`[x, y] = [guard("X"), guard("Y")]`);
  await mount(["x", "y", "y", "null"].map((partner) => `guard("", { partner: ${partner} })`));
  await button("Go to Partner").click();
  expect([await title(), await back().innerText()]).toEqual(["2 objects", "Back to 4 objects"]);
  await type("Name", "Z");
  expect(await run("[x.name, y.name]")).toEqual(["Z", "Z"]);
});

test("going back restores the filter, the folds and every scroll position", async () => {
  await page.setViewportSize({ width: 480, height: 300 });
  await mount(`guard("Ann", {
    notes: Array(30).fill(1),
    squad: Array.from({ length: 90 }, (_, at) => guard("Guard " + at, { notes: [1] })),
  })`);
  await control("Filter").fill("s");
  await control("Actions for Squad 0").press("End");
  const place = async () => [await button("Go to Squad 88").boundingBox(), await run("scrollY")];
  await button("Go to Squad 88").focus();
  const before = await place();
  await press("Enter");
  expect([await labels(), await control("Filter").inputValue()]).toEqual([
    ["Name", "Notes", "0", "Partner", "Squad", "Posts"],
    "",
  ]);
  await control("Contents of Notes").click();
  await back().click();
  expect([await place(), await focused()]).toEqual([before, "Go to Squad 88"]);
  expect(await control("Filter").inputValue()).toBe("s");
  await control("Filter").fill("");
  expect(await control("Contents of Notes").getAttribute("aria-expanded")).toBe("true");
});
