import { expect, test } from "vitest";
import { CLI, createProject } from "../support/project.js";

const DOCUMENT = `{ "reflectory": 1, "types": {}, "root": [], "objects": [] }`;
const project = createProject({
  "src/a.ts": `import { component } from "reflectory";\n@component export class A {}\n`,
  "a.json": DOCUMENT,
  "options.xml": "<Options></Options>",
  "register.js": `(await import("node:module")).register("./hooks.js", import.meta.url);`,
  "hooks.js": `import fs from "node:fs";
    export function load(url, context, next) {
      fs.appendFileSync("loaded.txt", url + "\\n");
      return next(url, context);
    }`,
});

function modulesOf(...args: string[]) {
  project.write({ "loaded.txt": "" });
  const { status, stderr } = project.node("--import", "./register.js", CLI, ...args);
  expect(status, stderr).toBe(0);
  return project.read("loaded.txt").trim().split("\n");
}

test.each([
  ["merge", "a.json", "a.json", "a.json"],
  ["limon", "options.xml"],
])("%s loads neither the compiler nor esbuild", (...args) => {
  const loaded = modulesOf(...args);
  expect(loaded).toContainEqual(expect.stringContaining(`/cli/${args[0]}.js`));
  expect(loaded.filter((url) => /ts-morph|esbuild|scan\/(index|internal)/.test(url))).toEqual([]);
});

test("a bare `generate` with no change loads the cache, and no package", () => {
  expect(modulesOf("generate")).toContainEqual(expect.stringContaining("scan/index"));
  const allowed =
    /^node:|\/dist\/(cli\/.*|generator\/(cache\/.*|config\/location|write\/atomic|generate|paths|text))\.js$/;
  expect(modulesOf("generate").filter((url) => !allowed.test(url))).toEqual([]);
});
