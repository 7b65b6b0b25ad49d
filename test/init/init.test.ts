import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { setUpDecorators } from "../../project/init/decorators.js";
import { setUpAttributes } from "../../project/init/git.js";
import { Plan } from "../../project/init/plan.js";
import type { Project } from "../../generator/project.js";
import { git, headlines, run } from "../evolution/commands/support.js";
import { createProject, type TestProject } from "../support/project.js";

const GAME = `import { component, persistent } from "reflectory";
@component
export class Turret {
  @persistent range = 1;
}
`;

function filesOf(project: TestProject) {
  const names = fs
    .readdirSync(project.root)
    .filter((name) => fs.statSync(project.path(name)).isFile());
  return Object.fromEntries(names.map((name) => [name, project.read(name)]));
}

/** Runs it twice, and gives what the first run said. */
async function init(project: TestProject): Promise<string> {
  const first = await run(project, "init");
  expect(first).toMatchObject({ status: 0, stderr: "" });
  const files = filesOf(project);
  expect((await run(project, "init")).stdout).toMatch(/^All is set up. Nothing was changed./);
  expect(filesOf(project)).toEqual(files);
  return first.stdout;
}

test.concurrent("an empty folder becomes a project that generates and compiles", async () => {
  const project = createProject({ "package.json": null, "tsconfig.json": null });
  git(project.root, "init");
  expect((await init(project)).split("\n\n")[0].split("\n")).toEqual([
    "package.json: created",
    "tsconfig.json: created",
    "reflectory.config.json: created",
    'package.json: added the script "generate"',
    'package.json: added the script "check"',
    "tsconfig.json: set experimentalDecorators, since standard decorators are compiled to slow code",
    ".gitattributes: marked the generated files",
    ".gitattributes: gave content the merge driver",
    "git's settings: added merge.reflectory.driver, for this clone alone",
  ]);
  project.write({ "game.ts": GAME });
  expect((await run(project, "generate")).status).toBe(0);
  expect(project.tsc("--noEmit").stdout).toBe("");
  expect(project.exists(JSON.parse(project.read("reflectory.config.json")).$schema)).toBe(true);
});

test.concurrent("existing files keep their comments, layout, line ends and scripts", async () => {
  const project = createProject({
    "package.json":
      '{\n\t"type": "module",\n\t"scripts": {\n\t\t"check": "tsc"\n\t},\n\t"devDependencies": { "prettier": "3" }\n}\n',
    "tsconfig.json":
      '\uFEFF{\r\n    // Ours\r\n    "compilerOptions": {\r\n        "rootDir": "my src"\r\n    }\r\n}\r\n',
    ".gitattributes": "*.png binary",
  });
  git(project.root, "init");
  await init(project);
  expect(filesOf(project)).toMatchObject({
    "package.json": expect.stringContaining(
      '\t\t"check": "tsc",\n\t\t"generate": "reflectory generate",\n\t\t"reflectory:check": "reflectory check"\n',
    ),
    "tsconfig.json":
      '\uFEFF{\r\n    // Ours\r\n    "compilerOptions": {\r\n        "rootDir": "my src",\r\n        "experimentalDecorators": true\r\n    }\r\n}\r\n',
    "reflectory.config.json": expect.stringContaining('"out": "my src/generated"'),
    ".prettierignore": "/content\n/reflectory.lock.json\n",
  });
  const paths = ["a.png", "my src/generated/editor/index.ts", "content/a/b.json", "content/b.json"];
  const attributes = String(
    execFileSync("git", ["check-attr", "--all", ...paths], { cwd: project.root }),
  );
  for (const line of [
    "a.png: binary: set",
    "index.ts: linguist-generated: set",
    "a/b.json: merge: reflectory",
    "content/b.json: merge: reflectory",
  ]) {
    expect(attributes).toContain(line);
  }
});

const IMPORT = 'import reflectory from "reflectory/vite";\n';

test.concurrent.each([
  [
    "export default defineConfig({ plugins: [react()] });",
    "export default defineConfig({ plugins: [reflectory(), react()] });",
  ],
  [
    "export default {\n  plugins: [\n    a(),\n  ],\n};",
    "export default {\n  plugins: [\n    reflectory(),\n    a(),\n  ],\n};",
  ],
  [
    "export default {\n  // plugins: [],\n  worker: { plugins: [] },\n};",
    "export default {\n  plugins: [reflectory()],\n  // plugins: [],\n  worker: { plugins: [] },\n};",
  ],
  ["export default defineConfig({});", "export default defineConfig({ plugins: [reflectory()] });"],
  [
    "export default defineConfig(() => ({}));",
    "export default defineConfig(() => ({ plugins: [reflectory()] }));",
  ],
  ["export default { ...shared };", undefined],
])("Vite's configuration %j gets the plugin, or advice", async (before, after) => {
  const project = createProject({ "vite.config.ts": before });
  const tsconfig = project.read("tsconfig.json");
  const said = await init(project);
  expect(project.read("vite.config.ts")).toBe(after ? IMPORT + after : before);
  expect(said.includes("In vite.config.ts, add")).toBe(!after);
  expect(project.read("tsconfig.json")).toBe(tsconfig);
});

test.each([
  ["/// <reference types='vitest' />\n", "/** @type {import('vite').UserConfig} */\n"],
  ["", "const port = 1; "],
])("the plugin's import goes between %j and %j", (above, below) => {
  const project = createProject({ "vite.config.js": `${above}${below}export default {};` });
  const plan = new Plan(project.root);
  setUpDecorators(plan, "tsconfig.json", project.path("generated"));
  expect(plan.read("vite.config.js")).toBe(
    `${above}${IMPORT}${below}export default { plugins: [reflectory()] };`,
  );
});

test("content in the project's own folder gets the merge driver", () => {
  const { root } = createProject();
  const plan = new Plan(root);
  setUpAttributes(plan, { root, out: `${root}/generated`, content: root } as Project);
  expect(plan.read(".gitattributes")).toContain("\n**/*.json merge=reflectory\n");
});

test("a file in a legacy encoding is not rewritten", () => {
  const project = createProject({ "package.json": Buffer.from('{ "author": "José" }', "latin1") });
  expect(() => new Plan(project.root).setJson("package.json", ["type"], "module", "")).toThrow(
    "package.json is neither UTF-8 nor UTF-16",
  );
});

test.concurrent("a project with other decorators keeps their dialect", async () => {
  const project = createProject({
    "a.ts": GAME,
    "ui/b.ts": "class B {\n  @observable accessor x = 1;\n}",
  });
  expect(await init(project)).toContain("b.ts has other decorators");
  expect(project.read("tsconfig.json")).not.toContain("experimentalDecorators");
});

test.concurrent("a broken file is named, and nothing is changed", async () => {
  const project = createProject({ "tsconfig.json": '{\n  "compilerOptions": {\n' });
  const before = filesOf(project);
  const result = await run(project, "init");
  expect([result.status, headlines(result)]).toEqual([
    2,
    ["error[RF812]: tsconfig.json is not a JSON object"],
  ]);
  expect(filesOf(project)).toEqual(before);
});
