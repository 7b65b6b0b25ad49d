import axe from "axe-core";
import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { grip, mount, problems, run, type } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

async function violations() {
  await run(axe.source);
  const found = await run(`axe.run({ resultTypes: ["violations"], preload: false })`);
  return found.violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

test.each(["light", "dark"])("axe finds nothing serious in the %s theme", async (theme) => {
  await page.setViewportSize({ width: 480, height: 4000 });
  const classes = ["Numbers", "Shapes", "Collections", "Nested", "Links", "Rules", "Faulty"];
  for (const targets of [
    ...classes.map((name) => `new ${name}()`),
    "make(Long, { heights: Array(50).fill(1) })",
    `new Basics(), make(Basics, { name: "B", alive: true, side: Side.Blue })`,
  ]) {
    await mount(targets, `{ theme: "${theme}" }`);
  }
  await type("Lives", "many");
  await grip("Words 0").press("Enter");
  expect([await page.getByRole("menu").count(), (await problems("Lives")).length]).toEqual([1, 1]);
  expect(await violations()).toEqual([]);
});
