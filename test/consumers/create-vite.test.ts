// The README's first example, in a project that create-vite has just made.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { step } from "../support/step.js";
import { registryImport } from "./game.js";
import { createConsumer, openPage } from "./harness.js";

const readme = fs.readFileSync(path.join(REPOSITORY, "README.md"), "utf8");
const blocks = [...readme.matchAll(/^```ts\n([^]*?)^```$/gm)].map(([, text]) => text);
const usage = blocks.find((text) => text.includes("import { registry }"));

/** Follows the README's example: it shows the turret that the last visit saved, and saves its own. */
const REMEMBER = `
const before = localStorage.getItem("turret");
if (before) {
  const { range, team, muzzle } = fromJson(registry, before, { as: Turret });
  document.title = [range, team, muzzle.y].join();
}
turret.range = 30;
localStorage.setItem("turret", toJson(registry, turret));
`;

const project = createConsumer();

beforeAll(() => {
  fs.mkdirSync(project.root, { recursive: true });
  project.run("npm create --yes vite@9.4.1 . -- --template vanilla-ts --no-interactive");
  // The lowest versions that the template allows, so that runs repeat.
  project.write({ "package.json": project.read("package.json").replace(/"[~^](?=\d)/g, '"') });
  project.install();
  const said = project.run("npx reflectory init");
  project.write({
    "src/turret.ts": blocks[0],
    "src/play.ts": usage.replace(/^import { registry }.*/m, registryImport(said)) + REMEMBER,
    "src/main.ts": `import "./play.ts";\n${project.read("src/main.ts")}`,
  });
  project.run("npx reflectory generate");
  project.run("npx reflectory lock");
});

/** Visits the page twice, and gives the document that it saved. */
async function visit(address: string): Promise<string> {
  const page = await openPage(address);
  await page.locator("#counter").waitFor();
  await Promise.all([
    page.waitForEvent("console", (line) => line.text() === "Blue"),
    page.reload(),
  ]);
  await expect.poll(() => page.title()).toBe("30,Blue,1");
  return page.evaluate(() => localStorage.turret);
}

test("the example is built, served, saved and renamed", async () => {
  let saved: string;

  await step("its own build script passes, and the built page saves and loads", async () => {
    project.run("npm run build");
    saved = await visit(await project.serve("dist"));
  });

  await step("its dev server serves a page that saves the same", async () => {
    expect(await visit(await project.start("npm run dev -- --host 127.0.0.1"))).toBe(saved);
  });

  await step("check catches a rename in what the page saved, and `was` mends it", () => {
    project.write({ "content/turret.json": saved });
    project.run("npx reflectory check");
    project.edit("src/turret.ts", "range = 12", "reach = 12");
    project.run("npx reflectory generate");
    const { status, said } = project.shell("npx reflectory check");
    expect(said).toContain("error[RF801]: `Turret.range` is gone: 1 value in 1 file");
    expect(status).toBe(1);

    project.edit("src/turret.ts", "{ min: 0 }", `{ min: 0, was: "range" }`);
    project.run("npx reflectory generate");
    expect(project.run("npx reflectory diff")).toContain("`Turret.range` is now `reach`");
    project.run("npx reflectory lock");
    project.run("npx reflectory migrate");
    expect(JSON.parse(project.read("content/turret.json")).objects).toMatchObject([{ reach: 30 }]);
    expect(project.run("npx reflectory build")).toContain("1 document and 0 resources built");
  });
}, 600_000);
