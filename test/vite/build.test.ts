import { SourceMap } from "node:module";
import { expect, onTestFinished, test } from "vitest";
import { buildProject, CONFIG, DIALECTS, runVite, viteProject } from "./support.js";

const DOOR = `import { component, persistent } from "reflectory";
@component export class Door { @persistent open = false; }
`;
const MAIN = `import { toJson } from "reflectory";
import { registry } from "../generated/index.js";
import { Door } from "./door.js";
console.log(toJson(registry, new Door(), { compact: true }));
`;
const bundleOf = (project) => ({
  minify: false,
  sourcemap: true,
  modulePreload: false,
  rollupOptions: { input: project.path("src/main.ts"), output: { entryFileNames: "main.js" } },
});

test.each(DIALECTS)(
  "a bundle in the %s dialect runs, and maps to its source",
  async (_, legacy) => {
    const door = [
      `\uFEFFimport { button, persistent, type Int } from "reflectory";`,
      `import { Named } from "shared";`,
      `import { hp, quest, START } from "./kinds.js";`,
      `@quest({`,
      `  label: "Tür 😀",`,
      `})`,
      `export class Door extends Named(class {}) {`,
      `  @hp health: Int = START;`,
      `  @persistent private accessor angle: number = 90;`,
      `  @button({ label: "Öffnen 😀" }) fail(): void { throw new Error("jammed"); }`,
      `}`,
    ];
    const project = viteProject(
      {
        "src/door.ts": door.join("\r\n"),
        "src/kinds.ts": `import { defineKind, persistent } from "reflectory";
        export const quest = defineKind("quest");
        export const hp = persistent({ min: 0 });
        export const START = 3;`,
        "src/main.ts": `${MAIN} new Door().fail();`,
        "../shared/package.json": `{ "name": "shared", "type": "module", "exports": "./index.ts" }`,
        "../shared/index.ts": `import { persistent } from "reflectory";
        export function Named<T extends new (...parts: any[]) => object>(Base: T) {
          class WithName extends Base { @persistent name = "front"; }
          return WithName;
        }`,
      },
      legacy,
    );
    project.link("shared", project.path("../shared"));
    project.link("../../shared/node_modules/reflectory", project.path("node_modules/reflectory"));
    await buildProject(project, { build: bundleOf(project) });

    const { stdout, stderr } = project.node("dist/main.js");
    expect(stdout).toContain(`"name":"front","health":3,"angle":90`);
    const bundle = project.read("dist/main.js");
    expect(bundle.match(/_decorate|__esDecorate|defineKind|\binert\b|\bhp\b/g)).toBeNull();

    const [, line, column] = /jammed\n.*main\.js:(\d+):(\d+)/.exec(stderr).map(Number);
    const map = new SourceMap(JSON.parse(project.read("dist/main.js.map")));
    expect(map.findEntry(line - 1, column - 1)).toMatchObject({
      originalSource: "../src/door.ts",
      originalLine: 9,
      originalColumn: door[9].indexOf("new Error"),
    });
  },
);

test("an error fails `vite build` with the diagnostics and no stack trace", () => {
  const project = viteProject({
    "vite.config.js": CONFIG,
    "index.html": `<script type="module" src="/src/main.ts"></script>`,
    "src/main.ts": MAIN,
    "src/door.ts": DOOR.replace("open = false", "open = Symbol()"),
  });
  const { status, stderr } = runVite(project, "build");
  expect(status).toBe(1);
  expect(stderr.match(/error\[RF\d+\]/g)).toHaveLength(1);
  expect(stderr).toMatch(/--> src\/door\.ts:2:\d+[^]*@persistent open = Symbol\(\)[^]*help: /);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(project.exists("dist")).toBe(false);
});

test("the project is found above Vite's root, or where `config` says", async () => {
  const project = viteProject({
    "src/index.html": `<script type="module" src="./door.ts"></script>`,
    "src/door.ts": DOOR,
    "tools/other.json": `{ "tsconfig": "..", "out": "../elsewhere" }`,
  });
  const root = project.path("src");
  await buildProject(project, { root });
  expect(project.exists("generated/Door.bindings.ts")).toBe(true);
  await buildProject(project, { root }, { config: "../tools/other.json" });
  expect(project.exists("elsewhere/Door.bindings.ts")).toBe(true);
});

test("a server build, in which the runtime is external, is stripped too", async () => {
  const project = viteProject({ "src/door.ts": DOOR, "src/main.ts": MAIN });
  await buildProject(project, { build: { ssr: "src/main.ts" }, ssr: { external: ["reflectory"] } });
  expect(project.read("dist/main.js")).toContain(`import { toJson } from "reflectory"`);
  expect(project.node("dist/main.js").stdout).toContain(`"open":false`);
});

test("a watching build follows a file that is not in the bundle", async () => {
  const project = viteProject({
    "src/main.ts": MAIN,
    "src/state.ts": `export type State = "shut";`,
    "src/door.ts": `import type { State } from "./state.js";
      ${DOOR.replace("open = false", `state: State = "shut"`)}`,
  });
  const watcher = await buildProject(project, { build: { ...bundleOf(project), watch: {} } });
  onTestFinished(() => watcher.close());
  await new Promise((resolve) => watcher.on("event", ({ code }) => code === "END" && resolve(0)));
  expect(project.read("dist/main.js")).not.toContain("ajar");
  project.write({ "src/state.ts": `export type State = "shut" | "ajar";` });
  await expect.poll(() => project.read("dist/main.js"), { timeout: 60_000 }).toContain("ajar");
});
